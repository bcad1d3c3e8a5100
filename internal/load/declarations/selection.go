package declarations

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/kafkalint/kafkalint/internal/load/abridge"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
)

// Selection is the declarations that some packages, checked in full, need from all others.
//
// It works by name, before there are any types. A selected type keeps the
// names of all its fields and methods, so selectors and method sets come out
// the same whatever else is selected. But the signature of a method, and the
// type of an unexported field, are only kept when some code mentions its name.
type Selection struct {
	catalog *Catalog
	full    map[*golist.Package]bool
	parts   map[*golist.Package]*part
	pending map[*golist.Package][]string // names wanted from packages that are not read yet

	mentioned map[member]bool
	waiting   map[member][]func() // what to select if the member is mentioned
}

// part is what is selected from one package.
type part struct {
	pkg *golist.Package
	*index
	kept  map[*declaration]bool
	order []*declaration
}

// member is the name of a field or method. An unexported one belongs to a package.
type member struct{ pkg, name string }

// everyField counts as mentioned when the size of some type matters.
var everyField = member{name: "*"}

func memberOf(pkg *golist.Package, name string) member {
	if token.IsExported(name) {
		return member{name: name}
	}
	return member{pkg.Path, name}
}

// mention is an exported name in code that is checked in full, and the package that it may come from.
type mention struct {
	pkg  *golist.Package
	name string
}

// Select finds what the full packages need. source returns the text of one of their files.
func (c *Catalog) Select(full []*golist.Package, source func(pkg *golist.Package, name string) []byte) *Selection {
	s := &Selection{
		catalog: c, full: map[*golist.Package]bool{}, parts: map[*golist.Package]*part{}, pending: map[*golist.Package][]string{},
		mentioned: map[member]bool{{name: "Error"}: true}, waiting: map[member][]func(){},
	}
	for _, pkg := range full {
		s.full[pkg] = true
	}
	for _, mentions := range parallel.Map(full, func(pkg *golist.Package) map[mention]bool {
		found := map[mention]bool{}
		for _, name := range pkg.Files() {
			findMentions(found, pkg, source(pkg, name))
		}
		return found
	}) {
		for m := range mentions {
			if m.pkg == nil {
				s.mention(member{name: m.name})
			} else {
				s.want(m.pkg, m.name)
			}
		}
	}
	for len(s.pending) > 0 {
		wave := s.pending
		s.pending = map[*golist.Package][]string{}
		packages := slices.Collect(maps.Keys(wave))
		for i, x := range parallel.Map(packages, c.index) {
			s.parts[packages[i]] = &part{pkg: packages[i], index: x, kept: map[*declaration]bool{}}
		}
		for pkg, names := range wave {
			for _, name := range names {
				s.want(pkg, name)
			}
		}
	}
	return s
}

// findMentions reads bytes rather than syntax, so that no tree has to be held until its package is checked.
func findMentions(found map[mention]bool, pkg *golist.Package, src []byte) {
	header := parseFile(token.NewFileSet(), pkg, "", abridge.Header(src))
	for qualifier, name := range abridge.Exported(src) {
		name := string(name)
		found[mention{nil, name}] = true // even after a package's name, which a variable may shadow
		if dep := header.imports[string(qualifier)]; dep != nil {
			found[mention{dep, name}] = true
		}
		for _, dep := range header.dotImports {
			found[mention{dep, name}] = true
		}
	}
}

// want selects the declaration of a package-level name, if there is one, and all that it needs.
func (s *Selection) want(pkg *golist.Package, name string) {
	switch p := s.parts[pkg]; {
	case pkg.Path == "unsafe":
		if name == "Sizeof" || name == "Offsetof" || name == "Alignof" {
			s.mention(everyField)
		}
	case s.full[pkg]:
	case p == nil:
		s.pending[pkg] = append(s.pending[pkg], name)
	case p.named[name] != nil:
		s.keep(p, p.named[name])
	}
}

func (s *Selection) keep(p *part, d *declaration) {
	if p.kept[d] {
		return
	}
	p.kept[d] = true
	p.order = append(p.order, d)
	follow := func(node ast.Node) { s.follow(p, d.file, node) }

	if fn, ok := d.Decl.(*ast.FuncDecl); ok {
		if fn.Recv == nil {
			follow(fn.Type)
		} else {
			follow(fn.Recv)
			s.once(memberOf(p.pkg, fn.Name.Name), func() { follow(fn.Type) })
		}
		return
	}
	spec := d.typeSpec()
	if spec == nil {
		follow(d.Decl)
		return
	}
	for _, method := range p.methods[spec.Name.Name] {
		s.keep(p, method)
	}
	fields := ownFields(spec)
	if fields == nil {
		follow(spec)
		return
	}
	if spec.TypeParams != nil {
		follow(spec.TypeParams)
	}
	for _, field := range fields {
		if !isPrivate(field) {
			follow(field)
			continue
		}
		s.once(everyField, func() { follow(field) })
		for _, name := range field.Names {
			s.once(memberOf(p.pkg, name.Name), func() { follow(field) })
		}
	}
}

// follow selects what the type of node depends on.
func (s *Selection) follow(p *part, f *file, node ast.Node) {
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			s.want(p.pkg, node.Name)
			for _, dep := range f.dotImports {
				s.want(dep, node.Name)
			}
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); ok && f.imports[id.Name] != nil {
				s.want(f.imports[id.Name], node.Sel.Name)
			} else {
				s.mention(memberOf(p.pkg, node.Sel.Name))
				ast.Inspect(node.X, visit)
			}
		case *ast.InterfaceType:
			for _, method := range node.Methods.List {
				for _, name := range method.Names {
					s.mention(memberOf(p.pkg, name.Name))
				}
			}
			return true
		case *ast.Field:
			ast.Inspect(node.Type, visit)
		case *ast.FuncLit:
			ast.Inspect(node.Type, visit)
		case *ast.CompositeLit:
			if node.Type != nil {
				ast.Inspect(node.Type, visit)
			}
			for _, element := range node.Elts { // only indices bear on the length of a [...]T
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					ast.Inspect(pair.Key, visit)
				}
			}
		default:
			return true
		}
		return false
	}
	ast.Inspect(node, visit)
}

// once calls selectIt now if the member has been mentioned, and otherwise when it is.
func (s *Selection) once(m member, selectIt func()) {
	if s.mentioned[m] {
		selectIt()
	} else {
		s.waiting[m] = append(s.waiting[m], selectIt)
	}
}

func (s *Selection) mention(m member) {
	if s.mentioned[m] {
		return
	}
	s.mentioned[m] = true
	waiting := s.waiting[m]
	delete(s.waiting, m)
	for _, selectIt := range waiting {
		selectIt()
	}
}

// ownFields returns the fields of a defined struct type, and nil for any other declaration.
func ownFields(spec *ast.TypeSpec) []*ast.Field {
	if structure, ok := spec.Type.(*ast.StructType); ok && !spec.Assign.IsValid() {
		return structure.Fields.List
	}
	return nil
}

// isPrivate reports whether no other package can reach anything through the field.
func isPrivate(field *ast.Field) bool {
	return len(field.Names) > 0 && !slices.ContainsFunc(field.Names, (*ast.Ident).IsExported)
}
