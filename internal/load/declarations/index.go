// Package declarations takes from dependencies just the declarations that the
// types in other code depend on. Most packages are never read, and of the
// rest no function body is parsed.
package declarations

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/load/abridge"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
)

// Catalog holds the abridged syntax of the packages read so far. Selections
// share it and never change it, so it is safe for concurrent use.
type Catalog struct {
	Fset    *token.FileSet
	Files   *snapshot.Files
	indexes parallel.Memo[*golist.Package, *index]
}

// index finds the declarations of one package by name.
type index struct {
	files      []*file
	named      map[string]*declaration
	methods    map[string][]*declaration // by the name of the receiver's type
	directives bool
}

// file is an abridged file, or just the imports of a file.
type file struct {
	syntax     *ast.File
	imports    map[string]*golist.Package // by their names in the file
	dotImports []*golist.Package
	directives bool
}

// declaration is the least that can be type-checked alone: a function, a
// method, one specification, or a group of constants that count with iota.
type declaration struct {
	file *file
	ast.Decl
}

// HasDirective reports whether src may hold a directive that declares something about a topic.
func HasDirective(src []byte) bool { return bytes.Contains(src, []byte("//kafkalint:")) }

func (c *Catalog) index(pkg *golist.Package) *index {
	return c.indexes.Get(pkg, func() *index {
		x := &index{named: map[string]*declaration{}, methods: map[string][]*declaration{}}
		x.files = parallel.Map(pkg.Files(), func(name string) *file {
			src, _ := c.Files.Read(name, pkg.Mutable())
			f := parseFile(c.Fset, pkg, name, abridge.Source(src))
			f.directives = !pkg.Standard && HasDirective(src)
			return f
		})
		cgo := cgoRewriter{}
		for _, f := range x.files {
			if len(pkg.CgoFiles) > 0 {
				cgo.rewrite(f.syntax)
			}
			x.directives = x.directives || f.directives
			for _, decl := range f.syntax.Decls {
				x.add(f, decl)
			}
		}
		x.resolveAliasReceivers()
		return x
	})
}

// parseFile keeps whatever parses: a fault in a dependency shows where it is used.
func parseFile(fset *token.FileSet, pkg *golist.Package, name string, src []byte) *file {
	syntax, _ := parser.ParseFile(fset, name, src, parser.SkipObjectResolution)
	f := &file{syntax: syntax, imports: map[string]*golist.Package{}}
	for _, spec := range syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		switch dep := pkg.Import(path); {
		case dep == nil:
		case spec.Name == nil:
			f.imports[dep.Name] = dep
		case spec.Name.Name == ".":
			f.dotImports = append(f.dotImports, dep)
		default:
			f.imports[spec.Name.Name] = dep
		}
	}
	return f
}

func (x *index) add(f *file, decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			x.named[decl.Name.Name] = &declaration{f, decl}
		} else if len(decl.Recv.List) > 0 {
			receiver := baseName(decl.Recv.List[0].Type)
			x.methods[receiver] = append(x.methods[receiver], &declaration{f, decl})
		}
	case *ast.GenDecl:
		if decl.Tok == token.CONST && dependsOnOrder(decl) {
			x.addSpecs(f, decl)
			return
		}
		for i := range decl.Specs {
			x.addSpecs(f, &ast.GenDecl{TokPos: decl.TokPos, Tok: decl.Tok, Specs: decl.Specs[i : i+1]})
		}
	}
}

func (x *index) addSpecs(f *file, decl *ast.GenDecl) {
	d := &declaration{f, decl}
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			x.named[spec.Name.Name] = d
		case *ast.ValueSpec:
			if decl.Tok == token.VAR && spec.Type != nil {
				spec.Values = nil
			}
			for _, name := range spec.Names {
				x.named[name.Name] = d
			}
		}
	}
}

func dependsOnOrder(constants *ast.GenDecl) bool {
	for node := range ast.Preorder(constants) {
		switch node := node.(type) {
		case *ast.ValueSpec:
			if len(node.Values) == 0 {
				return true
			}
		case *ast.Ident:
			if node.Name == "iota" {
				return true
			}
		}
	}
	return false
}

// resolveAliasReceivers files a method declared on an alias under the type that has it.
func (x *index) resolveAliasReceivers() {
	for _, receiver := range slices.Sorted(maps.Keys(x.methods)) {
		target := receiver
		for range len(x.named) { // aliases that form a cycle never end
			spec := x.named[target].typeSpec()
			if spec == nil || !spec.Assign.IsValid() {
				break
			}
			target = baseName(spec.Type)
		}
		if target != receiver {
			x.methods[target] = append(x.methods[target], x.methods[receiver]...)
			delete(x.methods, receiver)
		}
	}
}

// typeSpec returns nil unless d declares a type.
func (d *declaration) typeSpec() *ast.TypeSpec {
	if d == nil {
		return nil
	}
	decl, ok := d.Decl.(*ast.GenDecl)
	if !ok {
		return nil
	}
	spec, _ := decl.Specs[0].(*ast.TypeSpec)
	return spec
}

// baseName returns the T of a receiver type such as *T[K].
func baseName(e ast.Expr) string {
	for node := range ast.Preorder(e) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}
