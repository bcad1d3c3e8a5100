package describe

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file finds the goroutines that send the items of one sequence side by side.

func (s *Send) fanout() *model.Fanout {
	g, loop := s.racer()
	if g == nil {
		return nil
	}
	fanout := &model.Fanout{At: g.start().Entry().Position(), Loop: loop.At.Entry().Position(), Pool: g.Lasts || g.Workers != nil, Stored: loop.stored()}
	// A function that was not followed may make the key up.
	if !slices.ContainsFunc(s.Key.OwnQuestions(), func(q value.Question) bool { return q.About == value.Body }) {
		fanout.KeyFrom = members(s.Key)
	}
	return fanout
}

// start returns where g is started or, if a helper does that for the function which it is given, the helper's call.
func (g *Goroutine) start() value.Origin {
	at := g.At
	for at.Frame != g.Scope.At.Frame && at.Frame.Call.Node != nil && !g.Lasts && slices.ContainsFunc(at.Frame.Func.Type.Params, isTask) {
		at = at.Frame.Call
	}
	return at
}

// isTask reports whether t is a function that takes nothing, as in spawn(func() { send(item) }).
func isTask(t *ir.Type) bool { return t.Kind == reflect.Func && len(t.Params) == 0 }

// TurnQuestions would tell whether a helper makes the goroutines that seem to race for s take turns.
func (s *Send) TurnQuestions() []value.Question {
	if _, loop := s.racer(); loop != nil {
		return slices.Concat(loop.Unseen, s.Unseen)
	}
	return nil
}

// racer returns the goroutine that makes s side by side with others from the same go statement, and the loop that takes their items.
// It is either started for each item, or one of a pool that reads one channel. Both results are nil if there is no such race.
func (s *Send) racer() (*Goroutine, *Scope) {
	for g := s.Goroutine; g != nil && !s.Waited; g = g.Parent {
		if !g.Certain || !g.Scope.IsLoop() || g.Scope.Goroutine != g.Parent || g.Scope.Recurring() != g.Scope || g.isFrameworks() ||
			g.Workers != nil && !isSeveral(g.Workers) {
			continue
		}
		loop, pool := g.Scope, g.Lasts
		if pool {
			loop = s.sharedLoop(g)
		}
		if loop != nil && loop.inOrder() && !loop.Pauses && !s.drains(loop) && (pool && isSeveral(g.Count) || !pool && g.PerItem) {
			return g, loop
		}
	}
	return nil, nil
}

// isFrameworks reports whether another module both takes the items and starts g. Whether its items can overlap is
// settled by its own protocol: Watermill's router starts a goroutine for each, but gets the next only after an acknowledgement.
func (g *Goroutine) isFrameworks() bool {
	return !g.Lasts && g.Scope.At.Position().Class == source.Dependency
}

// drains reports whether an item of outer is a sequence in itself, such as a connection or a mailbox, which a loop around s reads.
func (s *Send) drains(outer *Scope) bool {
	for loop := s.Scope.Recurring(); loop != nil && loop != outer; loop = loop.Parent.Recurring() {
		if loop.IsLoop() && (loop.FromChannel || loop.At.Node.Op == ir.Loop) {
			return true
		}
	}
	return false
}

// sharedLoop returns the outermost loop around s in which g reads a queue that is older than the loop which starts g, or nil.
func (s *Send) sharedLoop(g *Goroutine) (shared *Scope) {
	for loop := s.Scope; loop != nil && loop != g.Scope; loop = loop.Parent {
		if q := loop.Queue; q != nil && loop.Goroutine == g && g.Scope.Parent.Within(q.Made) {
			shared = loop
		}
	}
	return shared
}

// FanoutQuestions would tell how many there are of g, and where their items come from.
func (s *Send) FanoutQuestions(g *Goroutine) (questions []value.Question) {
	loop := g.Scope
	if g.Lasts {
		if loop = s.sharedLoop(g); loop == nil {
			return nil
		}
		questions = g.Count.Questions()
	}
	questions = value.Also(questions, g.Workers.Questions()...)
	for _, list := range loop.lists() {
		questions = value.Also(questions, list.Over.OwnQuestions()...)
	}
	return questions
}

// inOrder reports whether a loop's items form a sequence. A queue that only shares out a list does not make them one.
func (s *Scope) inOrder() bool {
	return s.Source != NoSource && len(s.lists()) == 0
}

// lists returns the loops without a source that are s or that fill its queue.
func (s *Scope) lists() (lists []*Scope) {
	for _, loop := range s.upstream() {
		if loop.IsLoop() && loop.Source == NoSource {
			lists = append(lists, loop)
		}
	}
	return lists
}

func (s *Scope) stored() bool {
	return slices.ContainsFunc(s.upstream(), func(loop *Scope) bool { return loop != nil && loop.Source == Rows })
}

// upstream returns s and the scopes that fill its queue.
func (s *Scope) upstream() []*Scope {
	scopes := []*Scope{s}
	if s.Queue != nil {
		for _, feeder := range s.Queue.Feeders {
			scopes = append(scopes, feeder.Recurring())
		}
	}
	return scopes
}

// isSeveral reports whether a number is above one on the default path, taking it that the number of processors is.
func isSeveral(count value.Value) bool {
	return count.Usual(value.Implied).All(func(a *value.Atom) bool {
		return a.Kind == value.Const && a.Int > 1 || a.CallName() != "" && a.Opaque.Call.Pkg == "runtime"
	})
}

// isMadeFromNothing reports whether a value comes from a function that is given nothing, and so owes nothing to an item.
func isMadeFromNothing(o value.Origin) bool {
	return o.Frame != nil && o.Frame.Call.Node != nil && len(o.Frame.Func.Params)+len(o.Frame.Func.Free) == 0 && slices.ContainsFunc(o.Frame.Func.Type.Results, value.IsText) ||
		o.Frame != nil && isMadeFromNothing(o.Frame.Call)
}

// members returns the fields, getters and variables that the run-time parts of a key are first read from.
func members(key value.Value) (out []model.Member) {
	for _, a := range key {
		for _, part := range a.Sources().Where(func(part value.Alt) bool { return part.Kind == value.Unknown && !isMadeFromNothing(part.Origin) }) {
			var first *ir.Node
			if all := reads(part); len(all) > 0 {
				first = all[len(all)-1].Node
			}
			if n := part.Origin.Node; (first == nil || first.Op != ir.Field) && n != nil && n.Op == ir.Call && n.Callee().Op == ir.Dynamic {
				first = n.Callee()
			}
			switch {
			case first == nil:
			case first.Op == ir.Field || first.Op == ir.Dynamic:
				out = append(out, model.Member{Owner: first.Operand().Type.Deref().Name, Name: first.Sym.Base()})
			default:
				out = append(out, model.Member{Name: first.Sym.Name})
			}
		}
	}
	return out
}
