package declarations

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/kafkalint/kafkalint/internal/load/golist"
)

// unchecked returns the files of a part, cut down to their imports and the selected declarations that its checker has not seen.
func (s *Set) unchecked(p *part) (files []*ast.File) {
	cuts := map[*file]*ast.File{}
	for _, d := range p.order[p.checked:] {
		cut := cuts[d.file]
		if cut == nil {
			cut = new(*d.file.syntax)
			cut.Decls = slices.Clone(cut.Decls)
			cuts[d.file], files = cut, append(files, cut)
		}
		cut.Decls = append(cut.Decls, s.reduce(p.pkg, d))
	}
	return files
}

// reduce returns d with trivial types for the unexported fields that nothing mentions.
func (s *Set) reduce(pkg *golist.Package, d *declaration) ast.Decl {
	mentioned := func(name *ast.Ident) bool { return s.mentioned[memberOf(pkg, name.Name)] }
	spec := d.typeSpec()
	if spec == nil || ownFields(spec) == nil || s.mentioned[everyField] || s.HasCode(pkg) {
		return d.Decl
	}
	fields := slices.Clone(ownFields(spec))
	for i, field := range fields {
		if isPrivate(field) && !slices.ContainsFunc(field.Names, mentioned) {
			s.trivial[field] = true
			fields[i] = &ast.Field{Names: field.Names, Type: &ast.StructType{Struct: field.Type.Pos(), Fields: &ast.FieldList{}}}
		}
	}
	reduced := *spec
	reduced.Type = &ast.StructType{Struct: spec.Type.Pos(), Fields: &ast.FieldList{List: fields}}
	return &ast.GenDecl{TokPos: d.Pos(), Tok: token.TYPE, Specs: []ast.Spec{&reduced}}
}
