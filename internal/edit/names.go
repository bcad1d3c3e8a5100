package edit

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"
)

// resolve type-checks the file alone, against empty imports. That fails in
// many places, but still ties each local name to its declaration.
func (f *File) resolve(fset *token.FileSet) {
	f.info = &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{},
	}
	config := types.Config{Importer: emptyImports(*f.library), FakeImportC: true, Error: func(error) {}}
	_, _ = config.Check("", fset, []*ast.File{f.syntax}, f.info)
}

type emptyImports Library

// Import implements types.Importer.
func (library emptyImports) Import(importPath string) (*types.Package, error) {
	name := library.Name
	if !library.Is(importPath) {
		unversioned, _, _ := module.SplitPathVersion(importPath)
		name = path.Base(unversioned)
	}
	pkg := types.NewPackage(importPath, name)
	pkg.MarkComplete()
	return pkg, nil
}

// Qualified returns how to write a name of the library in the place of n, or "" if it cannot be written there.
func (f *File) Qualified(n ast.Node, name string) string {
	var candidates []*types.PkgName
	for _, spec := range f.syntax.Imports {
		if pkg := f.info.PkgNameOf(spec); pkg != nil && pkg.Name() != "_" && f.library.Is(pkg.Imported().Path()) {
			candidates = append(candidates, pkg)
		}
	}
	if len(candidates) > 1 { // two versions of the library
		decl := f.Declaration(f.Position(n))
		candidates = slices.DeleteFunc(candidates, func(pkg *types.PkgName) bool { return len(within(f.idents[pkg], decl)) == 0 })
	}
	if len(candidates) != 1 {
		return ""
	}
	pkg, scope := candidates[0], f.scopeAt(n)
	if pkg.Name() == "." {
		if _, shadow := scope.LookupParent(name, token.NoPos); shadow == nil {
			return name
		}
	} else if _, found := scope.LookupParent(pkg.Name(), n.Pos()); found == pkg && !f.declares(n, pkg.Name()) {
		return pkg.Name() + "." + name
	}
	return ""
}

// declares reports whether n gives the name a new meaning for the statements after it.
func (f *File) declares(n ast.Node, name string) bool {
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name && f.info.Defs[id] != nil {
			return true
		}
	}
	return false
}

// Member returns the name of the library's member that e denotes, or "".
func (f *File) Member(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if id, ok := e.X.(*ast.Ident); ok && f.isLibrary(f.info.Uses[id]) {
			return e.Sel.Name
		}
	case *ast.Ident:
		if f.info.Uses[e] == nil && e.IsExported() && f.Qualified(e, e.Name) == e.Name {
			return e.Name
		}
	}
	return ""
}

func (f *File) isLibrary(obj types.Object) bool {
	pkg, ok := obj.(*types.PkgName)
	return ok && f.library.Is(pkg.Imported().Path())
}

// UsesLibrary reports whether the file still needs its import of the library without the given nodes.
func (f *File) UsesLibrary(without ...ast.Node) bool {
	// A dot import's names cannot be told from those of the package's other files.
	dotted := func(spec *ast.ImportSpec) bool {
		return spec.Name != nil && spec.Name.Name == "." && f.isLibrary(f.info.PkgNameOf(spec))
	}
	stays := func(member *ast.SelectorExpr) bool {
		return !slices.ContainsFunc(without, func(n ast.Node) bool { return n.Pos() <= member.Pos() && member.End() <= n.End() })
	}
	return slices.ContainsFunc(f.syntax.Imports, dotted) || slices.ContainsFunc(f.members, stays)
}

// Disposable reports whether e can be dropped: it reads no variable, whose
// value somebody may be choosing, and uses no import but that of the library.
func (f *File) Disposable(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.SelectorExpr:
			if f.Member(n) == "" {
				return false
			}
		case *ast.Ident:
			if v, ok := f.info.Uses[n].(*types.Var); ok && !v.IsField() {
				return false
			}
		}
	}
	return true
}

// IsBuiltin reports whether e is the predeclared identifier with that name.
func (f *File) IsBuiltin(e ast.Expr, name string) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == name && f.scoped(id) == nil
}

// scoped returns what id denotes if that is declared within a function. Other files of the package can refer to anything else.
func (f *File) scoped(id *ast.Ident) types.Object {
	obj := f.info.ObjectOf(id)
	if obj == nil || obj.Pkg() == nil || obj.Parent() == nil || obj.Parent() == obj.Pkg().Scope() {
		return nil
	}
	return obj
}

// Same reports whether two expressions, once they are Bare, are one variable or the same field of it.
func (f *File) Same(a, b ast.Expr) bool {
	switch a := Bare(a).(type) {
	case *ast.Ident:
		b, ok := Bare(b).(*ast.Ident)
		return ok && a.Name == b.Name && f.scoped(a) == f.scoped(b)
	case *ast.SelectorExpr:
		b, ok := Bare(b).(*ast.SelectorExpr)
		return ok && a.Sel.Name == b.Sel.Name && f.Same(a.X, b.X)
	}
	return false
}

