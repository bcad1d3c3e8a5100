package demand

import (
	"go/token"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// The budgets, in functions. A question that comes up once its budget is spent is refused, and its answer stays unknown.
const (
	maxPerSite    = 3000
	maxHelpers    = 80 // of those, the ones that are only followed to see what they return or change
	maxPerProgram = 30_000
)

// Some answers only sharpen what is known: an unknown key is a real one, and a guess is judged under all its
// candidates. Going without them leaves nothing unresolved, so beyond the first step they get little.
const (
	maxOptional      = 20
	maxOptionalSteps = 4
)

// budget is what has been spent on one site.
type budget struct{ spent, helpers, optional int }

// cause is why a function is in the plan.
type cause struct {
	budget *budget // of the site that brought it in; nil if it has a site of its own
	steps  int     // the optional questions on the way from there
}

type inquiry struct {
	value.Question
	cause
	optional bool
}

// canonical leaves out what makes no difference to the answer.
func canonical(q value.Question) value.Question {
	q.Optional, q.Param = false, 0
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

// IsUnwritten reports whether no code changes a field. It only looks where the search is
// cheap, for a client's field or an unexported one, and returns false for any other.
func (p *Plan) IsUnwritten(field ir.Ref, owner string) bool {
	q := value.Question{About: value.Writers, Name: field, Owner: owner}
	unwritten, ok := p.unwritten[q]
	if !ok {
		unwritten = (!token.IsExported(field.Name) || p.graph.Client(field.Pkg) != nil) && len(p.graph.Writers(field, owner)) == 0
		p.unwritten[q] = unwritten
	}
	return unwritten
}

// IsChangedByValues reports whether the answer to a question about Changes leads to functions that are used as values.
func (p *Plan) IsChangedByValues(q value.Question) bool { return p.byValues[q] }

// Ask notes a question that has come up at a node, while root was being run. It returns false if that needs an answer, and will get none.
func (p *Plan) Ask(q value.Question, at *ir.Node, root *ir.Func) bool {
	key := canonical(q)
	if i := p.isAsked[key]; i > 0 {
		p.asked[i-1].optional = p.asked[i-1].optional && q.Optional
		return true
	}
	if p.Answered(q) {
		return true
	}
	c := p.causeOf(at, root)
	b := c.budget
	q.Optional = q.Optional || c.steps > 0 && !p.isSite[at] && q.About != value.Bound // it only serves an optional answer
	if q.About == value.Bound || b.spent >= maxPerSite || p.total >= maxPerProgram || q.About == value.Body && b.helpers >= maxHelpers {
		return q.Optional
	}
	if q.Optional {
		if q.About != value.Body && q.About != value.Builders {
			c.steps++
		}
		if p.frugal || p.declined[key] || c.steps > maxOptionalSteps || b.optional >= maxOptional && (c.steps > 1 || q.About == value.Body) {
			return true
		}
	}
	if q.About == value.Body {
		b.helpers++
	}
	p.asked = append(p.asked, inquiry{q, c, q.Optional})
	p.isAsked[key] = len(p.asked)
	return true
}

// AskIfUncalled asks for the callers of those of the functions that have none, which adds nothing to the plan but the knowledge.
func (p *Plan) AskIfUncalled(funcs []*ir.Func) {
	if len(p.asked) > 0 { // other answers may still give them callers
		return
	}
	funcs = slices.DeleteFunc(funcs, func(fn *ir.Func) bool { return p.Widened(fn) || fn.IsInit() || p.graph.IsMain(fn) })
	for _, fn := range funcs {
		if !p.graph.HasCallers(fn) {
			p.Ask(value.Question{About: value.Callers, Func: fn, Param: value.NoParam}, fn.Body, nil)
		}
	}
}

// causeOf returns who pays for a question: the site that brought root into the plan, or else the node at which it has come up.
func (p *Plan) causeOf(at *ir.Node, root *ir.Func) (c cause) {
	if s := p.funcs[root]; s != nil {
		c = s.cause
	}
	if c.budget == nil {
		if p.budgets[at] == nil {
			p.budgets[at] = &budget{}
		}
		c.budget = p.budgets[at]
	}
	return c
}

// affords charges for an optional answer, and reports whether there was enough left for it.
func (p *Plan) affords(q inquiry) bool {
	if !q.optional {
		return true
	}
	cost := 1
	if q.About == value.Callers && q.steps > 1 {
		cost = len(p.graph.Callers(q.Func))
	}
	if q.steps > 1 && q.budget.optional+cost > maxOptional {
		p.declined[canonical(q.Question)] = true
		return false
	}
	q.budget.optional += cost
	return true
}

// BeFrugal refuses all further questions that are optional.
func (p *Plan) BeFrugal() { p.frugal = true }

// Close refuses all further questions, and those that are waiting. It reports whether there were any.
func (p *Plan) Close() bool {
	waiting := len(p.asked) > 0
	p.total = maxPerProgram // as if the budget were spent
	p.asked, p.isAsked = nil, map[value.Question]int{}
	return waiting
}

// Size returns the number of functions that are followed.
func (p *Plan) Size() int { return len(p.funcs) }
