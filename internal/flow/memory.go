package flow

import (
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// place is a cell that an expression may refer to.
type place struct {
	cell *value.Cell
	when value.Guard
	via  *value.Hop // of the pointer that leads to it
}

func (m *machine) local(n *ir.Node) *value.Cell {
	if m.frame.cells[n.Int] == nil { // its declaration was jumped over, or has a type error
		m.declare(n, m.Unknown(n.Type, m.origin(n)))
	}
	return m.frame.cells[n.Int]
}

func (m *machine) global(n *ir.Node) *value.Cell {
	cell := m.globals[n.Sym.Ref]
	if cell != nil {
		return cell
	}
	var a *value.Atom
	if m.graph.Followable(n.Sym.Pkg) {
		a = m.zeroSince(n.Type, m.origin(n), 0)
	} else {
		a = m.Heap.Unknown(n.Type, m.origin(n))
		a.Opaque.Call, a.Opaque.NonNil = n.Sym, n.Type.IsError()
	}
	cell = m.Heap.NewCell(n.Type, value.Of(a))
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
		pointers := m.resolve(m.eval(n.Operand()), n.Operand().Type)
		if n == m.frame.replacing {
			m.noteReplacement(pointers)
		}
		for _, a := range pointers {
			if cell := m.Heap.Pointee(a.Atom); cell != nil {
				out = append(out, place{cell: cell, when: a.When, via: a.Via})
			}
		}
	case ir.Field:
		structs := m.resolve(m.eval(n.Operand()), n.Operand().Type)
		if m.readersAreRun(n) {
			m.askForObject(structs, m.origin(n))
		}
		if isPartOf(m.frame.assigning, n) {
			m.noteWrite(structs, n)
			structs = m.detach(structs, n.Operand())
		}
		out = m.fields(structs, n)
	case ir.Index:
		if n.Operand().Type.Kind != reflect.Map {
			out = m.elementPlaces(m.eval(n.Operand()), m.eval(n.Key()), m.origin(n))
			break
		}
		fallthrough
	default:
		return []place{{cell: m.Heap.NewCell(n.Type, m.eval(n))}}
	}
	if len(out) == 0 {
		return []place{{cell: m.Heap.NewCell(n.Type, m.Unknown(n.Type, m.origin(n)))}}
	}
	return out
}

// detach gives a local variable, or a field of one, its own copy of the unknown struct in it, before a part of that is assigned.
// Until then all copies of an unknown struct are one value, so that b := a; b.Key = nil would change a too.
func (m *machine) detach(structs value.Value, holder *ir.Node) value.Value {
	root := holder
	for root.Op == ir.Field {
		root = root.Operand()
	}
	if root.Op != ir.Local || len(structs) != 1 || !isLost(structs[0].Atom) {
		return structs
	}
	places := m.places(holder)
	if len(places) != 1 {
		return structs
	}
	m.Heap.ObjectOf(structs[0].Atom) // Copy only copies one that has its fields
	structs = m.Heap.Copy(structs)
	m.Store(places[0].cell, structs)
	return structs
}

// readersAreRun reports whether a field or a package variable is being followed to those who read it.
func (m *machine) readersAreRun(n *ir.Node) bool {
	return m.plan.Answered(value.Question{About: value.Readers, Name: n.Sym.Ref, Owner: callgraph.OwnerOf(n)})
}

// isPartOf reports whether an expression, which may be nil, is the field whole, or a field of that at any depth.
func isPartOf(n, whole *ir.Node) bool {
	for n != nil && n != whole && n.Op == ir.Field {
		n = n.Operand()
	}
	return n == whole
}

// fields returns the cell of the field n in each of the structs.
func (m *machine) fields(structs value.Value, n *ir.Node) []place {
	var out []place
	for _, a := range structs {
		if o := m.Heap.ObjectOf(a.Atom); o != nil {
			out = append(out, place{cell: m.field(o, n), when: a.When})
		}
	}
	return out
}

func (m *machine) field(o *value.Object, n *ir.Node) *value.Cell {
	cell := o.Lookup(n.Sym.Name)
	if cell == nil {
		cell = o.Add(n.Sym.Name, n.Type, o.Missing(
			func() *value.Atom {
				a := m.zeroSince(n.Type, o.Origin, o.Born)
				if a.Kind == value.Struct { // it has been there all along
					a.Object.Exposed = o.Exposed
				}
				return a
			},
			func(whole *value.Atom) value.Value { return m.unknownField(whole, n.Sym, n.Type) }))
	}
	cell.Sym, cell.Type = n.Sym, n.Type
	return cell
}

// unknownField returns a field of a struct that is filled in at run time.
func (m *machine) unknownField(whole *value.Atom, field *ir.Symbol, t *ir.Type) value.Value {
	v := m.library.UnknownField(whole, field, t)
	if len(v) == 1 && v[0].Kind == value.Unknown && v[0].Opaque.Injected {
		return m.inject(v[0].Atom)
	}
	return v
}

