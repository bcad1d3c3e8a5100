package edit

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Form is a way to write a setting.
type Form uint8

// The forms.
const (
	Assignment Form = iota // config.Name = value
	Field                  // Name: value, in a literal of one of the library's types
	Entry                  // "name": value, config["name"] = value, config.SetKey("name", value) or config.Set("name=value")
	Option                 // library.Name(value)
)

// Setting is a place where a value is given to a name.
type Setting struct {
	Form Form
	// Name is that of the field, key or function. It is empty for an Entry whose key is not a string literal.
	Name  string
	Node  ast.Node // starts where the analysis places the setting
	Value ast.Expr // nil if there is no one expression for it
	Of    ast.Expr // the struct or map, outside a literal
}

// Settings lists those within a declaration. The caller must not change the list.
func (f *File) Settings(decl ast.Decl) []Setting {
	out, ok := f.settings[decl]
	if !ok {
		for n := range ast.Preorder(decl) {
			out = append(out, f.settingsOf(n)...)
		}
		f.settings[decl] = out
	}
	return out
}

// SettingAt returns the setting that starts at the position.
func (f *File) SettingAt(at source.Position) (Setting, bool) {
	for _, n := range f.starting[f.pos(at)] {
		for _, s := range slices.Concat(f.settingsOf(f.parents[n]), f.settingsOf(n)) {
			if s.Node == n {
				return s, true
			}
		}
	}
	return Setting{}, false
}

// settingsOf lists those that n itself makes.
func (f *File) settingsOf(n ast.Node) []Setting {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return assigned(n)
	case *ast.CompositeLit:
		return f.Elements(n)
	case *ast.CallExpr:
		return f.called(n)
	}
	return nil
}

func assigned(stmt *ast.AssignStmt) (out []Setting) {
	for i, target := range stmt.Lhs {
		s := Setting{Node: target}
		if stmt.Tok == token.ASSIGN && len(stmt.Lhs) == len(stmt.Rhs) {
			s.Value = stmt.Rhs[i]
		}
		switch target := target.(type) {
		case *ast.SelectorExpr:
			s.Form, s.Name, s.Of = Assignment, target.Sel.Name, target.X
		case *ast.IndexExpr:
			s.Form, s.Name, s.Of = Entry, stringOf(target.Index), target.X
		default:
			continue
		}
		out = append(out, s)
	}
	return out
}

// Elements lists the keyed elements of a literal of one of the library's types.
func (f *File) Elements(literal *ast.CompositeLit) (out []Setting) {
	if f.Member(literal.Type) == "" {
		return nil
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			s := Setting{Form: Entry, Name: stringOf(pair.Key), Node: pair, Value: pair.Value}
			if id, ok := pair.Key.(*ast.Ident); ok {
				s.Form, s.Name = Field, id.Name
			}
			out = append(out, s)
		}
	}
	return out
}

func (f *File) called(call *ast.CallExpr) []Setting {
	if name := f.Member(call.Fun); name != "" {
		s := Setting{Form: Option, Name: name, Node: call}
		if len(call.Args) == 1 {
			s.Value = call.Args[0]
		}
		return []Setting{s}
	}
	switch method, _ := call.Fun.(*ast.SelectorExpr); {
	case method == nil:
	case method.Sel.Name == "SetKey" && len(call.Args) == 2:
		return []Setting{{Form: Entry, Name: stringOf(call.Args[0]), Node: call, Value: call.Args[1], Of: method.X}}
	case method.Sel.Name == "Set" && len(call.Args) == 1:
		name, _, _ := strings.Cut(stringOf(call.Args[0]), "=")
		return []Setting{{Form: Entry, Name: name, Node: call, Of: method.X}}
	}
	return nil
}

func stringOf(e ast.Expr) string {
	if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value)
		return text
	}
	return ""
}

// Bare returns e without the parentheses, address operators and dereferences around it.
func Bare(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return Bare(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return Bare(e.X)
		}
	}
	return ast.Unparen(e)
}
