// Package lower turns a type-checked package into its summary. It tolerates
// type errors: what has no type becomes an ir.Unknown node.
package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Unit is a package as a driver has it.
type Unit struct {
	Fset  *token.FileSet
	Files []*ast.File // with comments
	Types *types.Package
	Info  *types.Info // with the maps of NewInfo
	Role  ir.Role
}

// NewInfo returns a types.Info that records what lowering needs.
func NewInfo() *types.Info {
	return &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Instances:  map[*ast.Ident]types.Instance{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
}

// lowerer holds what the functions of one package share.
type lowerer struct {
	Unit
	types   map[types.Type]*ir.Type
	symbols map[types.Object]*ir.Symbol
	classes map[*token.File]source.Class

	instances map[*types.Named]int // by generic type, how many typeOf is inside of
	constants map[types.Type]int   // how many there are of each type, once that has been asked
}

func newLowerer(u Unit) *lowerer {
	l := &lowerer{
		Unit: u, types: map[types.Type]*ir.Type{}, symbols: map[types.Object]*ir.Symbol{},
		classes: map[*token.File]source.Class{}, instances: map[*types.Named]int{},
	}
	for _, file := range u.Files {
		l.classes[u.Fset.File(file.FileStart)] = ClassOf(u.Fset, file, u.Role)
	}
	return l
}

// Package summarises u. Of a Library package that cannot hold a hash function
// it keeps only the directives, and returns nil if there are none.
func Package(u Unit) *ir.Package {
	l, contents := newLowerer(u), &ir.Complete{Types: map[string]*ir.TypeDecl{}}
	pkg := &ir.Package{Path: u.Types.Path(), Name: u.Types.Name(), Role: u.Role, Contents: contents}
	for _, file := range u.Files {
		pkg.Directives = append(pkg.Directives, directive.Scan(u.Fset, file, l.classes[u.Fset.File(file.FileStart)])...)
	}
	if u.Role == ir.Library && !mayHash(u) {
		if len(pkg.Directives) == 0 {
			return nil
		}
		return pkg
	}
	for _, imported := range u.Types.Imports() {
		pkg.Imports = append(pkg.Imports, imported.Path())
	}
	slices.Sort(pkg.Imports)
	var sketches []*Sketch
	for _, file := range u.Files {
		sketches = append(sketches, NewSketch(u.Fset, file))
		for piece := range Pieces(u.Fset, file) {
			contents.Funcs = append(contents.Funcs, l.piece(piece))
		}
	}
	contents.Index = *Outline(sketches)
	for _, name := range contents.Index.Types {
		contents.Types[name] = l.typeDecl(name)
	}
	return pkg
}

// Funcs summarises some of the Pieces of u's files, which may be excerpts.
func Funcs(u Unit, pieces []ast.Node) []*ir.Func {
	l, funcs := newLowerer(u), make([]*ir.Func, len(pieces))
	for i, piece := range pieces {
		funcs[i] = l.piece(piece)
	}
	return funcs
}

// TypeDecl summarises a type, or returns nil if the package has none of that name.
func TypeDecl(fset *token.FileSet, pkg *types.Package, name string) *ir.TypeDecl {
	return newLowerer(Unit{Fset: fset, Types: pkg}).typeDecl(name)
}

// Pieces yields the parts of a file that each become an ir.Func: an *ast.FuncDecl
// that has a body, or the *ast.ValueSpec of variables that are given values.
func Pieces(fset *token.FileSet, file *ast.File) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		if IsProtobuf(fset.File(file.FileStart).Name()) {
			return
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Body != nil && !yield(decl) {
					return
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if decl.Tok == token.VAR && len(spec.(*ast.ValueSpec).Values) > 0 && !yield(spec) {
						return
					}
				}
			}
		}
	}
}

// NamesOf returns the names that one of the Pieces declares.
func NamesOf(piece ast.Node) []*ast.Ident {
	if decl, ok := piece.(*ast.FuncDecl); ok {
		return []*ast.Ident{decl.Name}
	}
	return piece.(*ast.ValueSpec).Names
}

