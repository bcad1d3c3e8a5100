package flow

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxEntries bounds the entries of a map that are told apart.
const maxEntries = 1024

// anyKey is the name of the entry for all the keys that cannot be told apart.
const anyKey = "\x00"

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
	case a.Kind == value.Struct && a.Object.Rest.Value().All(calc.IsNil):
		var fields []string
		for _, e := range a.Object.Entries {
			if v := e.Cell.Value(); len(v) != 1 || !calc.IsConst(v[0].Atom) {
				return anyKey
			} else if !v[0].IsZero() {
				fields = append(fields, e.Name+"="+strconv.Quote(indexName(v)))
			}
		}
		slices.Sort(fields)
		return a.Type.Ref().String() + "{" + strings.Join(fields, ",")
	}
	return anyKey
}

// Put implements client.Host.
func (m *machine) Put(target, keys, v value.Value, at value.Origin) {
	if at.Node != nil {
		v = v.SetAt(at)
	}
	for _, a := range m.pointees(target) {
		o := m.Heap.ObjectOf(a.Atom)
		if o == nil {
			continue
		}
		for _, key := range keys {
			m.put(o, key.Atom, v, len(keys) == 1 && calc.IsConst(key.Atom))
		}
	}
}

// put stores v under one key. Unless it is to replace the entry, what was there may still be.
func (m *machine) put(o *value.Object, key *value.Atom, v value.Value, replace bool) {
	name := indexName(value.Of(key))
	cell := o.Lookup(name)
	if key.Kind != value.Const && m.graph.Client(o.Type.Pkg) != nil {
		m.forgetEntries(o, key) // it could be any of a client's properties
		return
	}
	const entriesPerWork = 8 // that Lookup goes through for one unit
	if m.Heap.Work += len(o.Entries) / entriesPerWork; cell == nil && len(o.Entries) >= maxEntries && !v.Any(m.leadsToSite) {
		m.Store(o.Rest, value.Of(m.CutShort(o.Type, key.Origin)))
		return
	}
	if key.Kind == value.Unknown && o.Type.Kind == reflect.Map && (value.IsText(o.Type.Elem) || value.IsText(v[0].Type)) {
		m.mayReplaceTexts(o, key, v)
	}
	if cell == nil {
		cell = o.Add(name, v[0].Type, m.missingEntry(o, name, v[0].Type))
		o.Entries[len(o.Entries)-1].Key = key
	}
	if !replace {
		v = m.Heap.Join(cell.Value().Where(func(a value.Alt) bool { return a.Atom != value.Absent }), v)
	}
	m.Store(cell, v)
}

// mayReplaceTexts handles a store under a run-time key, which may be any that a map already has.
func (m *machine) mayReplaceTexts(o *value.Object, key *value.Atom, v value.Value) {
	for _, e := range o.Entries {
		if old := e.Cell.Value(); e.Key != nil && calc.IsConst(e.Key) && old.All(calc.IsConst) {
			replaced := m.Heap.NewChoice(2)
			m.Store(e.Cell, value.Either(replaced, old, value.Of(m.Derive(slices.Concat(v, value.Of(key)), old[0].Type, key.Origin))))
		}
	}
}

// forgetEntries makes all that a map holds unknown.
func (m *machine) forgetEntries(o *value.Object, cause *value.Atom) {
	whole := m.Derive(value.Of(cause), o.Type, cause.Origin)
	m.Store(o.Rest, value.Of(whole))
	for _, e := range o.Entries {
		m.Store(e.Cell, value.Of(m.Heap.Part(whole, e.Name, ir.Invalid)))
	}
}

func (m *machine) missingEntry(o *value.Object, name string, t *ir.Type) value.Value {
	return o.Missing(
		func() *value.Atom { return value.Absent },
		func(whole *value.Atom) value.Value { return value.Of(m.Heap.Part(whole, name, t)) })
}

// Lookup implements stdlib.Host.
func (m *machine) Lookup(maps, keys value.Value, at value.Origin) (v, ok value.Value) {
	t := calc.FirstResult(at.Node.Type)
	found := m.Combine([]value.Value{m.pointees(maps), keys}, func(operands value.Value) value.Value {
		if o := m.Heap.ObjectOf(operands[0].Atom); o != nil {
			return m.observe(m.entry(o, operands[1].Atom, at), spot{owner: o, entry: indexName(value.Of(operands[1].Atom))}, t, at.Node)
		}
		return value.Of(value.Absent)
	})
	for _, a := range found {
		has := value.Of(value.Bool(a.Atom != value.Absent, at))
		if a.Atom == value.Absent {
			a.Atom = m.Heap.Zero(t, at, m.Heap.Now())
		} else if a.Kind == value.Unknown && a.Set == nil {
			has = value.Answer(m.Heap.Ask(a.Atom, "present", false, value.NoDefault), at)
		}
		a.Set, a.Picked = nil, true
		v, ok = append(v, a), append(ok, has.Under(a.When)...)
	}
	return v, ok
}

// entry returns what a map has under a key. If it has no entry for that very key, the result is any that the key may match, or none.
func (m *machine) entry(o *value.Object, key *value.Atom, at value.Origin) value.Value {
	name, t := indexName(value.Of(key)), calc.FirstResult(at.Node.Type)
	if cell := o.Lookup(name); cell != nil && name != anyKey {
		return cell.Value()
	}
	var candidates []value.Value
	for _, e := range o.Entries {
		v := e.Cell.Value().Where(func(a value.Alt) bool { return a.Atom != value.Absent })
		switch {
		case e.Key == nil || len(v) == 0 || key.Kind == value.Const && e.Key.Kind == value.Const:
		case key.Kind == value.Const && v.Any(calc.IsConst): // a value under a run-time key says nothing of this one
			candidates = append(candidates, value.Of(m.Derive(value.Of(e.Key), t, at)))
		default:
			candidates = append(candidates, v)
		}
	}
	missing := m.missingEntry(o, name, t).Current()
	if len(candidates) == 0 {
		return missing
	}
	among := m.guessAmong(candidates, key)
	if t.Kind == reflect.Func { // a table of handlers runs them all; of anything else, one is meant
		among = value.Either(m.Heap.NewChoice(len(candidates)), candidates...)
	}
	present := m.Heap.NewChoice(2)
	if present.Questions = value.Of(key).Questions(); at.Node.CommaOK { // as with a switch, what is done without a match is the default
		present.Strength = value.Implied
	}
	return m.Heap.Join(value.Either(present, missing, among))
}

// Entries implements stdlib.Host.
func (m *machine) Entries(maps value.Value, at value.Origin, visit func(key, entry value.Value)) {
	m.each(maps, func(from value.Alt) []value.Value {
		for _, it := range m.items(from.Atom, value.StringType, ir.Invalid, at) {
			m.when(it.when, func() { visit(it.key, it.value) })
		}
		return nil
	})
}
