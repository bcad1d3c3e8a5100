package describe

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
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
	Workers value.Value      // the size of the library's pool that runs it, if one does
	Lasts   bool             // it has a loop of its own that waits for more to do
	Waited  bool             // it has blocked so far, other than for an item
	Unseen  []value.Question // what the functions do that it has called, and that were not followed
}

// Source is where a loop has its items from.
type Source uint8

// The sources. Items from any but NoSource come in an order that may matter.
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

// IsLoop reports whether s is the body of a for statement, or stands for one.
func (s *Scope) IsLoop() bool {
	return s != nil && !s.Batch && s.At.Node != nil && (s.At.Node.Op == ir.Loop || s.At.Node.Op == ir.Range || s.Visits)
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

// weighsErrors reports whether a loop looks like a retry: its condition has err != nil,
// or it makes a boolean of an error, as in isTemporary(err) or done = err == nil.
func weighsErrors(loop *ir.Node) bool {
	ofError := func(n *ir.Node) bool {
		return n.Type.Kind == reflect.Bool && slices.ContainsFunc(n.Kids, func(kid *ir.Node) bool { return kid != nil && kid.Type.IsError() })
	}
	if loop.Op == ir.Loop && ir.Contains(loop.Condition(), func(n *ir.Node) bool { return n.Token == token.NEQ && ofError(n) }) {
		return true
	}
	return ir.Contains(loop, func(n *ir.Node) bool {
		return n.Op == ir.Call && ofError(n) || n.Op == ir.Assign && slices.ContainsFunc(n.Values(), ofError)
	})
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
