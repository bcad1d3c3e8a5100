package eval

import "github.com/kafkalint/kafkalint/internal/ir"

// record is a struct. A summary does not list fields, so each is made when it is first used.
type record struct {
	fields []field
	rest   Value           // the value of the fields not yet used: zero or unknown
	used   map[string]bool // if not nil, gets the names of the fields used; copies share it
}

type field struct {
	name string
	cell *Value
}

// Struct returns a struct. The names of the fields that code uses, in it or
// in a copy, are added to used, which may be nil.
func (m *Machine) Struct(fields map[string]Value, used map[string]bool) Value {
	r := &record{used: used}
	cells := m.Allocate(len(fields))
	for name, v := range fields {
		cell := &cells[len(r.fields)]
		*cell = v
		r.fields = append(r.fields, field{name, cell})
	}
	return Value{ref: r}
}

// Field returns a field of the struct that cell holds.
func (m *Machine) Field(cell *Value, name string) *Value {
	r := recordIn(cell)
	if r.used != nil {
		r.used[name] = true
	}
	return m.fieldOf(r, name)
}

func recordIn(cell *Value) *record {
	r, ok := cell.ref.(*record)
	if !ok {
		r = &record{}
		if cell.ref != nil {
			r.rest = Derive(Value{}, *cell, Unknown("a field of a library's struct"))
		}
		*cell = Value{Type: cell.Type, ref: r}
	}
	return r
}

func (m *Machine) fieldOf(r *record, name string) *Value {
	m.Spend(len(r.fields) / 4)
	for _, f := range r.fields {
		if f.name == name {
			return f.cell
		}
	}
	cell := m.newCell(r.rest)
	r.fields = append(r.fields, field{name, cell})
	return cell
}

func (m *Machine) newCell(v Value) *Value {
	m.Spend(cellSteps)
	return new(v)
}

// Deref returns the variable that the pointer points to.
func (m *Machine) Deref(pointer Value) *Value {
	if cell, ok := pointer.ref.(*Value); ok {
		return cell
	}
	if pointer.ref == nil {
		m.Panic("nil pointer dereference")
	}
	return m.newCell(Derive(Value{}, pointer, Unknown("the inside of a library's object")))
}

// Receiver returns the variable that holds a method's receiver, be that a pointer or a value.
func (m *Machine) Receiver(v Value) *Value {
	if cell, ok := v.ref.(*Value); ok {
		return cell
	}
	return &v
}

// elements returns the elements of the array of type t that cell holds.
func (m *Machine) elements(cell *Value, t *ir.Type) []Value {
	elems, ok := cell.ref.(array)
	if !ok {
		elems = m.Allocate(int(max(t.Len, 0)))
		if !cell.Known() {
			for i := range elems {
				elems[i] = *cell
			}
		}
		*cell = Value{Type: cell.Type, ref: elems}
	}
	return elems
}

// Clone copies v as an assignment does.
func (m *Machine) Clone(v Value) Value {
	switch ref := v.ref.(type) {
	case array:
		elems := m.Allocate(len(ref))
		for i, elem := range ref {
			elems[i] = m.Clone(elem)
		}
		v.ref = array(elems)
	case *record:
		m.Spend(2 * cellSteps)
		r := &record{fields: make([]field, len(ref.fields)), rest: ref.rest, used: ref.used}
		for i, f := range ref.fields {
			r.fields[i] = field{f.name, m.newCell(m.Clone(*f.cell))}
		}
		v.ref = r
	case tuple:
		results := make(tuple, len(ref))
		for i, result := range ref {
			results[i] = m.Clone(result)
		}
		v.ref = results
	}
	return v
}

// Store assigns v, which nothing else may hold, to the variable. Pointers to the variable's parts stay valid.
func (m *Machine) Store(cell *Value, v Value) {
	if m.races.writes != nil {
		v = m.races.write(cell, v)
	}
	switch old := cell.ref.(type) {
	case array:
		if m.sameShape(cell, v) {
			elems, _ := v.ref.(array)
			for i := range old {
				elem := Derive(Value{}, v)
				if i < len(elems) {
					elem = elems[i]
				}
				m.Spend(1)
				m.Store(&old[i], elem)
			}
			return
		}
	case *record:
		if m.sameShape(cell, v) {
			fresh := recordIn(new(v))
			for _, f := range fresh.fields {
				m.fieldOf(old, f.name)
			}
			for _, f := range old.fields {
				m.Store(f.cell, *m.fieldOf(fresh, f.name))
			}
			old.rest, old.used = fresh.rest, fresh.used
			return
		}
	}
	*cell = v
}

// sameShape is false when cell is an interface that is given a value of another type.
func (m *Machine) sameShape(cell *Value, v Value) bool {
	return cell.Type == nil && v.Host() == nil || m.world.identical(cell.Type, v.Type)
}

// SliceOf returns a slice of all the elements of an array.
func (m *Machine) SliceOf(v Value) Value { return Slice(m.elements(&v, v.Type)) }
