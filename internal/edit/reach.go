package edit

import (
	"bytes"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/source"
)

// NoLibrary is for files that are only read.
var NoLibrary = &Library{Is: func(string) bool { return false }}

// declaration is a function, method, variable or constant of a package, in any build.
type declaration struct {
	file string
	at   source.Position
	fn   bool
}

func (f *File) builds() *builds { return f.files.module(checkout.Module(filepath.Dir(f.Name))) }

// lookUp returns the declarations in the module that a name or selector may refer to.
func (f *File) lookUp(e ast.Expr) []declaration {
	m, dir, name := f.builds(), filepath.Dir(f.Name), ""
	switch e := e.(type) {
	case *ast.Ident:
		name = e.Name
	case *ast.SelectorExpr:
		name = "." + e.Sel.Name
		if id, ok := e.X.(*ast.Ident); ok {
			if pkg, ok := f.info.Uses[id].(*types.PkgName); ok {
				rest, inModule := strings.CutPrefix(pkg.Imported().Path(), m.path)
				if !inModule {
					return nil
				}
				dir, name = filepath.Join(m.root, filepath.FromSlash(rest)), e.Sel.Name
			}
		}
	}
	if m.declared[dir] == nil {
		m.declared[dir] = f.declarationsIn(dir)
	}
	return m.declared[dir][name]
}

// declarationsIn indexes a package by name. That of a method starts with a dot.
func (f *File) declarationsIn(dir string) map[string][]declaration {
	found := map[string][]declaration{}
	entries, _ := os.ReadDir(dir) // what cannot be read cannot be built either
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file := f.Other(source.Position{File: name})
		if file == nil {
			continue
		}
		ast.Inspect(file.syntax, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				key := n.Name.Name
				if n.Recv != nil {
					key = "." + key
				}
				found[key] = append(found[key], declaration{name, file.Position(n), true})
				return false
			case *ast.ValueSpec:
				for _, id := range n.Names {
					found[id.Name] = append(found[id.Name], declaration{name, file.Position(n), false})
				}
				return false
			}
			return true
		})
	}
	return found
}

// VariesByBuild reports whether the code at the places, or what it takes values from, is in a file that some builds with f lack.
func (f *File) VariesByBuild(places ...source.Position) bool {
	t := tracer{conditions: map[string]string{}, seen: map[any]bool{}}
	for _, v := range f.builds().variants {
		t.conditions[v.name] = v.condition
	}
	t.own = t.conditions[f.Name]
	return len(t.conditions) > 0 && slices.ContainsFunc(places, func(at source.Position) bool {
		if !at.IsValid() || !at.Editable() {
			return false
		}
		file := f.Other(at)
		if file == nil || t.isVariant(at.File) {
			return true
		}
		if call := Find[*ast.CallExpr](file, at); call != nil { // what matters in the callee has a place of its own
			return t.anyVaries(file, call.Args)
		}
		if s, ok := file.SettingAt(at); ok && s.Value != nil {
			return t.varies(file, s.Value)
		}
		e := Find[ast.Expr](file, at)
		return e != nil && t.varies(file, e)
	})
}

// tracer follows values back through names.
type tracer struct {
	conditions map[string]string // by file
	own        string
	seen       map[any]bool // variables and declarations
}

func (t tracer) isVariant(file string) bool {
	return t.conditions[file] != "" && t.conditions[file] != t.own
}

func (t tracer) isNew(key any) bool {
	seen := t.seen[key]
	t.seen[key] = true
	return !seen
}

func (t tracer) anyVaries(f *File, list []ast.Expr) bool {
	return slices.ContainsFunc(list, func(e ast.Expr) bool { return e != nil && t.varies(f, e) })
}

func (t tracer) varies(f *File, n ast.Node) (found bool) {
	declared := func(d declaration) bool {
		if t.isVariant(d.file) || !t.isNew(d) {
			return t.isVariant(d.file)
		}
		file := f.Other(d.at)
		if d.fn {
			return t.varies(file, file.Declaration(d.at))
		}
		return t.anyVaries(file, Find[*ast.ValueSpec](file, d.at).Values)
	}
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			found = found || slices.ContainsFunc(f.lookUp(n), declared) || t.varies(f, n.X)
			return false
		case *ast.Ident:
			if obj := f.info.ObjectOf(n); obj != nil && obj.Parent() != nil && obj.Parent().Parent() != types.Universe {
				found = found || t.isNew(obj) && t.anyVaries(f, f.inputs(obj))
			} else {
				found = found || slices.ContainsFunc(f.lookUp(n), declared)
			}
		}
		return !found
	})
	return found
}

// inputs returns what is assigned to a local name or a part of it, and the conditions on which that is done.
func (f *File) inputs(obj types.Object) (list []ast.Expr) {
	for _, id := range f.idents[obj] {
		assigned := false
		for _, n := range f.Ancestors(id) {
			if targets, values := assignment(n); slices.ContainsFunc(targets, func(e ast.Expr) bool { return e.Pos() <= id.Pos() && id.End() <= e.End() }) {
				assigned, list = true, append(list, values...)
			}
			switch n := n.(type) {
			case *ast.RangeStmt:
				if id.Pos() < n.X.Pos() {
					list = append(list, n.X)
				}
			case *ast.IfStmt:
				if assigned {
					list = append(list, n.Cond)
				}
			case *ast.SwitchStmt:
				if assigned {
					list = append(list, n.Tag)
				}
			}
		}
	}
	return list
}

