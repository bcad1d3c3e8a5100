package flow

import (
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// place is a cell that an expression may refer to.
type place struct {
	cell  *value.Cell
	when  value.Guard
	owner *value.Object // of a field
	via   *value.Hop    // of the pointer that leads to it
}

func (m *machine) local(n *ir.Node) *value.Cell {
	if m.frame.cells[n.Int] == nil { // its declaration was jumped over, or has a type error
		m.declare(n, m.unknown(n.Type, m.origin(n)))
	}
	return m.frame.cells[n.Int]
}

func (m *machine) global(n *ir.Node) *value.Cell {
	cell := m.globals[n.Sym.Ref]
	if cell != nil {
		return cell
	}
	var a *value.Atom
	if pkg := m.index.packages[n.Sym.Pkg]; pkg != nil {
		a = m.zeroSince(n.Type, m.origin(n), 0)
	} else {
		a = m.heap.Unknown(n.Type, m.origin(n))
		a.Opaque.Call, a.Opaque.NonNil = n.Sym, n.Type.IsError()
	}
	cell = m.heap.NewCell(n.Type, value.Of(a))
	cell.Sym, cell.Born = n.Sym, 0
	m.globals[n.Sym.Ref] = cell
	if token.IsExported(n.Sym.Name) {
		m.exported = append(m.exported, cell)
	}
	return cell
}

// places returns the cells that an expression refers to. One that is not addressable gets a cell of its own.
func (m *machine) places(n *ir.Node) []place {
	var out []place
	switch n.Op {
	case ir.Local:
		return []place{{cell: m.local(n)}}
	case ir.Global:
		return []place{{cell: m.global(n)}}
	case ir.Deref:
		for _, a := range m.resolve(m.eval(n.Kids[0]), n.Kids[0].Type) {
			if cell := m.heap.Pointee(a.Atom); cell != nil {
				out = append(out, place{cell: cell, when: a.When, via: a.Via})
			}
		}
	case ir.Field:
		out = m.fields(m.resolve(m.eval(n.Kids[0]), n.Kids[0].Type), n)
	case ir.Index:
		if n.Kids[0].Type.Kind != reflect.Map {
			out = m.elements(m.eval(n.Kids[0]), m.eval(n.Kids[1]), m.origin(n))
			break
		}
		fallthrough
	default:
		return []place{{cell: m.heap.NewCell(n.Type, m.eval(n))}}
	}
	if len(out) == 0 {
		return []place{{cell: m.heap.NewCell(n.Type, m.unknown(n.Type, m.origin(n)))}}
	}
	return out
}

// fields returns the cell of the field n in each of the structs.
func (m *machine) fields(structs value.Value, n *ir.Node) []place {
	var out []place
	for _, a := range structs {
		if o := m.heap.ObjectOf(a.Atom); o != nil {
			out = append(out, place{cell: m.field(o, n), when: a.When, owner: o})
		}
	}
	return out
}

func (m *machine) field(o *value.Object, n *ir.Node) *value.Cell {
	cell := o.Lookup(n.Sym.Name)
	if cell == nil {
		cell = o.Add(n.Sym.Name, n.Type, o.Missing(
			func() *value.Atom { return m.zeroSince(n.Type, o.Origin, o.Born) },
			func(whole *value.Atom) value.Value { return m.unknownField(whole, n.Sym, n.Type) }))
	}
	cell.Sym, cell.Type = n.Sym, n.Type
	return cell
}

func (m *machine) load(n *ir.Node) value.Value {
	if n.Op == ir.Local {
		return m.local(n).Value()
	}
	return m.read(m.places(n))
}

func (m *machine) read(places []place) value.Value {
	if len(places) > value.MaxAlts {
		return nil
	}
	values := make([]value.Value, len(places))
	for i, p := range places {
		values[i] = m.current(p.cell).Under(p.when)
		if p.via != nil && len(values[i]) > 0 && values[i][0].Via == nil {
			values[i] = slices.Clone(values[i])
			for k := range values[i] {
				values[i][k].Via = p.via
			}
		}
	}
	if len(values) == 1 {
		return values[0]
	}
	return m.heap.Join(values...)
}

// rewritten marks the value that code which has not been run yet may have put in a cell.
type rewritten struct{}

// current returns what a cell holds. A field or package variable from before the running task
// may since have been assigned by a function that has not been followed yet, or by a decoder.
func (m *machine) current(cell *value.Cell) value.Value {
	v := cell.Value()
	if cell.Sym == nil || m.index.packages[cell.Sym.Pkg] == nil || !v.All(func(a *value.Atom) bool { return a.Kind == value.Const || a.Kind == value.Nil }) {
		return v
	}
	if m.index.counters[cell.Sym.Ref] {
		return m.unknown(cell.Type, v[0].Origin)
	}
	if made := v[0].Origin.Frame; cell.Sym.Tag != "" && len(v) == 1 && v[0].Implicit && made != nil && made.Born < m.task.root {
		if m.rewritten[cell] == nil {
			m.rewritten[cell] = m.cause(false, v[0].Origin)
		}
		return m.unknownField(m.rewritten[cell], cell.Sym, cell.Type).Current()
	}
	if cell.Born > m.task.born || !slices.ContainsFunc(m.index.assigners[cell.Sym.Ref], func(fn *ir.Func) bool { return !m.visited[fn] }) {
		return v
	}
	other := m.rewritten[cell]
	if other == nil {
		other = m.heap.Unknown(cell.Type, v[0].Origin)
		other.Opaque.Handle, m.rewritten[cell] = rewritten{}, other
	}
	return m.withDefault(other, v, value.Implied).Current()
}

func (m *machine) address(n *ir.Node) value.Value {
	var out value.Value
	operand := n.Kids[0]
	for _, p := range m.places(operand) {
		p.cell.Private = false
		out = append(out, value.Alt{Atom: &value.Atom{Kind: value.Pointer, Type: n.Type, Origin: m.origin(n), Cell: p.cell}, When: p.when})
	}
	return m.via(operand, out)
}

// store assigns v. Through a pointer with several targets it overwrites them all,
// since each is nearly always the only one that exists on its path.
func (m *machine) store(target *ir.Node, v value.Value) {
	at := m.origin(target)
	if target.Op != ir.Local {
		m.hold(v)
	}
	if target.Op == ir.Index {
		if target.Kids[0].Type.Kind == reflect.Map {
			maps, key := m.eval(target.Kids[0]), m.eval(target.Kids[1])
			m.share(key)
			if !key.All(isConst) { // a store of entities, rather than a bag of attributes
				m.share(v)
			}
			m.Put(maps, key, v, at)
		} else {
			m.storeElement(target, v)
		}
		return
	}
	if target.Op == ir.Field {
		v = m.intoField(v, target.Sym, at)
	}
	for i, p := range m.places(target) {
		if i > 0 {
			v = m.heap.Copy(v)
		}
		m.heap.Store(p.cell, v)
	}
}

// intoField prepares v for being stored in a field.
func (m *machine) intoField(v value.Value, field *ir.Symbol, at value.Origin) value.Value {
	// A field of the user's own may only be carrying it to the message, unless its name says what it is.
	if name := strings.ToLower(field.Name); !strings.HasSuffix(name, "key") && (m.index.packages[field.Pkg] == nil || strings.HasSuffix(name, "id")) {
		m.share(v)
	}
	m.hold(v)
	if m.index.clients[field.Pkg] != nil {
		return v.SetAt(at)
	}
	if m.index.packages[field.Pkg] == nil { // a library's struct: http.Server's Handler, cobra.Command's Run
		m.escape(v, nil, at)
		if field.Name == "Destination" {
			m.overwrite(v, at, false)
		}
	}
	return v
}

// share notes that the fresh values in v are put to another use than that of a key.
func (m *machine) share(v value.Value) {
	value.Reach(v, func(a *value.Atom, field string, depth int) bool {
		if strings.HasSuffix(strings.ToLower(field), "key") || m.index.isProducer(a.Type) {
			return false
		}
		if a.Kind == value.Unknown && a.Opaque.Fresh != nil {
			a.Opaque.Fresh.Shared = true
		}
		return depth < 4
	})
}

func (m *machine) composite(n *ir.Node) value.Value {
	at := m.origin(n)
	switch n.Type.Kind {
	case reflect.Slice, reflect.Array:
		return m.list(n)
	case reflect.Map:
		out := value.Of(m.heap.NewObject(n.Type, at).Atom())
		for _, e := range n.Kids {
			m.Put(out, m.eval(e.Kids[1]), m.owned(e.Kids[0]), m.origin(e))
		}
		return out
	case reflect.Struct:
		values := make([]value.Value, len(n.Kids))
		for i, e := range n.Kids {
			values[i] = m.intoField(m.owned(e.Kids[0]), e.Sym, m.origin(e))
		}
		o := m.heap.NewObject(n.Type, at)
		for i, e := range n.Kids {
			o.Add(e.Sym.Name, e.Type, values[i]).Sym = e.Sym
		}
		if c := m.index.clients[n.Type.Pkg]; c != nil && c.Literal != nil {
			c.Literal(m.clientCall(c, n.Type.Ref(), at, n.Type), o)
		}
		m.flagLiteral(o)
		a := o.Atom()
		m.remember(a)
		return value.Of(a)
	}
	return nil
}
