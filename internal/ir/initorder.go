package ir

import (
	"cmp"

	"github.com/kafkalint/kafkalint/internal/source"
)

// IsInit reports whether f is a variable initializer or an init function.
func (f *Func) IsInit() bool { return f.Name == "init" && f.Recv == nil && !f.Literal }

// isInitializer tells the first from the second.
func (f *Func) isInitializer() bool { return f.IsInit() && f.Type.Kind == Invalid.Kind }

// initRank places one of a package's inits among the others.
type initRank struct {
	phase int             // initializers run before init functions
	last  source.Position // of the last one written that it has to wait for, itself included
	waits int             // how many those are
}

// InitOrder compares two inits of one package by when they run: as they are written, but each
// initializer after those that it depends on. It loads the code that the two lead to, and no more.
func (p *Program) InitOrder(a, b *Func) int {
	x, y := p.rank(a), p.rank(b)
	return cmp.Or(x.phase-y.phase, source.Compare(x.last, y.last), x.waits-y.waits, source.Compare(a.At, b.At))
}

func (p *Program) rank(init *Func) initRank {
	if !init.isInitializer() {
		return initRank{phase: 1, last: init.At}
	}
	rank, ok := p.ranks[init]
	if ok {
		return rank
	}
	seen := map[Ref]bool{}
	for _, name := range init.Sets {
		seen[Ref{init.Pkg, name}] = true
	}
	for wave := []*Func{init}; len(wave) > 0; {
		var next []Ref
		for _, fn := range wave {
			if fn.isInitializer() {
				if rank.waits++; source.Compare(fn.At, rank.last) > 0 {
					rank.last = fn.At
				}
			}
			Walk(fn.Body, func(n *Node) bool {
				if (n.Op == Global || n.Op == FuncRef || n.Op == Method) && n.Sym.Pkg == init.Pkg && !seen[n.Sym.Ref] {
					seen[n.Sym.Ref], next = true, append(next, n.Sym.Ref)
				}
				return true
			})
		}
		wave = p.load(p.declaring(next...))
	}
	if p.ranks == nil {
		p.ranks = map[*Func]initRank{}
	}
	p.ranks[init] = rank
	return rank
}