// Constant returns the string literal that e is, or that is the one value of the local variable that e names or points to. Otherwise it returns "".
func (f *File) Constant(e ast.Expr) string { return stringOf(cmp.Or(f.Definition(Bare(e)), e)) }

// Literals returns the file's composite literals of one of the library's types.
func (f *File) Literals(name string) (literals []*ast.CompositeLit) {
	for _, member := range f.members {
		if literal, ok := f.parents[member].(*ast.CompositeLit); ok && literal.Type == member && member.Sel.Name == name {
			literals = append(literals, literal)
		}
	}
	return literals
}

// Makes reports whether the file has a literal of one of the library's types, or names a constructor of it.
func (f *File) Makes(name string) bool {
	return len(f.Literals(name)) > 0 || slices.ContainsFunc(f.members, func(member *ast.SelectorExpr) bool { return strings.HasPrefix(member.Sel.Name, "New"+name) })
}

// local returns the variable that e names, if a function's body declares it.
func (f *File) local(e ast.Expr) *types.Var {
	if id, ok := ast.Unparen(e).(*ast.Ident); ok {
		if v, ok := f.info.ObjectOf(id).(*types.Var); ok && (v.Kind() == types.LocalVar || v.Kind() == types.ResultVar) {
			return v
		}
	}
	return nil
}

// IsLocal reports whether e names a local variable other than a parameter.
func (f *File) IsLocal(e ast.Expr) bool { return f.local(e) != nil }

// Uses returns the mentions of the local variable that e names, apart from its declaration.
func (f *File) Uses(e ast.Expr) []*ast.Ident {
	if v := f.local(e); v != nil {
		return f.uses(v)
	}
	return nil
}

func (f *File) uses(v *types.Var) []*ast.Ident {
	return slices.DeleteFunc(slices.Clone(f.idents[v]), func(id *ast.Ident) bool { return f.info.Uses[id] == nil })
}

// Definition returns the one value that is ever given to the local variable that e names, or nil.
func (f *File) Definition(e ast.Expr) ast.Expr {
	v := f.local(e)
	if v == nil {
		return nil
	}
	var values []ast.Expr
	for _, id := range f.idents[v] {
		targets, given := assignment(f.user(id))
		for i, target := range targets {
			if ast.Unparen(target) == id && len(given) > 0 {
				values = append(values, given[min(i, len(given)-1)])
			}
		}
	}
	if len(values) != 1 {
		return nil
	}
	return values[0]
}

// Target returns the variable or field that is given e or its address, or nil.
func (f *File) Target(e ast.Expr) ast.Expr {
	targets, values := assignment(f.user(e))
	if i := slices.IndexFunc(values, func(v ast.Expr) bool { return Bare(v) == Bare(e) }); i >= 0 {
		return targets[i]
	}
	return nil
}

// user returns the node that uses e, looking past what Bare removes.
func (f *File) user(e ast.Expr) ast.Node {
	ancestors := f.Ancestors(e)
	return ancestors[slices.IndexFunc(ancestors, func(n ast.Node) bool {
		outer, ok := n.(ast.Expr)
		return !ok || Bare(outer) != Bare(e)
	})]
}

func assignment(n ast.Node) (targets, values []ast.Expr) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs, n.Rhs
	case *ast.ValueSpec:
		for _, name := range n.Names {
			targets = append(targets, name)
		}
		return targets, n.Values
	}
	return nil, nil
}

// TakesOptions reports whether decl is a function to which other packages can pass code or a list of options.
func (f *File) TakesOptions(decl ast.Decl) bool {
	fn, ok := decl.(*ast.FuncDecl)
	return ok && fn.Name.IsExported() && f.syntax.Name.Name != "main" && slices.ContainsFunc(fn.Type.Params.List, func(param *ast.Field) bool {
		switch t := param.Type.(type) {
		case *ast.Ellipsis:
			return !f.IsBuiltin(t.Elt, "string")
		case *ast.ArrayType:
			return f.Member(t.Elt) != ""
		case *ast.FuncType:
			return true
		}
		return false
	})
}

// FreshName returns a variant of base that the declaration around n does not have.
// Different values of skip give different names, for edits that are made together.
func (f *File) FreshName(n ast.Node, base string, skip int) string {
	taken := map[string]bool{}
	for n := range ast.Preorder(f.Declaration(f.Position(n))) {
		if id, ok := n.(*ast.Ident); ok {
			taken[id.Name] = true
		}
	}
	for name, i := base, 2; ; name, i = base+strconv.Itoa(i), i+1 { // config, config2, config3
		if !taken[name] {
			if skip--; skip < 0 {
				return name
			}
		}
	}
}
