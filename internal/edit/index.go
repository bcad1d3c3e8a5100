package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"sort"
)

// index answers questions about a file without a walk over it, so that the cost of a fix does not grow with the file.
type index struct {
	parents  map[ast.Node]ast.Node
	starting map[token.Pos][]ast.Node      // outermost first
	idents   map[types.Object][]*ast.Ident // in order, the declaration included
	named    map[string][]*ast.Ident       // the same by name, resolved or not, without the declarations
	declared map[topName][]ast.Node
	types    map[string][]ast.Expr  // the definitions of its named types, in any scope
	members  []*ast.SelectorExpr    // the qualified names of the library
	settings map[ast.Node][]Setting // filled on demand
}

// topName is that of a function, method, variable or constant at the top level of a file.
type topName struct {
	name   string
	method bool
}

func (f *File) makeIndex() {
	f.index = index{
		parents: map[ast.Node]ast.Node{}, starting: map[token.Pos][]ast.Node{}, idents: map[types.Object][]*ast.Ident{},
		named: map[string][]*ast.Ident{}, declared: map[topName][]ast.Node{}, types: map[string][]ast.Expr{}, settings: map[ast.Node][]Setting{},
	}
	ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			f.parents[n] = stack[len(stack)-1]
		}
		f.starting[n.Pos()] = append(f.starting[n.Pos()], n)
		switch n := n.(type) {
		case *ast.Ident:
			if obj := f.info.ObjectOf(n); obj != nil {
				f.idents[obj] = append(f.idents[obj], n)
			}
			if f.info.Defs[n] == nil {
				f.named[n.Name] = append(f.named[n.Name], n)
			}
		case *ast.FuncDecl:
			key := topName{n.Name.Name, n.Recv != nil}
			f.declared[key] = append(f.declared[key], n)
		case *ast.ValueSpec:
			for _, id := range n.Names {
				if key := (topName{name: id.Name}); f.scoped(id) == nil {
					f.declared[key] = append(f.declared[key], n)
				}
			}
		case *ast.TypeSpec:
			f.types[n.Name.Name] = append(f.types[n.Name.Name], n.Type)
		case *ast.SelectorExpr:
			if f.Member(n) != "" {
				f.members = append(f.members, n)
			}
		}
		return true
	})
}

// from returns those of the nodes, which are in order, that end after pos.
func from[T ast.Node](nodes []T, pos token.Pos) []T {
	return nodes[sort.Search(len(nodes), func(i int) bool { return nodes[i].End() > pos }):]
}

// within returns those of the nodes, which are in order, that overlap n.
func within[T ast.Node](nodes []T, n ast.Node) []T {
	nodes = from(nodes, n.Pos())
	return nodes[:sort.Search(len(nodes), func(i int) bool { return nodes[i].Pos() >= n.End() })]
}

// scopeAt returns the innermost scope in which n starts.
func (f *File) scopeAt(n ast.Node) *types.Scope {
	if fn, ok := f.Declaration(f.Position(n)).(*ast.FuncDecl); ok {
		if scope := f.info.Scopes[fn.Type]; scope != nil && scope.Contains(n.Pos()) {
			return scope.Innermost(n.Pos())
		}
	}
	return f.info.Scopes[f.syntax].Innermost(n.Pos())
}
