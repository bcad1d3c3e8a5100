package lower

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// unkeyed, after the name of a type, is mentioned by a literal of that type that gives no field names.
const unkeyed = "{}"

// Sketch is one file's share of an outline. It needs no types, and does not keep the syntax alive.
type Sketch struct {
	file     ir.File // numbered from zero
	declares []declaredName
	types    []string
	aliases  map[string]string // to the name of the type that each stands for
	implies  [][2]string

	scope     []string         // the names that the file declares in the package
	bare      map[string][]int // by names that stand alone, most of which are local
	mentions  map[string][]int // by all other names
	dotImport bool
}

type declaredName struct {
	receiver, name string
	number         int
}

// Outline joins the sketches of a package's files.
func Outline(sketches []*Sketch) *ir.Outline {
	o := &ir.Outline{Declares: map[string]int{}, Mentions: map[string][]int{}, Implies: map[string][]string{}}
	inScope, aliases := map[string]bool{}, map[string]string{}
	for _, s := range sketches {
		for _, name := range s.scope {
			inScope[name] = true
		}
		maps.Copy(aliases, s.aliases)
	}
	for _, s := range sketches {
		add := func(name string, numbers []int) {
			all := slices.Grow(o.Mentions[name], len(numbers))
			for _, number := range numbers {
				all = append(all, o.Count+number)
			}
			o.Mentions[name] = all
		}
		for name, numbers := range s.mentions {
			add(name, numbers)
		}
		for name, numbers := range s.bare {
			if inScope[name] || s.dotImport && token.IsExported(name) {
				add(name, numbers)
			}
		}
		for _, d := range s.declares {
			for i := 0; i < len(aliases) && aliases[d.receiver] != ""; i++ { // aliases that form a cycle never end
				d.receiver = aliases[d.receiver]
			}
			if d.receiver != "" {
				d.name = d.receiver + "." + d.name
			}
			o.Declares[d.name] = o.Count + d.number
		}
		for _, pair := range s.implies {
			o.Implies[pair[0]] = append(o.Implies[pair[0]], pair[1])
		}
		file := s.file
		file.First, file.End = o.Count, o.Count+file.End
		o.Files, o.Types, o.Count = append(o.Files, file), append(o.Types, s.types...), file.End
	}
	slices.Sort(o.Types)
	return o
}

// NewSketch sketches a file.
func NewSketch(fset *token.FileSet, file *ast.File) *Sketch {
	s := &Sketch{
		file:    ir.File{Name: fset.Position(file.Package).Filename},
		aliases: map[string]string{}, bare: map[string][]int{}, mentions: map[string][]int{},
	}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		s.file.Imports = append(s.file.Imports, path)
		s.dotImport = s.dotImport || spec.Name != nil && spec.Name.Name == "."
	}
	for _, decl := range file.Decls {
		s.addToScope(decl)
	}
	for piece := range Pieces(fset, file) {
		receiver := ""
		if fn, ok := piece.(*ast.FuncDecl); ok {
			if receiver = ReceiverName(fn); isGeneric(fn) {
				s.mention(s.mentions, ir.TypeParameters)
			}
		} else {
			s.mention(s.mentions, "init") // the name of its ir.Func
		}
		for _, name := range NamesOf(piece) {
			s.mention(s.mentions, name.Name)
			if name.Name != "_" && (name.Name != "init" || receiver != "") {
				s.declares = append(s.declares, declaredName{receiver, name.Name, s.file.End})
			}
		}
		ast.Walk((*sketcher)(s), piece)
		s.file.End++
	}
	return s
}

func isGeneric(fn *ast.FuncDecl) bool {
	if fn.Recv != nil {
		for node := range ast.Preorder(fn.Recv) {
			switch node.(type) {
			case *ast.IndexExpr, *ast.IndexListExpr:
				return true
			}
		}
	}
	return fn.Type.TypeParams != nil
}

// ReceiverName returns the T of a method whose receiver is such as *T[K], and "" for a function.
func ReceiverName(fn *ast.FuncDecl) string {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return ""
	}
	return BaseName(fn.Recv.List[0].Type)
}

