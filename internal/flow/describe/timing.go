package describe

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Goroutine is code that may run apart from what starts it.
type Goroutine struct {
	Parent  *Goroutine
	At      value.Origin
	Scope   *Scope           // in which it is started
	Certain bool             // it is known to run side by side with others from the same place
	PerItem bool             // its scope has taken an item by then
	Count   value.Value      // the bound of that scope, if it is a loop that counts
	Lasts   bool             // it has a loop of its own that waits for more to do
	Waited  bool             // it has blocked so far, other than for an item
	Unseen  []value.Question // what the functions do that it has called, and that were not followed
}

// Source is where a loop has its items from.
type Source uint8

// The sources. The order of all but the first means something.
const (
	NoSource Source = iota
	Stream          // a channel, a consumer or a connection
	Rows            // the result of a query
)

// Course is what happens in a pass through a scope.
type Course struct {
	Goroutine   *Goroutine // in which it runs
	Ended       int
	Completes   bool        // a path reaches the end of the loop's body
	Over        value.Value // what a range loop goes through
	Source      Source
	FromChannel bool
	Queue       *Queue // the one channel that it takes items from, if that is known

	Took, Ticked value.Milestone // it has an item; it has waited for the clock
	Pauses       bool            // it waits for something else, perhaps the last item's result
	Clocked      bool            // the clock says when it goes round, and not its items

	Locks  int              // the mutexes that it holds
	Marks  bool             // it adds to a set, as of the keys that are done or under way
	Unseen []value.Question // what the functions do that it calls, and that were not followed

	Began value.Mark
	AtEnd []func() // what is to be looked at when the pass is over
}

// Queue is a channel that carries work.
type Queue struct {
	Made    *Scope
	Feeders []*Scope // those that send on it; nil stands for code outside any
}

// Circumstances is the state of the goroutine that makes a send.
type Circumstances struct {
	Goroutine *Goroutine
	Waited    bool             // the goroutine has blocked before, perhaps for its turn
	Unseen    []value.Question // those of the goroutine so far
	Tick      *Scope           // the innermost loop that has waited for the clock
	// GoesRound holds the loops that go on to another pass after a send of one message.
	GoesRound map[*Scope]bool
	Loan      *Loan // nil unless the message points into a buffer
}

// Loan is what becomes of the buffers that a message points into.
type Loan struct{ Overwrite *model.Overwrite }

// Within reports whether s is outer or lies inside it. Every scope lies inside nil.
func (s *Scope) Within(outer *Scope) bool {
	for s != nil && s != outer {
		s = s.Parent
	}
	return s == outer
}

// IsLoop reports whether s is the body of a for statement.
func (s *Scope) IsLoop() bool {
	return s != nil && !s.Batch && s.At.Node != nil && (s.At.Node.Op == ir.Loop || s.At.Node.Op == ir.Range)
}

// Recurring returns the innermost scope that runs again after a success.
func (s *Scope) Recurring() *Scope {
	for s != nil && (s.Retry || s.Batch || s.IsLoop() && !s.Completes) {
		s = s.Parent
	}
	return s
}

// addTiming fills in what t lacks. The model has one send for several ways to reach it.
func (s *Send) addTiming(t *model.Timing) {
	t.OneByOne, t.Fanout = cmp.Or(t.OneByOne, s.OneByOne()), cmp.Or(t.Fanout, s.fanout())
	if s.Loan != nil {
		t.Overwrite = cmp.Or(t.Overwrite, s.Loan.Overwrite)
	}
}

// Recurrence returns the innermost scope that makes s again after it has succeeded, or nil.
func (s *Send) Recurrence() *Scope {
	scope := s.Scope.Recurring()
	for scope.IsLoop() && (!s.GoesRound[scope] || scope.IsBare() && weighsErrors(scope.At.Node)) {
		scope = scope.Parent.Recurring()
	}
	return scope
}

// IsBare reports whether s is a loop with no list or source to go through.
func (s *Scope) IsBare() bool {
	return s.IsLoop() && s.Source == NoSource && (s.At.Node.Op == ir.Loop || s.At.Node.Operand().Type.IsInteger())
}

// weighsErrors reports whether a loop goes on while there is an error, or turns one into a boolean
// other than by testing it for nil on the spot, as one that retries does.
func weighsErrors(loop *ir.Node) (found bool) {
	ofError := func(n *ir.Node) bool {
		return n.Type.Kind == reflect.Bool && slices.ContainsFunc(n.Kids, func(kid *ir.Node) bool { return kid != nil && kid.Type.IsError() })
	}
	if loop.Op == ir.Loop && ir.Contains(loop.Condition(), func(n *ir.Node) bool { return n.Token == token.NEQ && ofError(n) }) {
		return true
	}
	ir.Walk(loop, func(n *ir.Node) bool {
		found = found || n.Op == ir.Call && ofError(n) || n.Op == ir.Assign && slices.ContainsFunc(n.Values(), ofError)
		return !found
	})
	return found
}

// OneByOne returns the loop or handler that waits for s alone, or nil.
func (s *Send) OneByOne() *model.Repeat {
	if !s.Alone {
		return nil
	}
	scope := s.Recurrence()
	if scope == nil || scope.Callback || scope.Forwards || scope.Goroutine != s.Goroutine || scope.Clocked || scope == s.Tick {
		return nil
	}
	return &model.Repeat{At: scope.At.Entry().Position(), Handler: scope.Handler}
}

func (s *Send) fanout() *model.Fanout {
	g, loop := s.racer()
	if g == nil {
		return nil
	}
	fanout := &model.Fanout{At: g.At.Entry().Position(), Loop: loop.At.Entry().Position(), Pool: g.Lasts, Stored: loop.stored()}
	// A function that was not followed may make the key up.
	if !slices.ContainsFunc(s.Key.OwnQuestions(), func(q value.Question) bool { return q.About == value.Body }) {
		fanout.KeyFrom = members(s.Key)
	}
	return fanout
}

// TurnQuestions would tell whether a helper makes the goroutines that seem to race for s take turns.
func (s *Send) TurnQuestions() []value.Question {
	if _, loop := s.racer(); loop != nil {
		return slices.Concat(loop.Unseen, s.Unseen)
	}
	return nil
}

// racer returns the goroutine that makes s side by side with its like, and the loop that takes their items.
func (s *Send) racer() (*Goroutine, *Scope) {
	for g := s.Goroutine; g != nil && !s.Waited; g = g.Parent {
		if !g.Certain || !g.Scope.IsLoop() || g.Scope.Goroutine != g.Parent || g.Scope.Recurring() != g.Scope || g.isFrameworks() {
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
