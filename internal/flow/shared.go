package flow

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file decides how far what a cell holds can be trusted. That a run has seen no assignment
// proves nothing: it has to have run all that the index lists, and in an order that shows them.

// spot is something that holds a value: a cell, an entry of an object, or both.
type spot struct {
	cell  *value.Cell // nil for an entry that nothing has touched
	owner *value.Object
	name  ir.Ref // of a field or a package variable
	entry string // of a map, as indexName gives it
}

// holder returns the cell under which reads and writes of s are matched.
func (s spot) holder() *value.Cell {
	if s.owner != nil {
		return s.owner.Rest
	}
	return s.cell
}

func spotOf(cell *value.Cell) spot {
	s := spot{cell: cell, owner: cell.Owner}
	if cell.Sym != nil {
		s.name = cell.Sym.Ref
	}
	return s
}

// change is what a cell held until a time.
type change struct {
	until int
	value value.Value
}

// Store implements stdlib.Host.
func (m *machine) Store(cell *value.Cell, v value.Value) {
	if o := cell.Owner; o != nil && o.Lost && o.Rest.Value().All(isUnsettled) { // o is a doubt, and what it stands for may be written after this
		return
	}
	if !cell.Private {
		m.rerunWatchers(cell, v)
		m.frame.keepForFailures(cell)
		cell.Stored, cell.StoredUnder = m.Heap.Now(), m.branches
		s := spotOf(cell)
		m.schedule.Write(m.task, s.holder(), s.name.Name)
		if past := m.earlier[cell]; cell.Born < m.postponed && (len(past) == 0 || past[len(past)-1].until < m.postponed) {
			m.earlier[cell] = append(past, change{m.Heap.Now(), cell.Value()})
		}
		for _, old := range cell.Value() {
			if old.Kind == value.Struct { // all its fields change with it
				m.schedule.Write(m.task, old.Object.Rest, "")
			}
		}
	}
	m.Heap.Store(cell, v)
}

// current returns what a cell holds when a node reads it.
func (m *machine) current(cell *value.Cell, n *ir.Node) value.Value {
	if cell.Private || len(cell.Value()) == 0 {
		return cell.Value()
	}
	return m.observe(m.orDecoded(cell, m.withEarlier(cell)), spotOf(cell), cell.Type, n)
}

// withEarlier returns what a cell holds. A goroutine that the schedule has put off
// may really have run at its go statement, so it also sees what the cell held then.
func (m *machine) withEarlier(cell *value.Cell) value.Value {
	for _, c := range m.earlier[cell] {
		if 0 < m.started && m.started < c.until && c.until < m.task.Root().Born {
			return m.Heap.Join(cell.Value(), c.value).Current()
		}
	}
	return cell.Value()
}

// orDecoded allows for a zero, exported field to have been filled in by reflection, as a plugin's host fills in the configuration
// that the plugin hands it. That is for a struct from an earlier task. If the field has a tag, it is taken to be filled in.
// If not, zero stays the default, and even that doubt is only raised where structs of the type are found by type and not traced.
func (m *machine) orDecoded(cell *value.Cell, v value.Value) value.Value {
	if cell.Owner == nil || cell.Sym == nil || len(v) != 1 || !v[0].IsZero() || !v[0].Implicit && cell.Type.Kind != reflect.Slice || !token.IsExported(cell.Sym.Name) {
		return v
	}
	original, tagged := cmp.Or(cell.Owner.Original, cell.Owner), cell.Sym.Tag != ""
	if original.Born == 0 || original.Born > m.task.Root().Born || !tagged && !m.isFoundByType(original.Type) {
		return v
	}
	decoded := m.library.UnknownField(m.standIn(doubtKey{cell, decoder}, ir.Invalid, v[0].Origin), cell.Sym, cell.Type)
	if len(decoded) == 1 && (!tagged || cell.Type.Kind == reflect.Bool) { // a switch is off until somebody turns it on
		return m.WithDefault(decoded[0].Atom, v, value.Implied).Current()
	}
	return decoded.Current()
}

// isShared reports whether code other than the statements that are running may change an object.
func (m *machine) isShared(o *value.Object) bool { return !o.Lost && (o.Born < m.since || o.Exposed) }

// whoChanges returns the question of what else changes a spot, or the one that it is a copy of, if anything can.
func (m *machine) whoChanges(s spot) []value.Question {
	q := value.Question{About: value.Writers, Name: s.name}
	if s.owner == nil {
		if !m.graph.Followable(s.name.Pkg) {
			return nil
		}
		return []value.Question{q}
	}
	original := cmp.Or(s.owner.Original, s.owner)
	if q.Owner = s.owner.Type.Name; original.Born > m.task.Root().Born {
		q.About = value.Changes
	}
	isKnown := m.graph.Followable(s.name.Pkg) || m.graph.Client(s.name.Pkg) != nil
	if !isKnown || !m.isShared(s.owner) && !m.isShared(original) || m.plan.IsUnwritten(q.Name, q.Owner) {
		return nil
	}
	if m.plan.IsChangedByValues(q) { // nothing tells who calls those, so all who have had the struct are asked
		return append(slices.Clip(original.Borrowers), q)
	}
	return []value.Question{q}
}

