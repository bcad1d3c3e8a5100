package demand

import (
	"go/token"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Widen answers the questions that have been asked, and reports whether there were any.
func (p *Plan) Widen() bool {
	// An object that can be found by its type may make its callers needless, so they wait.
	asked := slices.DeleteFunc(p.asked, func(q inquiry) bool {
		return q.About == value.Callers && q.Param != value.NoParam &&
			p.isAsked[value.Question{About: value.Builders, Name: q.Func.Params[q.Param].Type.Deref().Ref()}] > 0
	})
	p.asked, p.isAsked = nil, map[value.Question]int{}
	p.prepare(asked)
	before := len(p.history)
	for _, q := range asked {
		if p.affords(q) {
			p.accept(q)
		}
	}
	if len(p.history) > before {
		p.lastWidening = before
	}
	return slices.ContainsFunc(asked, func(q inquiry) bool { return p.Answered(q.Question) })
}

// Narrowed returns the plan as it was before it was last widened.
func (p *Plan) Narrowed() *Plan {
	narrowed := New(p.graph)
	for _, q := range p.history[:p.lastWidening] {
		narrowed.accept(q)
	}
	return narrowed
}

func (p *Plan) accept(q inquiry) {
	p.cause, p.history, p.answered[canonical(q.Question)] = q.cause, append(p.history, q), true
	p.answer(q.Question)
}

// prepare loads in one batch the code that the answers will read.
func (p *Plan) prepare(asked []inquiry) {
	var funcs []ir.Ref
	var searches []ir.Search
	for _, q := range asked {
		switch {
		case q.About == value.Body:
			funcs = append(funcs, q.Name)
		case q.About == value.Callers && !q.Func.Literal:
			searches = append(searches, p.graph.SearchForCallers(q.Func))
		case q.About != value.Senders && p.graph.Followable(q.Name.Pkg):
			searches = append(searches, ir.Search{Name: q.Name.Name, From: q.Name.Pkg})
			if q.Owner != "" && q.About != value.Readers {
				searches = append(searches, ir.Search{Name: q.Owner, From: q.Name.Pkg})
			}
		}
	}
	p.graph.Program.Prepare(funcs, searches)
}

// answer adds to the plan the functions that q asks for.
func (p *Plan) answer(q value.Question) {
	if q.Owner != "" && q.About != value.Readers {
		p.watched[ir.Ref{Pkg: q.Name.Pkg, Name: q.Owner}] = true
	}
	switch q.About {
	case value.Body:
		if p.bodies[q.Name] = p.graph.Body(q.Name); p.bodies[q.Name] != nil {
			p.follow(p.bodies[q.Name])
		}
	case value.Callers:
		p.widen(q.Func, q.Param)
	case value.Builders:
		p.wantAll(p.graph.Builders(q.Name))
	case value.Readers:
		p.wantAll(p.graph.Readers(q.Name, q.Owner))
	case value.Senders:
		p.wantAll(p.graph.Senders(q.Name))
	case value.Providers:
		for _, use := range p.graph.Providers(q.Name) {
			// Only a function that is used as a value can have been given to a framework.
			if use.In.Literal || use.In.Recv == nil && slices.ContainsFunc(p.graph.Callers(use.In), func(u callgraph.Use) bool { return u.Call == nil }) {
				p.wantInOrder(use.In)
			}
		}
	case value.Defaults:
		for _, use := range p.graph.Defaulters() {
			p.wantInOrder(use.In)
		}
	case value.Writers:
		for _, use := range p.graph.Writers(q.Name, q.Owner) {
			p.wantInOrder(use.In)
		}
	case value.Changes:
		seen := map[*ir.Node]bool{}
		for _, use := range p.graph.Writers(q.Name, q.Owner) {
			if !p.followBack(use.In, use.Node, seen) {
				p.byValues[canonical(q)] = true
			}
		}
	}
}

func (p *Plan) wantAll(uses []callgraph.Use) {
	for _, use := range uses {
		p.want(use.In)
	}
}

// wantInOrder wants fn, and its callers for as long as there is only one. It is for code such as a write to a setting, where it
// matters when it runs: a single chain up to main shows that it has run at start-up. Run by itself, it may or may not have.
func (p *Plan) wantInOrder(fn *ir.Func) {
	for fn = p.want(fn); !p.Widened(fn); {
		callers := p.graph.Callers(fn)
		if len(callers) > 1 || len(callers) == 1 && callers[0].Node.Op == ir.Dynamic {
			return
		}
		if p.widen(fn, value.NoParam); len(callers) == 1 && callers[0].Call != nil {
			fn = p.want(callers[0].In)
		}
	}
}

// followBack follows fn, which may change what an expression refers to, and then the callers that lend it that.
// It reports whether those could all be found, which they cannot if one of them is used as a value.
func (p *Plan) followBack(fn *ir.Func, changed *ir.Node, seen map[*ir.Node]bool) (complete bool) {
	p.follow(fn).changes = true
	root := callgraph.Source(fn, changed)
	if root == nil || seen[root] {
		return true
	}
	seen[root] = true
	param := slices.Index(fn.Params, root)
	if param < 0 || fn.Literal { // it is a package variable or is captured, or else nothing tells who calls fn
		if root.Op == ir.Global {
			p.wantInOrder(fn)
		}
		return param < 0
	}
	if param == 0 && fn.Recv != nil && token.IsExported(callgraph.NameOf(fn).Base()) && !p.graph.HasCallers(fn) {
		p.wantInOrder(fn) // a library may call it, as flag does Set
	}
	complete = true
	for _, use := range p.graph.Callers(fn) {
		arg := use.Argument(fn, param)
		complete = arg != nil && p.followBack(use.In, arg, seen) && complete
	}
	return complete
}