// BaseName returns the first name in a type.
func BaseName(t ast.Expr) string {
	for node := range ast.Preorder(t) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

func (s *Sketch) addToScope(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			s.scope = append(s.scope, decl.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.addType(spec)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					s.scope = append(s.scope, name.Name)
				}
			}
		}
	}
}

// addType notes how code that spells out only this type can use what it is made of.
func (s *Sketch) addType(spec *ast.TypeSpec) {
	name := spec.Name.Name
	if s.scope = append(s.scope, name); spec.Assign.IsValid() {
		s.aliases[name] = BaseName(spec.Type)
	} else {
		s.types = append(s.types, name)
	}
	for _, part := range typeNames(spec.Type) { // through an alias, or by leaving out the type of an element
		s.implies = append(s.implies, [2]string{part, name}, [2]string{part + unkeyed, name + unkeyed})
	}
	for node := range ast.Preorder(spec.Type) {
		structure, ok := node.(*ast.StructType)
		for i := 0; ok && i < len(structure.Fields.List); i++ {
			field := structure.Fields.List[i]
			for _, id := range field.Names {
				s.implies = append(s.implies, [2]string{id.Name, name + unkeyed})
			}
			if len(field.Names) == 0 { // through what it promotes
				for _, embedded := range typeNames(field.Type) {
					s.implies = append(s.implies, [2]string{embedded, name})
				}
			}
		}
	}
}

// typeNames returns the name of a type or else those of its elements and keys, without their packages.
func typeNames(t ast.Expr) []string {
	switch t := ast.Unparen(t).(type) {
	case *ast.Ident:
		return []string{t.Name}
	case *ast.SelectorExpr:
		return []string{t.Sel.Name}
	case *ast.StarExpr:
		return typeNames(t.X)
	case *ast.IndexExpr:
		return typeNames(t.X)
	case *ast.IndexListExpr:
		return typeNames(t.X)
	case *ast.ArrayType:
		return typeNames(t.Elt)
	case *ast.MapType:
		return append(typeNames(t.Key), typeNames(t.Value)...)
	}
	return nil
}

func (s *Sketch) mention(in map[string][]int, name string) {
	if numbers := in[name]; len(numbers) == 0 || numbers[len(numbers)-1] != s.file.End {
		in[name] = append(numbers, s.file.End)
	}
}

func (s *Sketch) assigns(target ast.Expr) {
	for field, ok := target.(*ast.SelectorExpr); ok; field, ok = field.X.(*ast.SelectorExpr) {
		s.mention(s.mentions, field.Sel.Name+ir.Assigned)
	}
}

// sketcher notes the names in the piece that is being sketched.
type sketcher Sketch

func (v *sketcher) Visit(node ast.Node) ast.Visitor {
	s := (*Sketch)(v)
	switch node := node.(type) {
	case *ast.Ident:
		s.mention(s.bare, node.Name)
		return nil
	case *ast.SelectorExpr:
		s.mention(s.mentions, node.Sel.Name)
		ast.Walk(v, node.X)
		return nil
	case *ast.KeyValueExpr:
		if key, ok := node.Key.(*ast.Ident); ok {
			s.mention(s.mentions, key.Name)
		}
	case *ast.TypeSpec:
		s.mention(s.mentions, node.Name.Name)
	case *ast.StructType:
		for _, field := range node.Fields.List {
			for _, name := range field.Names {
				s.mention(s.mentions, name.Name)
			}
		}
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			s.assigns(target)
		}
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			s.assigns(node.X)
		}
	case *ast.SendStmt:
		s.mention(s.mentions, ir.SendStatement)
	case *ast.CompositeLit:
		if node.Type != nil && mayLeaveOutFields(node) {
			for _, name := range typeNames(node.Type) {
				s.mention(s.mentions, name+unkeyed)
			}
		}
	}
	return v
}

// mayLeaveOutFields reports whether a literal, or one inside it whose type is left out, may be a struct's without keys.
func mayLeaveOutFields(literal *ast.CompositeLit) bool {
	_, isList := literal.Type.(*ast.ArrayType)
	inner := func(e ast.Expr) bool {
		literal, ok := e.(*ast.CompositeLit)
		return ok && literal.Type == nil && mayLeaveOutFields(literal)
	}
	return slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			return inner(pair.Key) || inner(pair.Value)
		}
		return !isList || inner(element)
	})
}