func (m *machine) load(n *ir.Node) value.Value {
	if n.Op == ir.Local {
		return m.current(m.local(n), n)
	}
	v := m.read(m.places(n), n)
	if n.Op != ir.Deref && m.readersAreRun(n) {
		m.askForObject(v, m.origin(n))
	}
	return v
}

func (m *machine) read(places []place, n *ir.Node) value.Value {
	values := make([]value.Value, len(places))
	for i, p := range places {
		values[i] = m.current(p.cell, n).Under(p.when)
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
	return m.Heap.Join(values...)
}

func (m *machine) address(n *ir.Node) value.Value {
	var out value.Value
	operand := n.Operand()
	if operand.Type.Kind != reflect.Struct || !m.graph.Followable(operand.Type.Pkg) {
		m.frame.assigning = operand
	}
	for _, p := range m.places(operand) {
		p.cell.Private = false
		out = append(out, value.Alt{Atom: &value.Atom{Kind: value.Pointer, Type: n.Type, Origin: m.origin(n), Cell: p.cell}, When: p.when})
	}
	return m.via(operand, out)
}

// assignTo assigns v. Through a pointer with several targets it overwrites them all,
// since each is nearly always the only one that exists on its path.
func (m *machine) assignTo(target *ir.Node, v value.Value) {
	at := m.origin(target)
	if m.frame.assigning = callgraph.Holder(target); m.frame.assigning != nil {
		m.noteAssignment(m.frame.assigning, v)
	}
	if target.Op != ir.Local {
		m.noteHeld(v)
	}
	switch {
	case target.Op == ir.Index && target.Operand().Type.Kind == reflect.Map:
		maps, key := m.eval(target.Operand()), m.eval(target.Key())
		m.Share(key)
		if !key.All(calc.IsConst) { // a store of entities, rather than a bag of attributes
			m.Share(v)
		}
		m.noteEntry(target.Type)
		m.Put(maps, key, v, at)
		return
	case target.Op == ir.Index:
		m.storeElement(target, v)
		return
	case target.Op == ir.Field:
		v = m.intoField(v, target.Sym, callgraph.OwnerOf(target), at)
	}
	if target.Op != ir.Local && v.Any(func(a *value.Atom) bool {
		return a.Kind == value.List && a.Origin.Node != nil && a.Origin.Node.Text == "append"
	}) {
		v = calc.Growing(v) // as in s.queue = append(s.queue, x), which other calls do too
	}
	m.frame.replacing = target
	for i, p := range m.places(target) {
		if i > 0 {
			v = m.Heap.Copy(v)
		}
		if isNotSetUp(p.cell, v) {
			continue
		}
		m.retire(p.cell)
		m.Store(p.cell, calc.Assigned(v, target.Type))
	}
}

// isNotSetUp reports whether a zero that nobody wrote is being put in a field of a struct that was reached through a nil pointer:
//
//	config := *s.config
//	config.Producer.RequiredAcks = s.acks
//
// The run has then missed what sets s up, or has only a doubt for it, and the zero says as little as the nil.
func isNotSetUp(field *value.Cell, v value.Value) bool {
	return field.Owner != nil && field.Owner.Lost && v.All(func(a *value.Atom) bool { return a.Implicit && a.IsZero() }) &&
		field.Owner.Rest.Value().All(func(a *value.Atom) bool { return a.Kind == value.Unknown && (a.Opaque.WasNil || a.Opaque.Stale) })
}

// noteAssignment handles what follows from v being put in a field or a package variable, or in something that one holds.
func (m *machine) noteAssignment(holder *ir.Node, v value.Value) {
	at, name, owner := m.origin(holder), holder.Sym.Ref, callgraph.OwnerOf(holder)
	m.effort.stored[calc.Signature(calc.Hash(name), v.Where(func(a value.Alt) bool { return a.Kind == value.Const }), 0)] = true
	m.askWhoReads(v, name, owner, at)
	if holder.Op == ir.Global {
		m.exposeToProgram(v)
	}
}

// intoField prepares v for being stored in a field.
func (m *machine) intoField(v value.Value, field *ir.Symbol, owner string, at value.Origin) value.Value {
	// A new UUID has a use besides the key if it goes into a library's field, or one such as OrderID.
	// Any other field of the user's may only be carrying it to the message.
	if !calc.NamesKey(field.Name) && (!m.graph.Followable(field.Pkg) || calc.EndsInWord(field.Name, "id")) {
		m.Share(v)
	}
	m.noteHeld(v)
	switch {
	case m.graph.Client(field.Pkg) != nil:
		return v.SetAt(at)
	case m.graph.Followable(field.Pkg):
		m.askWhoReads(v, field.Ref, owner, at)
		for _, a := range v.Where(func(a value.Alt) bool { return a.Kind == value.Chan }) {
			a.Channel.Holders = value.Also(a.Channel.Holders, value.Question{About: value.Readers, Name: field.Ref, Owner: owner})
			m.seekListeners(a.Channel, at)
		}
	default: // a library's struct: http.Server's Handler, cobra.Command's Run
		m.escape(v, handover{at: at})
	}
	return v
}
