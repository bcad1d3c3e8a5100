package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file follows which buffer a slice of bytes points into, and what is written there.

// identity returns what tells the one object that v is or points to from any other, or nil.
func identity(v value.Value) any {
	switch v = definite(v); {
	case len(v) != 1:
		return nil
	case v[0].Kind == value.Pointer:
		return v[0].Cell
	case v[0].Kind == value.Unknown:
		return v[0].Opaque
	}
	return nil
}

// buffer returns the buffer that v is or points to. One whose making was not seen is taken to be new.
func (m *machine) buffer(v value.Value, raw bool) *value.Buffer {
	id := identity(v)
	if m.isSlot(id) {
		id = nil
	}
	b := m.buffers[id]
	if b == nil {
		b = &value.Buffer{Born: m.Heap.Now(), Raw: raw}
		if cell, ok := id.(*value.Cell); ok && (cell.Owner == nil || !cell.Owner.Lost) {
			b.Born = cell.Born
		}
		if id != nil {
			m.buffers[id] = b
		}
	}
	return b
}

// noteSlot notes an element that is chosen at run time. It stands for many, and so does a buffer in it.
func (m *machine) noteSlot(cell *value.Cell) {
	m.pace.slots[cell] = true
	for _, a := range cell.Value() {
		if a.Kind == value.Struct {
			m.pace.slots[a.Object] = true
		} else if id := identity(value.Value{a}); id != nil {
			m.pace.slots[id] = true
		}
	}
}

// isSlot reports whether an identity is that of such an element, or of one of its fields.
func (m *machine) isSlot(id any) bool {
	cell, ok := id.(*value.Cell)
	return m.pace.slots[id] || ok && m.pace.slots[cell.Owner]
}

// borrows reports whether v points to a message whose key or value points into a buffer.
func (m *machine) borrows(v value.Value) bool {
	return v.Any(func(a *value.Atom) bool { return a.Kind == value.Pointer && m.graph.ClientIn(a.Type) != nil }) &&
		(m.Held(v, "Key").View() != nil || m.Held(v, "Value").View() != nil)
}

// view returns a view of b as it is now. If a loop that keeps b has written to it in this pass, it will again in the next: that is the Refill.
func (m *machine) view(b *value.Buffer) *value.View {
	v := &value.View{Buffer: b, Born: m.Heap.Now()}
	b.Viewed = v.Born
	for _, w := range slices.Backward(b.Writes) {
		loop := m.repeat
		for loop != nil && loop.Born > w.When {
			loop = loop.Parent
		}
		if loop != nil && !loop.Callback && loop.Goroutine == m.goroutine && w.Kind < value.Releases && w.Reached.Passed() && m.outlives(b, loop) {
			v.Refill, v.Pass = w, loop.Born
			loop.AtEnd = append(loop.AtEnd, func() {
				if m.swapped(b, loop) {
					v.Refill = nil
				}
			})
			break
		}
	}
	return v
}

// outlives reports whether every pass of a loop has the same buffer. It does not if b is the loop's
// item or has come through a channel, or if another loop has made it: then b stands for many.
func (m *machine) outlives(b *value.Buffer, loop *describe.Scope) bool {
	maker := m.loopAt(b.Born)
	isItem := false
	value.Reach(loop.Item, func(a *value.Atom, _ string, depth int) bool {
		isItem = isItem || m.buffers[identity(value.Of(a))] == b || a.View != nil && a.View.Buffer == b
		return depth < nearReach
	})
	return b.Born < loop.Born && !b.Queued && !isItem && (maker == nil || maker.At.Node == loop.At.Node)
}

// swapped reports whether a pass leaves the next one another buffer than b, as by buf = new(bytes.Buffer).
func (m *machine) swapped(b *value.Buffer, loop *describe.Scope) (found bool) {
	m.Heap.Changed(loop.Began, func(cell *value.Cell) {
		if t := cell.Type; b.Raw && t.IsBytes() {
			view := cell.Value().View()
			found = found || view == nil || view.Buffer != b
		} else if !b.Raw && t.Kind == reflect.Pointer && known.Of(t.Elem.Ref()).Has(known.Buffers) {
			found = found || m.buffers[identity(cell.Value())] != b
		}
	})
	return found || b.Retired
}

// retire notes an assignment to a cell. After buf = bytes.Buffer{}, writes to buf no longer touch the bytes that it has handed out.
func (m *machine) retire(cell *value.Cell) {
	if b := m.buffers[cell]; b != nil && !b.Raw {
		b.Retired = true
		delete(m.buffers, cell)
	}
}

// overwriteBuffer notes a write to b.
func (m *machine) overwriteBuffer(b *value.Buffer, kind value.WriteKind, at value.Origin) {
	if m.frame.failing {
		return
	}
	w := &value.Write{At: at, When: m.Heap.Now(), Kind: kind}
	m.Heap.Pass(&w.Reached)
	b.Writes = append(b.Writes, w)
	m.spoil(b, w)
}

// passOn notes that a buffer is sent on a channel, as to a list of free ones.
func (m *machine) passOn(item value.Value) {
	if view := item.View(); view != nil {
		view.Buffer.Queued = true
	} else if item[0].Type.Kind == reflect.Pointer {
		m.buffer(item, false).Queued = true
	}
}