// IsProtobuf reports whether the file is protoc's output. Such files are large
// and never produce, so their function bodies are not summarised.
func IsProtobuf(name string) bool { return strings.HasSuffix(name, ".pb.go") }

// ClassOf says whose code a file of a package with the given role is.
func ClassOf(fset *token.FileSet, file *ast.File, role ir.Role) source.Class {
	switch {
	case role != ir.Own:
		return source.Dependency
	case strings.HasSuffix(fset.Position(file.Package).Filename, "_test.go"):
		return source.Test
	case isGenerated(file):
		return source.Generated
	}
	return source.Written
}

// isGenerated looks past the header that cgo puts on its copy of a file written by hand.
func isGenerated(file *ast.File) bool {
	if len(file.Comments) > 0 && strings.HasPrefix(file.Comments[0].List[0].Text, "// Code generated by cmd/cgo") {
		return ast.IsGenerated(&ast.File{Package: file.Package, Comments: file.Comments[1:]})
	}
	return ast.IsGenerated(file)
}

// piece returns nil for one that a fault has left without a type.
func (l *lowerer) piece(piece ast.Node) *ir.Func {
	decl, ok := piece.(*ast.FuncDecl)
	if !ok {
		return l.initializer(piece.(*ast.ValueSpec))
	}
	obj, ok := l.Info.Defs[decl.Name].(*types.Func)
	if !ok || obj.Type() == nil {
		return nil
	}
	return l.newFunction(nil, funcName(obj), decl).lower(obj.Signature(), decl.Body)
}

func (l *lowerer) initializer(spec *ast.ValueSpec) *ir.Func {
	f := l.newFunction(nil, "init", spec.Names[0])
	f.out.Type, f.out.Body = ir.Invalid, f.node(ir.Block, spec.Values[0])
	for i, value := range spec.Values {
		names := spec.Names
		if len(spec.Values) == len(names) {
			names = names[i : i+1]
		} else if i > 0 {
			return nil
		}
		targets := f.node(ir.Block, names[0])
		for _, name := range names {
			var target *ir.Node
			if v, ok := l.Info.Defs[name].(*types.Var); ok && name.Name != "_" {
				target, f.out.Sets = f.variable(v, name), append(f.out.Sets, name.Name)
			}
			targets.Kids = append(targets.Kids, target)
		}
		f.out.Body.Kids = append(f.out.Body.Kids, f.node(ir.Assign, names[0], targets, f.node(ir.Block, value, f.expr(value))))
	}
	return f.out
}

// MaxLibraryBytes bounds the dependencies that are searched for hash functions.
// Under go vet every dependency pays for its summary, used or not.
const MaxLibraryBytes = 48 << 10

// Size returns the bytes of some files.
func Size(files []*ast.File) (size int) {
	for _, file := range files {
		size += int(file.FileEnd - file.FileStart)
	}
	return size
}

// mayHash reports whether the package is small and exports something shaped like a hash function.
func mayHash(u Unit) bool {
	if Size(u.Files) > MaxLibraryBytes {
		return false
	}
	for _, file := range u.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.IsExported() {
				if fn, ok := u.Info.Defs[decl.Name].(*types.Func); ok && fn.Type() != nil && isHashShaped(fn) {
					return true
				}
			}
		}
	}
	return false
}

func isHashShaped(fn *types.Func) bool {
	if fn.Name() == "Sum32" || fn.Name() == "Sum64" {
		return true
	}
	sig := fn.Signature()
	if sig.Results().Len() == 0 || !hasInfo(sig.Results().At(0).Type(), types.IsInteger) {
		return false
	}
	if name := fn.Name(); strings.HasPrefix(name, "Read") || strings.HasPrefix(name, "Write") {
		return false
	}
	for param := range sig.Params().Variables() {
		if _, generic := param.Type().(*types.TypeParam); generic || isText(param.Type()) {
			return true
		}
	}
	return false
}
