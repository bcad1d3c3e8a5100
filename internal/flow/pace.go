package flow

import (
	"reflect"
	"slices"
	"time"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/stdlib"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file notes what sets the pace of a loop: the items that it takes, the clock, and whatever else it waits for.

// pace is the machine's record of loops and queues.
type pace struct {
	loops   []*describe.Scope // the passes that have ended
	queues  map[any]*describe.Queue
	limited map[any]bool // by identity: the errgroups whose limit may be one
	slots   map[any]bool // by identity: the elements that stand for many
	group   any          // the identity of g in the last g.Go(f)
	workers value.Value  // the size of that g, if it is a pool
}

// ungrouped stands for the group of a goroutine that a plain function starts, which no limit applies to.
type ungrouped struct{}

// ownLoop returns the innermost scope if it is a loop of the running goroutine, and otherwise nil.
func (m *machine) ownLoop() *describe.Scope {
	if m.repeat.IsLoop() && m.repeat.Goroutine == m.goroutine {
		return m.repeat
	}
	return nil
}

// endPass closes the record of a scope.
func (m *machine) endPass(s *describe.Scope) {
	for _, look := range s.AtEnd {
		look()
	}
	if s.Ended = m.Heap.Now(); !s.IsLoop() {
		return
	}
	m.pace.loops = append(m.pace.loops, s)
	waitsAfter := s.At.Node.Op == ir.Loop && s.At.Node.Post() != nil && s.At.Node.Post().Op == ir.Receive
	s.Clocked = waitsAfter || s.Ticked.Passed() || s.Ticked.MayBePassed() && s.Source == describe.NoSource
	if n := s.At.Node; m.goroutine != nil && !s.Retry && (s.FromChannel || n.Op == ir.Loop && (n.Condition() == nil || s.Source != describe.NoSource)) {
		m.goroutine.Lasts = true
	}
}

// takeItem notes that the running loop has its next item.
func (m *machine) takeItem(from describe.Source) {
	if loop := m.ownLoop(); loop != nil && from != describe.NoSource {
		loop.Source = from
		m.Heap.Pass(&loop.Took)
	}
}

// pause notes that the running code waits for something that is not its next item.
func (m *machine) pause() {
	if m.frame.failing {
		return
	}
	if loop := m.ownLoop(); loop != nil {
		loop.Pauses = true
	} else if m.goroutine != nil {
		m.goroutine.Waited = true
	}
}

// noteUnseen notes a call that is not followed, in which the running code may wait or take a lock.
func (m *machine) noteUnseen(questions []value.Question) {
	switch loop := m.ownLoop(); {
	case m.frame.failing:
	case loop != nil:
		loop.Unseen = value.Also(loop.Unseen, questions...)
	case m.goroutine != nil:
		m.goroutine.Unseen = value.Also(m.goroutine.Unseen, questions...)
	}
}

// noteEntry notes a write to a map with elements of type t. A loop that keeps a set may let each key through only once at a time.
func (m *machine) noteEntry(t *ir.Type) {
	if loop := m.ownLoop(); loop != nil && isSignal(t) && !t.IsError() {
		loop.Marks = true
	}
}

// noteRange notes that a pass of a range loop goes through one alternative of its operand.
func (m *machine) noteRange(n *ir.Node, operand value.Value, list *value.Atom) {
	if loop := m.ownLoop(); loop != nil && loop.At.Node == n {
		loop.Over = operand
		if kind := n.Operand().Type.Kind; kind == reflect.Slice || kind == reflect.Func {
			m.takeItem(m.sourceOf(list))
		}
		if field := n.Operand(); field.Op == ir.Field {
			m.takeItem(m.sourceReadBy(ir.Ref{Pkg: field.Sym.Pkg, Name: callgraph.OwnerOf(field) + "." + field.Sym.Name}, 0))
		}
	}
}

// visitDelivered runs a function that a client calls for each message of a fetch, as the body of a loop. It
// declines one that assigns the variables around it, whose later passes would differ from the one that is run.
func (m *machine) visitDelivered(functions value.Value, at value.Origin) (ran bool) {
	if len(functions) != 1 || functions[0].Kind != value.Func {
		return false
	}
	c := functions[0].Closure
	if c.Body == nil || !m.matters(c) || m.graph.Captures(c.Body).Changes {
		return false
	}
	pass := func() {
		args := m.boundParameters(c, fromLibrary)
		s := &describe.Scope{At: at, Loop: true, Visits: true, Item: args[len(args)-1]}
		m.within(s, func() {
			m.takeItem(describe.Stream)
			s.Completes = true
			m.invoke(c, args, at, ir.Invalid)
		})
	}
	m.maybe(func() { m.twiceIfCarried(pass) })
	return true
}

// sourceOf returns the source of a list that a library has fetched, or that a loop has filled as it read.
func (m *machine) sourceOf(list *value.Atom) describe.Source {
	if fn := callgraph.Called(list.Origin.Node); list.Kind == value.Unknown && fn.Name != "" {
		return m.sourceReadBy(fn, known.Of(fn))
	}
	if i := slices.IndexFunc(list.Elems, func(e value.Elem) bool { return e.Many }); i >= 0 {
		if loop := m.loopAt(list.Elems[i].Cell.Born); loop != nil && loop.Queue == nil {
			return loop.Source
		}
	}
	return describe.NoSource
}

// loopAt returns the innermost pass that was under way at a time and has since ended, or nil.
func (m *machine) loopAt(when int) *describe.Scope {
	first, _ := slices.BinarySearchFunc(m.pace.loops, when, func(s *describe.Scope, when int) int { return s.Ended - when })
	for _, s := range m.pace.loops[first:] {
		if s.Born < when {
			return s
		}
	}
	return nil
}

// sourceReadBy returns the source that a function takes items from.
func (m *machine) sourceReadBy(name ir.Ref, traits known.Trait) describe.Source {
	if c := m.graph.Client(name.Pkg); traits.Has(known.Streams) || c != nil && slices.Contains(c.Polls, name.Name) {
		return describe.Stream
	}
	if traits.Has(known.Queries) {
		return describe.Rows
	}
	return describe.NoSource
}

// noteLibraryCall notes what a library's function does to the pace.
func (m *machine) noteLibraryCall(c stdlib.Call) {
	if (len(c.Args) == 0 || c.Traits.Has(known.Streams)) && !m.isOpenedInPass(c.Recv) { // a query with arguments is made for the item, and does not give it
		m.takeItem(m.sourceReadBy(c.Func, c.Traits))
	}
	switch loop := m.ownLoop(); {
	case c.Traits.Has(known.Limits):
		limit, ok := c.Args[0].Constant()
		if !ok || limit.Int == 1 {
			m.pace.limited[identity(value.Value{c.Recv})] = true
		}
	case c.Traits.Has(known.Spawns) && c.Recv.Atom == nil:
		m.pace.group, m.pace.workers = ungrouped{}, nil
	case c.Traits.Has(known.Spawns):
		m.pace.group, m.pace.workers = identity(value.Value{c.Recv}), nil
		if c.Traits.Has(known.Pools) {
			m.pace.workers = workersOf(c.Recv)
		}
	case c.Traits.Has(known.Locks) && loop != nil:
		loop.Locks++
	case c.Traits.Has(known.Marks) && loop != nil:
		loop.Marks = true
	case c.Traits.Has(known.Unlocks) && loop != nil:
		loop.Locks--
	case c.Traits.Has(known.Sleeps) && loop != nil && !m.frame.failing:
		if length, ok := c.Args[0].Constant(); !ok || length.Int >= int64(time.Second) {
			m.Heap.Pass(&loop.Ticked)
		}
	}
}

// workersOf returns the size of a pool or, if its making was not seen, the pool itself, whose questions lead there.
func workersOf(pool value.Alt) value.Value {
	if pool.CallName() != "" && known.Of(pool.Opaque.Call.Ref).Has(known.Pools) && len(pool.Opaque.Args) > 0 {
		return pool.Opaque.Args[0]
	}
	return value.Value{pool}
}

// isOpenedInPass reports whether a reader is made in the running pass of a loop, as by
// json.NewDecoder(item.Body). It then reads a part of the item, and not the next one.
func (m *machine) isOpenedInPass(reader value.Alt) bool {
	if reader.Atom == nil || m.repeat == nil {
		return false
	}
	b := m.buffers[identity(value.Value{reader})]
	return b != nil && b.Born > m.repeat.Born
}

// noteReceive notes what the running code waits for when it receives from a channel.
func (m *machine) noteReceive(channels value.Value, t *ir.Type, at value.Origin) {
	loop := m.ownLoop()
	isResult := m.noteReceipt(channels, at)
	isTick := t.Ref() == ir.Ref{Pkg: "time", Name: "Time"}
	if loop != nil && isTick && !m.frame.failing {
		m.Heap.Pass(&loop.Ticked)
	}
	switch {
	case loop == nil || loop.Took.MayBePassed() || isResult:
		m.pause()
	case isTick:
	case !isSignal(t):
		m.takeItem(describe.Stream)
		loop.FromChannel, loop.Queue = true, m.queue(channels)
	case selectOf(at) == nil: // otherwise it only looks whether to stop
		m.pause()
	}
}

// isSignal reports whether the values of a type say no more than that something has happened.
func isSignal(t *ir.Type) bool {
	return t.IsError() || t.Kind == reflect.Bool || t.Kind == reflect.Struct && t.Name == "" || t.Ref() == ir.Ref{Pkg: "os", Name: "Signal"}
}

// selectOf returns the select statement of which a send or a receive is one of several cases, or nil.
func selectOf(at value.Origin) (found *ir.Node) {
	isCase := func(c *ir.Node) bool {
		return ir.Contains(c.Condition(), func(n *ir.Node) bool { return n == at.Node })
	}
	ir.Walk(at.Frame.Func.Body, func(n *ir.Node) bool {
		if n.Op == ir.Select && len(n.Cases()) > 1 && slices.ContainsFunc(n.Cases(), isCase) {
			found = n
		}
		return found == nil && n.Op >= ir.Block
	})
	return found
}

// queue returns the record of the one channel that v is, or nil.
func (m *machine) queue(v value.Value) *describe.Queue {
	if v = definite(v); len(v) != 1 {
		return nil
	}
	a := v[0]
	if n := a.Origin.Node; a.Kind == value.Unknown && n != nil && n.Op == ir.Local && n.Type.Kind == reflect.Chan { // a parameter of the task
		if m.pace.queues[a.Opaque] == nil {
			m.pace.queues[a.Opaque] = &describe.Queue{}
		}
		return m.pace.queues[a.Opaque]
	}
	return m.pace.queues[a.Channel]
}

// noteSend notes who fills a queue. A loop that sends a token on a channel which may have
// room for only one, as in sem <- struct{}{}, is taken to wait its turn there.
func (m *machine) noteSend(channels, item value.Value, at value.Origin) {
	m.noteInput(channels, at)
	m.passOn(item)
	if q := m.queue(channels); q != nil {
		q.Feeders = append(q.Feeders, m.repeat)
	}
	if t := at.Node.Operand().Type.Elem; t != nil && (isSignal(t) || t.IsInteger()) && !t.IsError() && m.ownLoop() != nil &&
		!channels.All(func(a *value.Atom) bool { return a.Kind == value.Chan && a.Channel.Size > 1 }) {
		m.askOptionally(at, m.objectQuestions(channels)...)
		m.pause()
	}
}
