package declarations

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/kafkalint/kafkalint/internal/load/golist"
)

// Packages returns the packages from which something is wanted, in no order.
func (s *Selection) Packages() []*golist.Package { return slices.Collect(maps.Keys(s.parts)) }

// HasDirectives reports whether pkg is one of Packages and may hold a directive.
func (s *Selection) HasDirectives(pkg *golist.Package) bool {
	return s.parts[pkg] != nil && s.parts[pkg].directives
}

// Syntax returns the files of one of Packages, cut down to their imports and
// the selected declarations, to be checked without function bodies.
func (s *Selection) Syntax(pkg *golist.Package) []*ast.File {
	p := s.parts[pkg]
	kept := map[*file][]ast.Decl{}
	for _, d := range p.order {
		kept[d.file] = append(kept[d.file], s.reduce(pkg, d))
	}
	var files []*ast.File
	for _, f := range p.files {
		decls := kept[f]
		if len(decls) == 0 {
			continue
		}
		slices.SortFunc(decls, func(a, b ast.Decl) int { return cmp.Compare(start(a), start(b)) })
		imports := &ast.GenDecl{Tok: token.IMPORT}
		for _, spec := range f.syntax.Imports {
			imports.Specs = append(imports.Specs, spec)
		}
		cut := *f.syntax
		cut.Decls = append([]ast.Decl{imports}, decls...)
		files = append(files, &cut)
	}
	return files
}

// start tells apart the specifications of one group, which share their keyword.
func start(decl ast.Decl) token.Pos {
	if group, ok := decl.(*ast.GenDecl); ok {
		return group.Specs[0].Pos()
	}
	return decl.Pos()
}

// reduce returns d with trivial types for the members that nothing mentions.
func (s *Selection) reduce(pkg *golist.Package, d *declaration) ast.Decl {
	mentioned := func(name *ast.Ident) bool { return s.mentioned[memberOf(pkg, name.Name)] }
	if fn, ok := d.Decl.(*ast.FuncDecl); ok && fn.Recv != nil && !mentioned(fn.Name) {
		return &ast.FuncDecl{Recv: fn.Recv, Name: fn.Name, Type: &ast.FuncType{Func: fn.Type.Func, Params: &ast.FieldList{}}}
	}
	spec := d.typeSpec()
	if spec == nil || ownFields(spec) == nil || s.mentioned[everyField] {
		return d.Decl
	}
	fields := slices.Clone(ownFields(spec))
	for i, field := range fields {
		if isPrivate(field) && !slices.ContainsFunc(field.Names, mentioned) {
			fields[i] = &ast.Field{Names: field.Names, Type: &ast.StructType{Struct: field.Type.Pos(), Fields: &ast.FieldList{}}}
		}
	}
	reduced := *spec
	reduced.Type = &ast.StructType{Struct: spec.Type.Pos(), Fields: &ast.FieldList{List: fields}}
	return &ast.GenDecl{TokPos: d.Pos(), Tok: token.TYPE, Specs: []ast.Spec{&reduced}}
}