// observe adds to v, which a spot holds, an alternative for whatever else may be there.
func (m *machine) observe(v value.Value, s spot, t *ir.Type, n *ir.Node) value.Value {
	if s.owner != nil && s.owner.Lost {
		return v
	}
	holder := s.holder()
	questions := value.Also(holder.Doubts, m.whoChanges(s)...)
	if s.cell != nil && s.cell != holder {
		questions = value.Also(questions, s.cell.Doubts...)
	}
	shared := holder.Born < m.since || s.owner != nil && s.owner.Exposed || holder.Captured
	key, strength := doubtKey{holder, s.name.Name + s.entry}, value.NoDefault
	if questions = m.Pending(questions...); len(questions) == 0 {
		if !shared {
			return v
		}
		switch staleness := m.staleness(s, n); {
		case staleness == order.Current:
			return v
		case t.Kind == reflect.Slice && !t.IsBytes():
			m.watch(s.cell)
			return calc.Growing(v)
		case staleness == order.LaterPass:
			strength = value.Implied
		}
		key.name += "?" // apart from the doubt that still has questions
	}
	other := m.standIn(key, t, v[0].Origin)
	other.Opaque.Stale, other.Opaque.Questions = true, value.Also(other.Opaque.Questions, questions...)
	whether := m.Heap.Ask(other, "changed", false, strength)
	return m.OrUnknown(value.Either(whether, v, value.Of(other)), t, v[0].Origin).Current()
}

// isDoubt reports whether a is the alternative that observe adds.
func isDoubt(a value.Alt) bool { return a.Kind == value.Unknown && a.Opaque.Stale }

// staleness notes a read of a shared spot, and returns how far its value can be trusted.
func (m *machine) staleness(s spot, n *ir.Node) order.Staleness {
	holder := s.holder()
	repeats := m.repeat != nil && holder.Born < m.repeat.Born || !m.task.Once && holder.Born < m.task.Born
	if c := s.cell; c != nil && c.Stored > m.since && c.StoredUnder <= m.branches { // this pass has just assigned it
		repeats = false
	}
	staleness := m.schedule.Read(m.task, holder, s.name.Name, n, repeats)
	if s.owner != nil && s.owner.Escaped {
		field := strayWrite{s.name, s.owner.Type.Ref()}
		if staleness = max(staleness, m.schedule.Read(m.task, field, s.name.Name, n, false)); m.strayWrites[field] {
			return order.Concurrent
		}
	}
	return staleness
}

// strayWrite is a field that a callback assigns in a struct which a library has passed to it.
// That struct may be any of its type that the program has given to a library.
type strayWrite struct{ field, owner ir.Ref }

// noteWrite handles an assignment to, or within, the field n of one of the structs.
func (m *machine) noteWrite(structs value.Value, n *ir.Node) {
	q := value.Question{About: value.Changes, Name: n.Sym.Ref, Owner: callgraph.OwnerOf(n)}
	if !m.plan.Answered(q) {
		return
	}
	questions := structs.Questions() // whose field is it?
	if q.About = value.Writers; !m.plan.Answered(q) {
		questions = value.Optionally(questions)
	}
	m.ask(m.origin(n), questions...)
	if structs.Any(func(a *value.Atom) bool { return a.Kind == value.Unknown && a.Opaque.FromLibrary }) {
		field := strayWrite{n.Sym.Ref, n.Operand().Type.Ref()}
		m.strayWrites[field] = true
		m.schedule.Write(m.task, field, "")
	}
}

// noteReplacement asks what pointers point to, if a whole struct is overwritten through them and one of its fields matters.
func (m *machine) noteReplacement(pointers value.Value) {
	for _, a := range pointers {
		if a.Kind == value.Unknown && a.Type.Kind == reflect.Pointer && m.plan.Watches(a.Type.Elem) {
			m.ask(a.Origin, a.Opaque.Questions...)
		}
	}
}

// doubtKey identifies the unknown value that stands for changes to one spot.
type doubtKey struct {
	holder *value.Cell
	name   string
}

// decoder is the name in the doubtKey of what a decoder puts in a field.
const decoder = "="

func (m *machine) standIn(key doubtKey, t *ir.Type, at value.Origin) *value.Atom {
	if m.doubts[key] == nil {
		m.doubts[key] = m.Heap.Unknown(t, at)
	}
	return m.doubts[key]
}

// Recall implements stdlib.Host.
func (m *machine) Recall(key any, at value.Origin) { m.schedule.Read(m.task, key, "", at.Node, false) }

// Announce implements stdlib.Host.
func (m *machine) Announce(key any) { m.schedule.Write(m.task, key, "") }

// How many fields deep a value is searched for what it holds: at most, and where only what lies close at hand matters.
const (
	maxReach  = 5
	nearReach = 2
)

// exposeToProgram notes that code which is not followed can reach the objects in v.
func (m *machine) exposeToProgram(v value.Value) {
	value.Reach(v, func(a *value.Atom, _ string, _ int) bool {
		m.Heap.Work++
		if a.Object == nil {
			return true
		}
		was := a.Object.Exposed
		a.Object.Exposed = true
		return !was
	})
}