// IsLent reports whether the declaration that has a variable copies its value, gives it to
// a consumer, or passes it to code that may. The trusted calls need not be possible to follow.
func (f *File) IsLent(variable ast.Expr, trusted []source.Position) bool {
	return f.isLent(Bare(variable), trusted, map[ast.Expr]bool{})
}

func (f *File) isLent(variable ast.Expr, trusted []source.Position, seen map[ast.Expr]bool) bool {
	if seen[variable] {
		return false
	}
	seen[variable] = true
	for _, e := range f.mentionsOf(variable) {
		_, dereferenced := f.parents[e].(*ast.StarExpr)
		switch user := f.user(e).(type) {
		case *ast.SelectorExpr, *ast.IndexExpr:
		case *ast.RangeStmt:
			return true
		case *ast.CallExpr:
			if f.lends(user, slices.IndexFunc(user.Args, func(arg ast.Expr) bool { return Bare(arg) == e }), trusted, seen) {
				return true
			}
		case *ast.AssignStmt, *ast.ValueSpec:
			if alias := f.Target(e); alias != nil && (dereferenced || f.isLent(Bare(alias), trusted, seen)) {
				return true
			}
		default:
			if dereferenced {
				return true
			}
		}
	}
	return false
}

// mentionsOf returns those of a variable or field within the declaration that has e.
func (f *File) mentionsOf(e ast.Expr) (list []ast.Expr) {
	id, _ := e.(*ast.Ident)
	for n := range ast.Preorder(f.Declaration(f.Position(e))) {
		switch n := n.(type) {
		case *ast.Ident:
			if id != nil && n.Name == id.Name && f.info.ObjectOf(n) == f.info.ObjectOf(id) {
				list = append(list, n)
			}
		case *ast.SelectorExpr:
			if id == nil && SameName(n, e) {
				list = append(list, n)
			}
		}
	}
	return list
}

// lends is isLent for the argument of a call with an index.
func (f *File) lends(call *ast.CallExpr, index int, trusted []source.Position, seen map[ast.Expr]bool) bool {
	if member := f.Member(call.Fun); member != "" || index < 0 {
		return strings.HasPrefix(member, "NewConsumer")
	}
	callees := slices.DeleteFunc(slices.Clone(f.lookUp(call.Fun)), func(d declaration) bool { return !d.fn })
	if len(callees) == 0 {
		return !f.isHook(call.Fun) && !slices.ContainsFunc(trusted, func(at source.Position) bool { return f.pos(at) == call.Pos() })
	}
	return slices.ContainsFunc(callees, func(d declaration) bool {
		file := f.Other(d.at)
		var params []*ast.Ident
		for _, field := range Find[*ast.FuncDecl](file, d.at).Type.Params.List {
			params = append(params, field.Names...)
		}
		return index >= len(params) || file.isLent(params[index], trusted, seen)
	})
}

// isHook reports whether fun is a variable or field that the file declares. The model has what its values set.
func (f *File) isHook(fun ast.Expr) bool {
	if selector, ok := fun.(*ast.SelectorExpr); ok {
		fun = selector.Sel
	}
	id, _ := fun.(*ast.Ident)
	_, isVar := f.info.Uses[id].(*types.Var)
	return isVar
}

var (
	importsClient = regexp.MustCompile(`(?i)kafka|sarama|franz-go`)
	makesProducer = regexp.MustCompile(`\.New(Sync|Async)?Producer(FromClient)?\(|kafka\w*\.(Writer\{|NewWriter\()|kgo\.NewClient\(`)
)

// ProducersNear returns the files that seem to make a producer, in any build of a program that spells out
// the topic, in the module that has the position. It goes by their text, for code that is not analysed.
func (files *Files) ProducersNear(at source.Position, topic string) []string {
	m := files.module(checkout.Module(filepath.Dir(at.File)))
	near, ok := m.near[topic]
	if ok {
		return near
	}
	var naming []string
	for name := range checkout.Sources(m.root, "") {
		if bytes.Contains(read(name), []byte(strconv.Quote(topic))) {
			naming = append(naming, filepath.Dir(name))
		}
	}
	for _, name := range m.producing() {
		if slices.ContainsFunc(naming, func(dir string) bool { return m.joins(dir, filepath.Dir(name)) }) {
			near = append(near, name)
		}
	}
	m.near[topic] = near
	return near
}

func producingIn(root string) (names []string) {
	for name := range checkout.Sources(root, "") {
		src := read(name)
		if slices.ContainsFunc(importsOf(src), importsClient.MatchString) && makesProducer.Match(src) {
			names = append(names, name)
		}
	}
	return names
}
