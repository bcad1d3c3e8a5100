// Package edit makes byte edits to a Go file that keep its comments, layout and line endings, and
// tells what else in the module an edit may affect. It knows no Kafka client.
package edit

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Library identifies the package whose names an edit may use.
type Library struct {
	Name string // as its package clause has it
	Is   func(importPath string) bool
}

// File is a parsed file in which the names that it declares itself are resolved.
type File struct {
	Name string

	library *Library
	src     []byte
	tokens  *token.File
	syntax  *ast.File
	info    *types.Info
	index
	files  *Files // that it was opened from
	module *tree  // set on demand
}

// Files reads each file once, however many fixes are made to it. It must not outlive a change to them. The zero value is ready for use.
type Files struct {
	opened map[fileKey]*File
	trees  map[string]*tree // by module directory
}

type fileKey struct {
	file    string
	library *Library
}

// Open returns the file that has the position. It returns nil if there is none, or if it does not parse.
func (files *Files) Open(at source.Position, library *Library) *File {
	key := fileKey{at.File, library}
	f, ok := files.opened[key]
	if ok {
		return f
	}
	if src, err := os.ReadFile(at.File); err == nil {
		f = parse(at.File, src, library)
	}
	if f != nil {
		f.files = files
	}
	if files.opened == nil {
		files.opened = map[fileKey]*File{}
	}
	files.opened[key] = f
	return f
}

// Library returns the one that the file was opened for.
func (f *File) Library() *Library { return f.library }

// Other returns the file that has the position, which may be f itself, as Open does.
func (f *File) Other(at source.Position) *File { return f.files.Open(at, f.library) }

func parse(name string, src []byte, library *Library) *File {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	f := &File{Name: name, library: library, src: src, tokens: fset.File(syntax.FileStart), syntax: syntax}
	f.resolve(fset)
	f.makeIndex()
	return f
}

// pos converts a position, giving token.NoPos for one that is not in the file.
func (f *File) pos(at source.Position) token.Pos {
	if at.File != f.Name || !at.IsValid() || at.Line > f.tokens.LineCount() {
		return token.NoPos
	}
	return f.tokens.LineStart(at.Line) + token.Pos(at.Column-1)
}

// Position returns where a node starts, without the file's class.
func (f *File) Position(n ast.Node) source.Position {
	at := f.tokens.PositionFor(n.Pos(), false)
	return source.Position{File: f.Name, Line: at.Line, Column: at.Column}
}

// Contains reports whether the position lies within n, which may be nil.
func (f *File) Contains(n ast.Node, at source.Position) bool {
	pos := f.pos(at)
	return n != nil && n.Pos() <= pos && pos < n.End()
}

// Text returns the source of a node.
func (f *File) Text(n ast.Node) string { return string(f.src[f.offset(n.Pos()):f.offset(n.End())]) }

func (f *File) offset(pos token.Pos) int { return f.tokens.Offset(pos) }

// Find returns the outermost node of type T that starts at the position, or nil.
func Find[T ast.Node](f *File, at source.Position) (found T) {
	for _, n := range f.starting[f.pos(at)] {
		if match, ok := n.(T); ok {
			return match
		}
	}
	return found
}

// Declaration returns the top-level declaration that has the position, or an empty one.
func (f *File) Declaration(at source.Position) ast.Decl {
	if decls := from(f.syntax.Decls, f.pos(at)); len(decls) > 0 && f.Contains(decls[0], at) {
		return decls[0]
	}
	return &ast.BadDecl{}
}

// Ancestors returns the nodes that enclose n, innermost first.
func (f *File) Ancestors(n ast.Node) []ast.Node {
	var path []ast.Node
	for n = f.parents[n]; n != nil; n = f.parents[n] {
		path = append(path, n)
	}
	return path
}

// Statement returns the innermost statement of a block or case that is or encloses n, and those that follow it there.
func (f *File) Statement(n ast.Node) (stmt ast.Stmt, following []ast.Stmt) {
	for _, parent := range f.Ancestors(n) {
		var list []ast.Stmt
		switch parent := parent.(type) {
		case *ast.BlockStmt:
			list = parent.List
		case *ast.CaseClause:
			list = parent.Body
		case *ast.CommClause:
			list = parent.Body
		}
		if list = from(list, n.Pos()); len(list) > 0 && list[0] == n && !is[*ast.CaseClause](n) && !is[*ast.CommClause](n) {
			return list[0], list[1:]
		}
		n = parent
	}
	return nil, nil
}

// Conditional reports whether n is in code that only some callers ask for, and that has none of
// the positions: a branch, a function literal, or a method without results, which may apply an option.
func (f *File) Conditional(n ast.Node, alongside ...source.Position) bool {
	for _, parent := range f.Ancestors(n) {
		var branch ast.Node
		switch parent := parent.(type) {
		case *ast.IfStmt:
			if n == parent.Body || n == parent.Else {
				branch = n
			}
		case *ast.CaseClause, *ast.CommClause, *ast.FuncLit:
			branch = parent
		case *ast.FuncDecl:
			if parent.Recv != nil && parent.Type.Results == nil {
				branch = parent
			}
		}
		if branch != nil && !slices.ContainsFunc(alongside, func(at source.Position) bool { return f.Contains(branch, at) }) {
			return true
		}
		n = parent
	}
	return false
}

// line is the line that has an offset: where it starts, where its text ends, and where the next one starts.
type line struct{ start, end, next int }

func (f *File) lineAt(offset int) line {
	l := line{start: bytes.LastIndexByte(f.src[:offset], '\n') + 1, end: len(f.src), next: len(f.src)}
	if i := bytes.IndexByte(f.src[offset:], '\n'); i >= 0 {
		l.next = offset + i + 1
		l.end = len(bytes.TrimSuffix(f.src[:offset+i], []byte("\r")))
	}
	return l
}

// layout returns the indentation and the ending of the line on which n starts.
func (f *File) layout(n ast.Node) (indent, ending string) {
	l := f.lineAt(f.offset(n.Pos()))
	text := f.src[l.start:l.end]
	return string(text[:len(text)-len(bytes.TrimLeft(text, " \t"))]), string(f.src[l.end:l.next])
}

// startsLine reports whether only indentation comes before n.
func (f *File) startsLine(n ast.Node) bool {
	start := f.offset(n.Pos())
	return len(bytes.TrimSpace(f.src[f.lineAt(start).start:start])) == 0
}

// tail returns the offset after n and the blanks, comma and block comments that follow it.
func (f *File) tail(n ast.Node) int {
	rest := f.src[f.offset(n.End()):]
	for {
		rest = bytes.TrimLeft(rest, " \t,")
		if !bytes.HasPrefix(rest, []byte("/*")) {
			return len(f.src) - len(rest)
		}
		_, rest, _ = bytes.Cut(rest[len("/*"):], []byte("*/"))
	}
}

// hasOwnLines reports whether n shares its lines with nothing but a comma and comments after it.
func (f *File) hasOwnLines(n ast.Node) bool {
	end := f.tail(n)
	return f.startsLine(n) && (end == f.lineAt(end).end || bytes.HasPrefix(f.src[end:], []byte("//")))
}
