package declarations

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
)

// Selection works by name, before there are any types. A selected type gets a method
// only once some code mentions the method's name, and then every selected type gets it,
// so selectors and interfaces come out the same whatever else is selected. Likewise
// a dependency's unexported field has a trivial type until its name is mentioned.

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

// Use selects what a file, or an excerpt of one, needs for all its code to be checked as part of Package(pkg).
func (s *Set) Use(pkg *golist.Package, syntax *ast.File) { s.use(pkg, syntax, true) }

// UseImports selects what a file needs from other packages.
func (s *Set) UseImports(pkg *golist.Package, syntax *ast.File) { s.use(pkg, syntax, false) }

func (s *Set) use(pkg *golist.Package, syntax *ast.File, own bool) {
	f := new(file)
	f.resolve(pkg, syntax)
	mention := func(name *ast.Ident) {
		if own || name.IsExported() {
			s.mention(memberOf(pkg, name.Name))
		}
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if own {
				s.want(pkg, node.Name)
			}
			for _, dep := range f.dotImports {
				s.want(dep, node.Name)
			}
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); ok && f.imports[id.Name] != nil {
				s.want(f.imports[id.Name], node.Sel.Name)
			}
			mention(node.Sel) // even after a package's name, which a variable may shadow
			ast.Inspect(node.X, visit)
			return false
		case *ast.InterfaceType:
			methodsOf(node, mention)
		}
		return true
	}
	ast.Inspect(syntax, visit)
}

func methodsOf(iface *ast.InterfaceType, visit func(*ast.Ident)) {
	for _, method := range iface.Methods.List {
		for _, name := range method.Names {
			visit(name)
		}
	}
}

// readPending reads the packages from which something is wanted, and then those that this leads to.
func (s *Set) readPending() {
	for len(s.pending) > 0 {
		wave := s.pending
		s.pending = map[*golist.Package]map[string]bool{}
		packages := slices.Collect(maps.Keys(wave))
		for i, x := range parallel.Map(packages, s.read) {
			s.parts[packages[i]] = &part{index: x, kept: map[*declaration]bool{}}
		}
		for pkg, names := range wave {
			for name := range names {
				s.want(pkg, name)
			}
		}
	}
}

// want selects the declaration of a package-level name, if there is one, and all that it needs.
func (s *Set) want(pkg *golist.Package, name string) {
	switch p := s.parts[pkg]; {
	case pkg.Path == "unsafe":
		if name == "Sizeof" || name == "Offsetof" || name == "Alignof" {
			s.mention(everyField)
		}
	case p == nil && s.pending[pkg] == nil:
		s.pending[pkg] = map[string]bool{name: true}
	case p == nil:
		s.pending[pkg][name] = true
	default:
		s.keep(p, p.lookup(name))
	}
}

func (s *Set) keepMethod(p *part, m method) {
	p.parse(m.chunk, nil)
	s.keep(p, p.parsed[m.key])
}

func (s *Set) keep(p *part, d *declaration) {
	if d == nil || p.kept[d] {
		return
	}
	p.kept[d] = true
	p.order, s.grown[p] = append(p.order, d), true
	follow := func(node ast.Node) { s.follow(p, d.file, node) }

	if fn, ok := d.Decl.(*ast.FuncDecl); ok {
		if follow(fn.Type); fn.Recv != nil {
			follow(fn.Recv)
		}
		return
	}
	spec := d.typeSpec()
	if spec == nil {
		follow(d.Decl)
		return
	}
	for _, method := range p.methods[spec.Name.Name] {
		if spec.TypeParams != nil { // an instance would miss a method that came later
			s.keepMethod(p, method)
		} else {
			s.once(memberOf(p.pkg, method.name), func() { s.keepMethod(p, method) })
		}
	}
	fields := ownFields(spec)
	if fields == nil || s.HasCode(p.pkg) {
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
		restore := func() {
			follow(field)
			s.stale = s.stale || s.trivial[field]
		}
		s.once(everyField, restore)
		for _, name := range field.Names {
			s.once(memberOf(p.pkg, name.Name), restore)
		}
	}
}

// follow selects what the type of node depends on.
func (s *Set) follow(p *part, f *file, node ast.Node) {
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
			methodsOf(node, func(name *ast.Ident) { s.mention(memberOf(p.pkg, name.Name)) })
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
func (s *Set) once(m member, selectIt func()) {
	if s.mentioned[m] {
		selectIt()
	} else {
		s.waiting[m] = append(s.waiting[m], selectIt)
	}
}

func (s *Set) mention(m member) {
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