// reslice returns the result of a slice expression as a view of what its operand points into.
func (m *machine) reslice(n *ir.Node, operand, result value.Value) value.Value {
	if !n.Type.IsBytes() {
		return result
	}
	low, high, limit := n.Bounds()
	from, rewound := operand.View(), high != nil && isZeroBound(high) && isZeroBound(low)
	var view *value.View
	switch {
	case limit != nil: // after b[:n:n], an append copies
	case from != nil && !from.Buffer.Raw:
		view = from
	case !isZeroBound(low): // parts of the program's own buffer may be handed out one after another
	case from != nil:
		view = m.view(from.Buffer)
	case rewound || n.Operand().Type.Kind == reflect.Pointer:
		view = m.view(m.buffer(operand, true))
	}
	if view != nil && view != from {
		view.Rewound = rewound
	}
	return result.Viewing(view)
}

// isZeroBound reports whether a bound of a slice is left out or is the constant 0.
func isZeroBound(bound *ir.Node) bool { return bound == nil || bound.Op == ir.Const && bound.Int == 0 }

// extend returns the result of appending to some bytes as a view of what they point into.
func (m *machine) extend(start, result value.Value, at value.Origin) value.Value {
	from := start.View()
	if from == nil || !from.Rewound {
		return result.Viewing(from)
	}
	m.overwriteBuffer(from.Buffer, value.Replaces, at)
	return result.Viewing(m.view(from.Buffer))
}

// fill notes that bytes are written in place.
func (m *machine) fill(target value.Value, at value.Origin) {
	if view := target.View(); view != nil && view.Buffer.Raw {
		m.overwriteBuffer(view.Buffer, value.Fills, at)
	}
}

// builtinOnBytes returns the result of a built-in function, with what it points into.
func (m *machine) builtinOnBytes(n *ir.Node, args []value.Value, result value.Value) value.Value {
	at := m.origin(n)
	switch {
	case len(args) == 0:
	case n.Text == "copy":
		m.fill(args[0], at)
	case !n.Type.IsBytes():
	case n.Text == "make":
		return m.OrUnknown(result, n.Type, at).Viewing(m.view(&value.Buffer{Born: m.Heap.Now(), Raw: true}))
	case n.Text == "append":
		return m.extend(args[0], result, at)
	}
	return result
}

// libraryOnBytes does as builtinOnBytes for a library's function. Its result is a copy unless it is known not to be.
func (m *machine) libraryOnBytes(sym *ir.Symbol, receivers value.Value, args, results []value.Value, at value.Origin, t *ir.Type) []value.Value {
	givesText := len(results) > 0 && value.IsText(calc.FirstResult(t))
	if givesText {
		results = append([]value.Value{results[0].Viewing(nil)}, results[1:]...)
	}
	traits := known.Of(sym.Ref)
	switch {
	case traits.Has(known.Advances):
		m.overwriteBuffer(m.buffer(receivers, false), value.Replaces, at)
	case traits.Has(known.Empties):
		m.overwriteBuffer(m.buffer(receivers, false), value.Empties, at)
	case traits.Has(known.Buffers) && len(results) > 0:
		m.buffer(results[0], false)
	case len(args) == 0:
	case traits.Has(known.Releases):
		m.release(args[len(args)-1], at)
	case traits.Has(known.Fills):
		m.fill(args[0], at)
	case traits.Has(known.Loads):
		m.fill(args[len(args)-1], at)
	case traits.Has(known.Aliases) && givesText:
		for i, result := range calc.ResultTypes(t) {
			if value.IsText(result) && i < len(results) {
				results[i] = m.extend(args[0], results[i], at)
			}
		}
	}
	if traits.Has(known.Views) && givesText {
		results[0] = results[0].Viewing(m.view(m.buffer(receivers, false)))
	}
	return results
}

// release notes that a buffer, its bytes or a pointer to those goes to a pool.
func (m *machine) release(v value.Value, at value.Origin) {
	if a := definite(v)[0]; a.Type.Kind == reflect.Pointer && a.Type.Elem.IsBytes() && a.Kind != value.Nil {
		v = m.Heap.Pointee(a.Atom).Value()
	}
	if view := v.View(); view != nil {
		m.overwriteBuffer(view.Buffer, value.Releases, at)
	} else if b := m.buffers[identity(v)]; b != nil {
		m.overwriteBuffer(b, value.Releases, at)
	}
}

// asWriter runs a function for an unknown caller. If it is the Write of io.Writer, its bytes are
// taken to be overwritten once it returns, since that interface lets the caller reuse them.
func (m *machine) asWriter(fn *ir.Func, args []value.Value, run func()) {
	t := fn.Type
	if fn.Recv == nil || (ir.Ref{Name: fn.Name}).Base() != "Write" || len(args) != 2 || !t.Params[0].IsBytes() ||
		len(t.Results) != 2 || t.Results[0].Kind != reflect.Int || !t.Results[1].IsError() {
		run()
		return
	}
	b := &value.Buffer{Born: m.Heap.Now()}
	args[1] = args[1].Viewing(m.view(b))
	run()
	m.overwriteBuffer(b, value.Reclaims, value.Origin{Frame: &value.Frame{Func: fn}, Node: fn.Params[1]})
}

// viewAgain renews the views in a message that a loop has just made. A slice may have been
// taken before the loop, and what counts is whether its buffer is refilled for each message.
func (m *machine) viewAgain(message *value.Object) {
	for _, e := range message.Entries {
		if view := e.Cell.Value().View(); view != nil && view.Buffer.Raw && view.Refill == nil {
			if again := m.view(view.Buffer); again.Refill != nil {
				m.Heap.Store(e.Cell, e.Cell.Value().Viewing(again))
			}
		}
	}
}
