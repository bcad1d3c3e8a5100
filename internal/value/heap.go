package value

import (
	"slices"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Cell is a variable, a field or an element.
type Cell struct {
	Sym     *ir.Symbol // of a field or a package variable
	Owner   *Object    // of a field
	Type    *ir.Type
	Born    int  // the clock when it came to exist
	Private bool // a local variable that no pointer or closure refers to
	// Captured means that a function literal assigns it, which may be called from anywhere.
	Captured bool
	// Doubts lead to code that is not followed and may have changed it.
	Doubts []Question
	// Stored is when it was last assigned, and StoredUnder how many undecided branches were then under way.
	Stored, StoredUnder int

	value  Value
	stamp  int // the clock of the last Capture to list it, so that each lists it once
	seenBy *search
}

// Value returns what the cell holds on the current path.
func (c *Cell) Value() Value { return c.value.Current() }

// Heap is the state of the program on the current path. Writes and assumptions
// are logged, so that one branch can be run, captured and undone before the next.
type Heap struct {
	// Work counts the effort spent so far, in units of about one small allocation. Users of the heap add their own.
	Work int
	// Precious, if set, picks the alternatives that Join keeps even beyond MaxAlts.
	Precious func(*Atom) bool
	// Scope, if set, returns the scope of the running code.
	Scope func() Scope

	clock int
	trail []write   // for Rewind
	path  []Literal // what the current path assumes

	// Capture and Join gather their results in these, so that each allocates once.
	captured []write
	joined   Value
	// conditions remembers the choice made for each compound condition, so that asking twice gives one answer.
	conditions map[string]*Choice
}

type write struct {
	cell     *Cell
	old, new Value
}

// Now returns a time that is later than the birth of every cell so far.
func (h *Heap) Now() int {
	h.clock++
	h.Work++
	return h.clock
}

// NewCell returns a cell that holds v.
func (h *Heap) NewCell(t *ir.Type, v Value) *Cell { return &Cell{Type: t, Born: h.Now(), value: v} }

// Store puts v into c.
func (h *Heap) Store(c *Cell, v Value) {
	h.trail = append(h.trail, write{cell: c, old: c.value})
	c.value = v
}

// Unknown returns a new value about which nothing is known. The NULs keep its ID from matching a constant when strings are joined.
func (h *Heap) Unknown(t *ir.Type, at Origin) *Atom {
	o := &Opaque{ID: "\x00" + strconv.Itoa(h.Now()) + "\x00"}
	if h.Scope != nil {
		o.MadeIn = h.Scope()
	}
	return &Atom{Kind: Unknown, Type: t, Origin: at, Opaque: o}
}

// NewChoice returns a choice among the given number of options, with no default.
func (h *Heap) NewChoice(options int) *Choice { return &Choice{Options: options, id: h.Now()} }

// Assume continues on the path where g holds, and reports whether there is one.
func (h *Heap) Assume(g Guard) bool {
	rest, ok := g.residual()
	for _, l := range rest {
		l.Choice.assumed = l.Option + 1
		h.path = append(h.path, l)
	}
	return ok
}

// Mark is a state to which the heap can return.
type Mark struct{ trail, path, clock int }

// Mark returns the current state.
func (h *Heap) Mark() Mark { return Mark{len(h.trail), len(h.path), h.Now()} }

// Changed calls visit for each write since m to a cell that existed then.
func (h *Heap) Changed(m Mark, visit func(*Cell)) {
	for _, w := range h.trail[m.trail:] {
		if w.cell.Born < m.clock {
			visit(w.cell)
		}
	}
}

// Forget drops the assumptions made since m, and keeps the writes.
func (h *Heap) Forget(m Mark) {
	for _, l := range h.path[m.path:] {
		l.Choice.assumed = 0
	}
	h.path = h.path[:m.path]
}

// Rewind returns to m. Cells made since keep their values: only the abandoned path can reach them.
func (h *Heap) Rewind(m Mark) {
	for _, w := range slices.Backward(h.trail[m.trail:]) {
		if w.cell.Born < m.clock {
			w.cell.value = w.old
		}
	}
	h.trail = h.trail[:m.trail]
	h.Forget(m)
}

// Outcome is how one path has changed the heap since a mark.
type Outcome struct {
	Guard  Guard // what the path has assumed
	writes []write
	clock  int
}

// Capture records the current path since m. If returning, local variables made since are left out.
func (h *Heap) Capture(m Mark, returning bool) Outcome {
	out := Outcome{clock: h.Now()}
	h.Work += len(h.trail) - m.trail
	h.captured = h.captured[:0]
	for _, w := range h.trail[m.trail:] {
		if c := w.cell; c.stamp != out.clock && !(returning && c.Private) {
			c.stamp = out.clock
			h.captured = append(h.captured, write{c, w.old, c.value})
		}
	}
	out.writes = slices.Clone(h.captured)
	var scratch [2 * maxGuard]Literal
	assumed := scratch[:0]
	for _, l := range slices.Backward(h.path[m.path:]) {
		if l.Choice.Strength != Success || l.Rank() != NoDefault { // "err == nil" would only crowd every guard
			assumed = append(assumed, l)
		}
	}
	out.Guard = Guard(assumed).trimmed()
	return out
}

// Merge rewinds to m and continues on all the outcomes at once. What they all
// assume stays assumed, and is removed from their guards.
func (h *Heap) Merge(m Mark, outcomes []Outcome) {
	h.Rewind(m)
	shared := outcomes[0].Guard
	for _, o := range outcomes[1:] {
		shared = shared.common(o.Guard)
	}
	h.Assume(shared)
	for i := range outcomes {
		outcomes[i].Guard, _ = outcomes[i].Guard.residual()
	}
	if len(outcomes) == 1 {
		for _, w := range outcomes[0].writes {
			w.cell.value = w.old // Rewind skips new cells, and Store must log the old value
			h.Store(w.cell, w.new)
		}
		return
	}
	var cells []*Cell
	writes := map[*Cell][]*write{}
	for i, o := range outcomes {
		for j, w := range o.writes {
			if writes[w.cell] == nil {
				writes[w.cell] = make([]*write, len(outcomes))
				cells = append(cells, w.cell)
			}
			writes[w.cell][i] = &o.writes[j]
		}
	}
	for _, c := range cells {
		h.Store(c, h.mergeCell(c, outcomes, writes[c]))
	}
}

// mergeCell joins what c holds in each outcome, given the write to it in each, if any.
func (h *Heap) mergeCell(c *Cell, outcomes []Outcome, writes []*write) Value {
	const usual = 4 // outcomes, for which these two stay on the stack
	values, guards := make([]Value, 0, usual), make([]Guard, 0, usual)
	untouched := c.value
	for i, o := range slices.Backward(outcomes) {
		v := untouched
		if w := writes[i]; w != nil {
			v, untouched = w.new, w.old
		} else if c.Born > o.clock {
			continue
		}
		values, guards = append(values, v), append(guards, o.Guard)
	}
	c.value = untouched // Rewind skips new cells, and the Store that follows must log the old value
	if !slices.ContainsFunc(values, func(v Value) bool { return !v.identical(values[0]) }) {
		return values[0]
	}
	for i := range values {
		values[i] = values[i].Under(guards[i])
	}
	slices.Reverse(values)
	return h.Join(values...)
}
