// Package demand decides which functions the flow runs. It starts with those that touch a
// client, and adds others only to answer the questions that running them leaves open.
package demand

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Plan is what the next run of a program takes in.
//
// A function is followed if its body is run when it is called. It is also wanted if it must be run
// in any case, because it leads to a site or an answer. A wanted function is run by itself with
// unknown inputs until it is widened, and from then on by its callers, which are wanted in turn.
type Plan struct {
	graph *callgraph.Graph
	Sites []callgraph.Site

	isSite  map[*ir.Node]bool
	bodies  map[ir.Ref]*ir.Func // of the declared functions that are followed; nil for one that has none
	funcs   map[*ir.Func]*status
	wanted  []*ir.Func            // the declared ones, in the order in which they came to be
	methods map[string][]*ir.Func // the wanted ones, by name
	ofType  map[ir.Ref][]*ir.Func // the same, by receiver

	answered     map[value.Question]bool
	asked        []inquiry
	isAsked      map[value.Question]int  // the place in asked, plus one
	byValues     map[value.Question]bool // the changes that function values make
	declined     map[value.Question]bool // the optional ones that cost too much
	unwritten    map[value.Question]bool // the answers of IsUnwritten
	watched      map[ir.Ref]bool         // see Watches
	history      []inquiry               // those that have been answered
	lastWidening int                     // where its answers begin in history
	frugal       bool
	cause        cause // of the question that is being answered
	budgets      map[*ir.Node]*budget
	total        int
}

type status struct {
	wanted, widened bool
	changes         bool // it may change a field that has been asked about
	cause
}

// New returns the plan that runs each site in its own function.
func New(graph *callgraph.Graph) *Plan {
	p := &Plan{
		graph: graph, Sites: graph.Sites(), isSite: map[*ir.Node]bool{},
		bodies: map[ir.Ref]*ir.Func{}, funcs: map[*ir.Func]*status{}, methods: map[string][]*ir.Func{}, ofType: map[ir.Ref][]*ir.Func{},
		answered: map[value.Question]bool{}, isAsked: map[value.Question]int{}, byValues: map[value.Question]bool{}, declined: map[value.Question]bool{}, unwritten: map[value.Question]bool{},
		budgets: map[*ir.Node]*budget{}, watched: map[ir.Ref]bool{},
	}
	if elsewhere := graph.Program.Elsewhere; elsewhere != nil { // code that this program cannot run is left to the one that models it in any case
		p.Sites = slices.DeleteFunc(p.Sites, func(site callgraph.Site) bool { return elsewhere(site.In.Pkg) && !graph.MayRun(site.In) })
	}
	for _, site := range p.Sites {
		p.isSite[site.Node] = true
		if site.Kind == callgraph.Uses && site.In.At.Class == source.Dependency {
			p.enlist(site.In) // a Flush counts whoever calls it
		} else {
			p.want(site.In)
		}
	}
	return p
}

// follow puts fn in the plan, with the functions around it, and charges the current cause for it.
func (p *Plan) follow(fn *ir.Func) *status {
	s := p.funcs[fn]
	if s == nil {
		s = &status{cause: p.cause}
		p.funcs[fn] = s
		if p.total++; p.cause.budget != nil {
			p.cause.budget.spent++
		}
		if outer := p.graph.Outer(fn); outer != nil {
			p.follow(outer)
		} else if !fn.IsInit() {
			p.bodies[callgraph.NameOf(fn)] = fn
		}
	}
	return s
}

// enlist makes fn wanted, with the functions around it, and returns the outermost.
func (p *Plan) enlist(fn *ir.Func) (declared *ir.Func) {
	s, outer := p.follow(fn), p.graph.Outer(fn)
	if !s.wanted && outer == nil {
		p.wanted = append(p.wanted, fn)
		if fn.Recv != nil {
			name, owner := callgraph.NameOf(fn).Base(), fn.Recv.Deref().Ref()
			p.methods[name], p.ofType[owner] = append(p.methods[name], fn), append(p.ofType[owner], fn)
		}
	}
	if s.wanted = true; outer != nil {
		return p.enlist(outer)
	}
	return fn
}

