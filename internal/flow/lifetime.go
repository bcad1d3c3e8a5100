package flow

import (
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/stdlib"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file follows how long things live: producers within loops and handlers, and contexts until they are cancelled.

// eachProducer calls visit for the producers that v holds.
func (m *machine) eachProducer(v value.Value, visit func(*describe.Producer)) {
	value.Reach(v, func(a *value.Atom, _ string, depth int) bool {
		if p := m.records[producerIn(a)]; p != nil {
			visit(p)
		}
		return depth < maxReach
	})
}

// noteKeptForGood notes that the producers in v have been put somewhere that outlives every scope.
func (m *machine) noteKeptForGood(v value.Value) {
	if made := m.seen.Producers; len(made) > 0 && made[len(made)-1].Born > m.task.Root().Born {
		m.eachProducer(v, func(p *describe.Producer) { p.KeptSince = 0 })
	}
}

// noteKept notes the producers, made since a time, that have been stored in something older.
func (m *machine) noteKept(since int, mark value.Mark) {
	m.Heap.Changed(mark, func(cell *value.Cell) {
		m.eachProducer(cell.Value(), func(p *describe.Producer) {
			if p.Born > since {
				p.KeptSince = min(p.KeptSince, cell.Born)
			}
		})
	})
}

// OnCancel implements client.Host.
func (m *machine) OnCancel(ctx value.Value, drop func(cancel value.Origin)) {
	task, waits := m.task, m.task.Waits
	unseen := stdlib.OnCancel(ctx, func(cancel value.Origin) {
		if m.task == task && task.Waits == waits {
			drop(cancel)
		}
	})
	if task.Parent == nil { // otherwise the callers are in another goroutine
		m.askOptionally(m.site, unseen.Questions()...)
	}
}

// OnRequestEnd implements client.Host.
func (m *machine) OnRequestEnd(ctx value.Value, drop func(taken value.Origin)) {
	handler := m.repeat
	for handler != nil && handler.Handler == "" {
		handler = handler.Parent
	}
	taken := stdlib.RequestOf(ctx)
	if taken.Node == nil || handler == nil || handler.Goroutine != m.goroutine {
		return
	}
	m.askOptionally(m.site, callersOf(handler.At.Frame.Func)) // it may be a helper, whose caller waits
	task, waits := m.task, m.task.Waits
	handler.AtEnd = append(handler.AtEnd, func() {
		if m.task == task && task.Waits == waits {
			drop(taken)
		}
	})
}
