package demand

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// The budgets, in functions. A question that comes up once its budget is spent is refused, and its answer stays unknown.
const (
	maxPerSite    = 3000
	maxPerProgram = 30_000
)

type budget struct{ spent int }

type inquiry struct {
	value.Question
	budget *budget
}

// canonical leaves out what makes no difference to the answer.
func canonical(q value.Question) value.Question {
	q.Indirect, q.Param = false, 0
	return q
}

// Answered reports whether the plan already takes in all that q asks for.
func (p *Plan) Answered(q value.Question) bool {
	switch q.About {
	case value.Callers:
		return p.Widened(q.Func)
	case value.Body:
		_, looked := p.bodies[q.Name]
		return looked
	case value.Changes:
		if p.answered[value.Question{About: value.Writers, Name: q.Name, Owner: q.Owner}] {
			return true
		}
	}
	return p.answered[canonical(q)]
}

// Ask notes a question that has come up at a node, while root was being run. It returns false if that will never be answered.
func (p *Plan) Ask(q value.Question, at *ir.Node, root *ir.Func) bool {
	key := canonical(q)
	if p.Answered(q) || p.isAsked[key] {
		return true
	}
	var b *budget
	if s := p.funcs[root]; s != nil {
		b = s.budget
	}
	if b == nil {
		if b = p.budgets[at]; b == nil {
			b = &budget{}
			p.budgets[at] = b
		}
	}
	if q.About == value.Bound || b.spent >= maxPerSite || p.total >= maxPerProgram {
		return false
	}
	p.isAsked[key], p.asked = true, append(p.asked, inquiry{q, b})
	return true
}

// Close refuses all further questions.
func (p *Plan) Close() { p.total = maxPerProgram }

// Widen answers the questions that have been asked, and reports whether there were any.
func (p *Plan) Widen() bool {
	// An object that can be found by its type may make its callers needless, so they wait.
	asked := slices.DeleteFunc(p.asked, func(q inquiry) bool {
		return q.About == value.Callers && q.Param != value.NoParam &&
			p.isAsked[value.Question{About: value.Builders, Name: q.Func.Params[q.Param].Type.Deref().Ref()}]
	})
	p.asked, p.isAsked = nil, map[value.Question]bool{}
	p.prepare(asked)
	for _, q := range asked {
		p.payer, p.answered[canonical(q.Question)] = q.budget, true
		p.answer(q.Question)
	}
	return len(asked) > 0
}

func (p *Plan) prepare(asked []inquiry) {
	var funcs []ir.Ref
	var searches []ir.Search
	for _, q := range asked {
		switch {
		case q.About == value.Body:
			funcs = append(funcs, q.Name)
		case q.About == value.Callers && !q.Func.Literal:
			searches = append(searches, callgraph.SearchForCallers(q.Func))
		case q.About != value.Senders && p.graph.Followable(q.Name.Pkg):
			searches = append(searches, ir.Search{Name: q.Name.Name, From: q.Name.Pkg})
			if q.Owner != "" && q.About != value.Readers {
				searches = append(searches, ir.Search{Name: q.Owner, From: q.Name.Pkg})
			}
		}
	}
	p.graph.Program.Prepare(funcs, searches)
}

func (p *Plan) answer(q value.Question) {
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
		seen := map[*ir.Func]bool{}
		for _, use := range p.graph.Writers(q.Name, q.Owner) {
			p.followBack(use.In, use.Node, seen)
		}
	}
}

func (p *Plan) wantAll(uses []callgraph.Use) {
	for _, use := range uses {
		p.want(use.In)
	}
}

// wantInOrder wants fn, whose place among the things that the program does matters, and its callers
// for as long as there is but one. That tells start-up code from code that may or may not have run.
func (p *Plan) wantInOrder(fn *ir.Func) {
	for fn = p.want(fn); !p.Widened(fn); {
		callers := p.graph.Callers(fn)
		if len(callers) > 1 {
			return
		}
		if p.widen(fn, value.NoParam); len(callers) == 1 && callers[0].Call != nil && callers[0].Node.Op != ir.Dynamic {
			fn = p.want(callers[0].In)
		}
	}
}

// followBack follows fn, in which a node may change what it was given, and then the callers that hand on what they were given.
func (p *Plan) followBack(fn *ir.Func, n *ir.Node, seen map[*ir.Func]bool) {
	p.follow(fn).changes = true
	for fn.Literal {
		fn, n = p.graph.Outer(fn), nil
	}
	if seen[fn] || n != nil && !handsOn(fn, n) || p.payer.spent >= maxPerSite {
		return
	}
	seen[fn] = true
	for _, use := range p.graph.Callers(fn) {
		if use.Call == nil || handsOn(use.In, use.Call) {
			p.followBack(use.In, use.Call, seen)
		}
	}
}

// handsOn reports whether a node of fn uses a reference that fn did not make itself.
func handsOn(fn *ir.Func, n *ir.Node) (found bool) {
	ir.Walk(n, func(n *ir.Node) bool {
		t := n.Type
		isReference := t.Kind == reflect.Pointer || t.Kind == reflect.Slice || t.Kind == reflect.Map || t.Kind == reflect.Struct || t.Kind == reflect.Interface && t.Pkg != "context"
		found = found || isReference && (n.Op == ir.Global || n.Op == ir.Local && len(fn.Params)+len(fn.Free) > 0)
		return !found
	})
	return found
}
