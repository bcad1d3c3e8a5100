package flow

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file ends a call.

// leave runs a return statement. A return after an error is noted but not merged
// with the others: what callers go on to use is what a function makes when it succeeds.
func (m *machine) leave(n *ir.Node) {
	f, returned := m.frame, n.Returned()
	if len(returned) == 0 {
		returned = f.Func.Results
	}
	results := m.values(returned, len(f.Func.Results), n)
	if m.dead {
		return
	}
	for i, v := range results {
		if f.decided != nil && v.All(calc.IsNil) && v[0].Origin.Frame == f.Frame {
			results[i] = because(v, f.decided)
		}
		results[i] = calc.Assigned(results[i], f.Func.Results[i].Type)
	}
	if f.failing || m.fails(n, results) {
		m.noteFailure(results)
		return
	}
	for i, result := range f.Func.Results {
		if cell := f.cells[result.Int]; cell != nil && !cell.Private { // a deferred function may change it
			m.Store(cell, results[i])
		}
	}
	m.arrive(f.exit, results)
}

// fails reports whether a return statement gives an error. By convention, one that is not plainly nil does if the other results are zero.
func (m *machine) fails(n *ir.Node, results []value.Value) bool {
	fn, last := m.frame.Func, len(results)-1
	if last < 0 || !fn.Results[last].Type.IsError() {
		return false
	}
	err := results[last]
	if !slices.ContainsFunc(err, func(a value.Alt) bool {
		answer, ok := calc.Decided(m.IsEmpty(value.Alt{Atom: a.Atom}, a.Origin))
		return !ok || answer == 1
	}) {
		return true
	}
	if len(n.Returned()) != len(results) || err.Any(calc.IsNil) {
		return false
	}
	return last > 0 && !slices.ContainsFunc(n.Returned()[:last], func(result *ir.Node) bool {
		return !result.IsZeroLiteral() && !(result.Op == ir.Composite && len(result.Elements()) == 0)
	})
}

// failure is what is kept of a path that ends in an error: what it returns, and what its last branch changes.
type failure struct {
	results []value.Value
	cells   []*value.Cell
	values  []value.Value
}

func (m *machine) noteFailure(results []value.Value) {
	f, failed := m.frame, failure{results: results}
	m.Heap.Changed(f.branched, func(cell *value.Cell) {
		if (!cell.Private || cell.Born < f.Born) && !slices.Contains(failed.cells, cell) {
			failed.cells, failed.values = append(failed.cells, cell), append(failed.values, cell.Value())
		}
	})
	f.failures, m.dead = append(f.failures, failed), true
}

// keepForFailures is called before a cell is assigned. If it holds a text, the
// paths that have already returned an error keep the old one, which orFailed gives back to them.
func (f *frame) keepForFailures(cell *value.Cell) {
	if old := cell.Value(); len(f.failures) > 0 && value.IsText(cell.Type) && !old.All((*value.Atom).IsZero) {
		if last := &f.failures[len(f.failures)-1]; !slices.Contains(last.cells, cell) {
			last.cells, last.values = append(last.cells, cell), append(last.values, old)
		}
	}
}

// runDeferredOnFailure runs the calls that a branch has deferred after an error. That path never gets to finish.
func (m *machine) runDeferredOnFailure() {
	calls, dead := m.frame.onFailure, m.dead
	m.frame.onFailure = nil
	for _, call := range slices.Backward(calls) {
		m.dead = false
		call()
	}
	m.dead = dead
}

// orFailed gives a call that may have failed an unknown error. A caller that goes
// on where that is not nil sees what the failed paths assigned, and the texts that they returned.
func (m *machine) orFailed(f *frame, results []value.Value, at value.Origin) []value.Value {
	last := len(results) - 1
	err := m.Heap.Unknown(f.Func.Results[last].Type, at)
	succeeded := m.Heap.Ask(err, "empty", true, value.Success)
	either := func(failed, v value.Value) value.Value {
		earlier := v.Where(func(a value.Alt) bool { return slices.Contains(a.When, value.Literal{Choice: succeeded}) })
		return m.Heap.Join(value.Either(succeeded, slices.Concat(failed, earlier), v))
	}
	results = append(results[:last:last], value.Of(err))
	for _, failed := range f.failures {
		for i, cell := range failed.cells {
			m.Store(cell, either(failed.values[i], cell.Value()))
		}
		for i, v := range failed.results[:last] {
			if value.IsText(f.Func.Results[i].Type) && !v.All((*value.Atom).IsZero) {
				results[i] = either(v, results[i])
			}
		}
	}
	if cell := f.cells[f.Func.Results[last].Int]; cell != nil && !cell.Private { // a deferred function looks at it
		m.Heap.Store(cell, results[last])
	}
	return results
}

// finish merges the ways out of f and runs its deferred calls.
func (m *machine) finish(f *frame, at value.Origin) []value.Value {
	results, last := m.land(f.exit), len(f.Func.Results)-1
	if m.dead && len(f.failures) > 0 { // it only fails here
		results, m.dead = nil, false
		if last == 0 && f.Func.Results[0].Type.IsError() {
			results = f.failures[len(f.failures)-1].results
		}
		m.Heap.Forget(f.exit.mark)
	} else if len(f.failures) > 0 && last >= 0 && last < len(results) && f.Func.Results[last].Type.IsError() {
		results = m.orFailed(f, results, at)
	}
	dead := m.dead
	f.failing = false
	for _, call := range slices.Backward(f.defers) {
		if m.dead = false; m.graph.IsMain(f.Func) { // the other tasks run before it, although they are followed afterwards
			m.maybe(call)
		} else {
			call()
		}
	}
	for i, result := range f.Func.Results {
		if cell := f.cells[result.Int]; cell != nil && !cell.Private && i < len(results) && !result.Type.IsError() {
			results[i] = cell.Value()
		}
	}
	m.dead = dead
	return results
}
