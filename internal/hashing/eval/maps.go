package eval

import "slices"

// table is a map.
type table struct {
	index   map[identity]*entry
	entries []*entry
	lost    Value // unknown once the contents are
}

type entry struct {
	id         identity
	key, value Value
}

// Map returns a new, empty map.
func (m *Machine) Map() Value {
	m.Spend(4 * cellSteps)
	return Value{ref: &table{index: map[identity]*entry{}}}
}

// maxComparedEntries is how many keys of a map count as compared with one that it lacks.
const maxComparedEntries = 8

// Lookup returns the element of the map, and whether it is there.
func (m *Machine) Lookup(dictionary, key Value) (v, found Value) {
	t, ok := dictionary.ref.(*table)
	if !ok {
		return Derive(Value{}, dictionary), Derive(Bool(false), dictionary)
	}
	id, from := m.identity(key)
	from = Derive(from, t.lost)
	if e := t.index[id]; e != nil {
		return Derive(m.Clone(e.value), from), Derive(Bool(true), from)
	}
	if key.Text() != "" {
		for _, e := range t.entries[:min(len(t.entries), maxComparedEntries)] {
			m.Compared(key, e.key)
		}
	}
	return from, Derive(Bool(false), from)
}

// Insert sets the element of the map.
func (m *Machine) Insert(dictionary, key, v Value) {
	if dictionary.ref == nil {
		m.Panic("assignment to an entry of a nil map")
	}
	switch t, id, e := m.find(dictionary, key); {
	case e != nil:
		e.value = v
	case t != nil:
		m.Spend(5 * cellSteps)
		e = &entry{id, key, v}
		t.index[id], t.entries = e, append(t.entries, e)
	}
}

// Delete removes the element of the map.
func (m *Machine) Delete(dictionary, key Value) {
	if t, id, e := m.find(dictionary, key); e != nil {
		m.Spend(len(t.entries))
		delete(t.index, id)
		t.entries = slices.DeleteFunc(t.entries, func(other *entry) bool { return other == e })
	}
}

// find looks for an entry that is about to change. An unknown key could be any, so the map's contents are lost.
func (m *Machine) find(dictionary, key Value) (*table, identity, *entry) {
	t, ok := dictionary.ref.(*table)
	id, from := m.identity(key)
	if ok && !from.Known() {
		t.lost = from
	}
	if !ok || !t.lost.Known() {
		return nil, id, nil
	}
	return t, id, t.index[id]
}

// rangeMap starts at a random entry, as Go does.
func (m *Machine) rangeMap(dictionary Value, yield func(key, v Value) bool) {
	t, ok := dictionary.ref.(*table)
	if !ok {
		return
	}
	if m.Need(t.lost); len(t.entries) == 0 {
		return
	}
	m.Spend(len(t.entries))
	start := m.random.Uint64() % uint64(len(t.entries))
	for _, e := range slices.Concat(t.entries[start:], t.entries[:start]) {
		if t.index[e.id] == e && !yield(m.Clone(e.key), m.Clone(e.value)) {
			return
		}
	}
}
