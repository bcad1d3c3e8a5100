package callgraph

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

// maxLiveSearch bounds the functions that are looked at to show that one cannot run.
const maxLiveSearch = 60

// MayRun reports whether an entry point of the program may lead to fn. A method that is not called by name can
// only run if its receiver is made, or is given to a package by its importers.
func (g *Graph) MayRun(fn *ir.Func) bool {
	seen := map[*ir.Func]bool{}
	live := g.mayRun(fn, seen)
	if !live { // otherwise a function that was passed over in a cycle may be live too
		for visited := range seen {
			g.live[visited] = false
		}
	}
	return live
}

func (g *Graph) mayRun(fn *ir.Func, seen map[*ir.Func]bool) bool {
	for g.Outer(fn) != nil {
		fn = g.Outer(fn)
	}
	if live, settled := g.live[fn]; settled || seen[fn] {
		return live
	}
	seen[fn] = true
	isEntry := fn.IsInit() || g.IsMain(fn) || fn.At.Class == source.Test || fn.Pkg == g.Top().Path && !g.IsCommand()
	if isEntry || len(seen) > maxLiveSearch {
		return true
	}
	leads := func(u Use) bool { return g.mayRun(u.In, seen) }
	live := false
	if fn.Recv != nil {
		builders := g.Builders(fn.Recv.Deref().Ref())
		live = len(builders) == 0 || slices.ContainsFunc(builders, leads)
	}
	if live = live || slices.ContainsFunc(g.Callers(fn), func(u Use) bool { return (u.Node.Op != ir.Dynamic || !g.IsCommand()) && leads(u) }); live {
		g.live[fn] = true
	}
	return live
}
