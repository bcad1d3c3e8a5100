package flow

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file follows a shared slice that is used as a queue: one task appends to it, and a loop in another takes what has gathered.

// watcher is a loop that reads such a slice.
type watcher struct {
	loop  *describe.Scope
	task  *order.Task
	fedBy map[any]bool // by the ID of the task
}

// watch notes that the loop under way, if there is one, reads a slice that other code changes.
func (m *machine) watch(cell *value.Cell) {
	loop := m.rerunnable()
	if loop != nil && !slices.ContainsFunc(m.watchers[cell], func(w watcher) bool { return w.loop.At.Node == loop.At.Node }) {
		m.watchers[cell] = append(m.watchers[cell], watcher{loop, m.task, map[any]bool{loop.At.Node: true}})
	}
}

// rerunWatchers runs the loops that have read a cell again, once for each task that puts elements there.
func (m *machine) rerunWatchers(cell *value.Cell, v value.Value) {
	for _, w := range m.watchers[cell] {
		if id := m.task.Root().ID; w.task != m.task && !w.fedBy[id] && v.Any(func(a *value.Atom) bool { return len(a.Elems) > 0 }) {
			w.fedBy[id] = true
			m.schedule.Add(nil, order.Certain, func() bool { w.loop.Again(); return true })
		}
	}
}

// rerunnable returns the innermost loop under way that can be run again later, or nil.
func (m *machine) rerunnable() *describe.Scope {
	loop := m.repeat
	for loop != nil && loop.Again == nil {
		loop = loop.Parent
	}
	return loop
}
