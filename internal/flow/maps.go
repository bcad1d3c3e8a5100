package flow

import (
	"reflect"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxEntries bounds the entries of a map that are told apart.
const maxEntries = 128

// indexName is the name under which a map keeps the entry for a key.
func indexName(key value.Value) string {
	switch a := key[0]; {
	case len(key) > 1:
	case a.Kind == value.Unknown:
		return a.Opaque.ID
	case a.Kind == value.Const && value.IsText(a.Type):
		return a.Text
	case a.Kind == value.Const:
		return strconv.FormatInt(a.Int, 10)
	}
	return "\x00"
}

// Put implements client.Host.
func (m *machine) Put(target, keys, v value.Value, at value.Origin) {
	if at.Node != nil {
		v = v.SetAt(at)
	}
	for _, a := range m.Field(target) {
		o := m.heap.ObjectOf(a.Atom)
		if o == nil {
			continue
		}
		for _, key := range keys {
			m.put(o, key.Atom, v, len(keys) == 1 && isConst(key.Atom))
		}
	}
}

func (m *machine) put(o *value.Object, key *value.Atom, v value.Value, replace bool) {
	name := indexName(value.Of(key))
	cell := o.Lookup(name)
	if key.Kind != value.Const && m.index.clients[o.Type.Pkg] != nil || cell == nil && len(o.Entries) >= maxEntries {
		m.forgetEntries(o, key) // it could be any of a client's properties
		return
	}
	if cell == nil {
		cell = o.Add(name, v[0].Type, m.missingEntry(o, name, v[0].Type))
		o.Entries[len(o.Entries)-1].Key = key
	}
	if !replace {
		v = m.heap.Join(cell.Value().Where(func(a value.Alt) bool { return a.Atom != value.Absent }), v)
	}
	m.heap.Store(cell, v)
}

// forgetEntries makes all that a map holds unknown.
func (m *machine) forgetEntries(o *value.Object, cause *value.Atom) {
	whole := m.derive(value.Of(cause), o.Type, cause.Origin)
	m.heap.Store(o.Rest, value.Of(whole))
	for _, e := range o.Entries {
		m.heap.Store(e.Cell, value.Of(m.heap.Part(whole, e.Name, ir.Invalid)))
	}
}

func (m *machine) missingEntry(o *value.Object, name string, t *ir.Type) value.Value {
	return o.Missing(
		func() *value.Atom { return value.Absent },
		func(whole *value.Atom) value.Value { return value.Of(m.heap.Part(whole, name, t)) })
}

// lookup returns a map's entry, and the condition that it has one.
func (m *machine) lookup(maps, keys value.Value, t *ir.Type, at value.Origin) (v, ok value.Value) {
	found := m.combine([]value.Value{maps, keys}, func(operands value.Value) value.Value {
		if o := m.heap.ObjectOf(operands[0].Atom); o != nil {
			return m.entry(o, operands[1].Atom, t, at)
		}
		return value.Of(value.Absent)
	})
	for _, a := range found {
		has := value.Of(value.Bool(a.Atom != value.Absent, at))
		if a.Atom == value.Absent {
			a.Atom = m.heap.Zero(t, at, m.heap.Now())
		} else if a.Kind == value.Unknown && a.Set == nil {
			has = value.Answer(m.heap.Ask(a.Atom, "present", false, value.NoDefault), at)
		}
		a.Set = nil
		v, ok = append(v, a), append(ok, has.Under(a.When)...)
	}
	return v, ok
}

func (m *machine) entry(o *value.Object, key *value.Atom, t *ir.Type, at value.Origin) value.Value {
	name := indexName(value.Of(key))
	if cell := o.Lookup(name); cell != nil && name != "\x00" {
		return cell.Value()
	}
	missing := m.missingEntry(o, name, t).Current()
	var candidates []value.Value
	for _, e := range o.Entries {
		if e.Key != nil && (key.Kind != value.Const || e.Key.Kind != value.Const) {
			if v := e.Cell.Value().Where(func(a value.Alt) bool { return a.Atom != value.Absent }); len(v) > 0 {
				candidates = append(candidates, v)
			}
		}
	}
	if len(candidates) == 0 {
		if o.Born < m.task.born && t.Kind != reflect.Bool && len(o.Entries) == 0 { // code that has not run yet may fill it
			return m.heap.Join(missing, m.unknown(t, at))
		}
		return missing
	}
	among := value.Either(m.heap.NewChoice(len(candidates)), candidates...)
	if t.Kind != reflect.Func { // a table of handlers runs them all; of anything else, one is meant
		among = m.guessAmong(candidates, false)
	}
	return m.heap.Join(value.Either(m.heap.NewChoice(2), missing, among))
}

// Field implements client.Host.
func (m *machine) Field(v value.Value, path ...string) value.Value {
	for _, name := range path {
		v = m.pointees(v)
		values := make([]value.Value, len(v))
		for i, a := range v {
			o := m.heap.ObjectOf(a.Atom)
			switch {
			case o == nil:
				values[i] = value.Of(value.Absent)
			case o.Lookup(name) != nil:
				values[i] = o.Lookup(name).Value()
			default:
				values[i] = m.missingEntry(o, name, ir.Invalid).Current()
			}
			values[i] = values[i].Under(a.When)
		}
		v = m.orUnknown(m.heap.Join(values...), ir.Invalid, v[0].Origin)
	}
	if len(path) == 0 || v.Any(pointsToText) {
		return m.pointees(v)
	}
	return v
}

func pointsToText(a *value.Atom) bool {
	return a.Type.Kind == reflect.Pointer && value.IsText(a.Type.Elem)
}

// pointees replaces the pointers in v by what they point to. Nil pointers beside others are dropped.
func (m *machine) pointees(v value.Value) value.Value {
	isPointer := func(a *value.Atom) bool {
		return a.Kind == value.Pointer || a.Kind == value.Unknown && a.Type.Kind == reflect.Pointer
	}
	if !v.Any(isPointer) {
		return v
	}
	var out value.Value
	for _, a := range v.Where(func(a value.Alt) bool { return a.Kind != value.Nil }) {
		if !isPointer(a.Atom) {
			out = append(out, a)
			continue
		}
		for _, target := range m.heap.Pointee(a.Atom).Value().Under(a.When) {
			if a.Set != nil {
				target.Set = a.Set
			}
			if a.Via != nil {
				target.Via = &value.Hop{At: a.Via.At, Prev: target.Via}
			}
			out = append(out, target)
		}
	}
	return m.orUnknown(out, ir.Invalid, v[0].Origin)
}