// want is enlist, and for a dependency's function also wants its callers. Such a function is never run by itself, only if the user's code leads to it.
func (p *Plan) want(fn *ir.Func) (declared *ir.Func) {
	if declared = p.enlist(fn); fn.At.Class == source.Dependency {
		p.widen(declared, value.NoParam)
	}
	return declared
}

// widen wants the callers of fn and, as far as they only pass a parameter of their own on as the given one, theirs.
func (p *Plan) widen(fn *ir.Func, param int) {
	s := p.follow(fn)
	if s.widened {
		return
	}
	if s.widened = true; fn.Literal {
		p.enlist(fn)
	}
	for _, use := range p.graph.Callers(fn) {
		p.want(use.In)
		if passed := passedOn(use, fn, param); passed != value.NoParam {
			p.widen(use.In, passed)
		}
	}
}

// passedOn returns the parameter of the caller that a call gives to fn as the given one, if any. A receiver can be found by its type instead.
func passedOn(use callgraph.Use, fn *ir.Func, param int) int {
	arg := use.Argument(fn, param)
	if arg == nil || param == 0 && fn.Recv != nil {
		return value.NoParam
	}
	i := slices.IndexFunc(use.In.Params, func(own *ir.Node) bool { return arg.Op == ir.Local && arg.Int == own.Int })
	if i == 0 && use.In.Recv != nil {
		return value.NoParam
	}
	return i
}

// IsSite reports whether a node is that of one of Sites.
func (p *Plan) IsSite(n *ir.Node) bool { return p.isSite[n] }

// Body returns a declared function if it is followed, and otherwise nil.
func (p *Plan) Body(name ir.Ref) *ir.Func { return p.bodies[name] }

// Follows reports whether fn, which may be a literal, has come up in any answer.
func (p *Plan) Follows(fn *ir.Func) bool { return p.funcs[fn] != nil }

// Changes reports whether fn may change a field that has been asked about.
func (p *Plan) Changes(fn *ir.Func) bool { return p.funcs[fn] != nil && p.funcs[fn].changes }

// Watches reports whether it has been asked what changes some field of a struct type.
func (p *Plan) Watches(t *ir.Type) bool { return p.watched[t.Ref()] }

// Wants reports whether fn must be run.
func (p *Plan) Wants(fn *ir.Func) bool { return p.funcs[fn] != nil && p.funcs[fn].wanted }

// Widened reports whether the callers of fn are run.
func (p *Plan) Widened(fn *ir.Func) bool { return p.funcs[fn] != nil && p.funcs[fn].widened }

// Uncalled reports whether fn is known to have no callers in the program.
func (p *Plan) Uncalled(fn *ir.Func) bool { return p.Widened(fn) && !p.graph.HasCallers(fn) }

// Roots returns the declared functions that must be run: the initializers in their order, and the others with
// the last wanted first, since those tend to make what the earlier ones use.
func (p *Plan) Roots() (inits, others []*ir.Func) {
	for _, fn := range slices.Backward(p.wanted) {
		switch {
		case fn.IsInit():
			inits = append(inits, fn)
		case fn.At.Class == source.Dependency && p.Widened(fn):
		case !p.isLeftToAnother(fn):
			others = append(others, fn)
		}
	}
	slices.SortFunc(inits, p.graph.InitOrder)
	return inits, others
}

// isLeftToAnother reports whether fn has no site, nothing in this program calls it, and another program of the run has it too.
func (p *Plan) isLeftToAnother(fn *ir.Func) bool {
	elsewhere := p.graph.Program.Elsewhere
	return elsewhere != nil && p.funcs[fn].budget != nil && elsewhere(fn.Pkg) && !p.graph.HasCallers(fn)
}

// MethodsNamed returns the wanted methods that have a name.
func (p *Plan) MethodsNamed(name string) []*ir.Func { return p.methods[name] }

// MethodsOf returns the wanted methods of a type, or of the type that it points to.
func (p *Plan) MethodsOf(t *ir.Type) []*ir.Func { return p.ofType[t.Deref().Ref()] }
