package value

// Milestone is a point in the code that some paths have passed. The zero value has been passed by none.
type Milestone struct{ cell *Cell }

// Pass notes that the current path passes m.
func (h *Heap) Pass(m *Milestone) {
	if m.cell == nil { // it is older than every branch, so that the others keep the first value
		m.cell = &Cell{Type: BoolType, value: Of(plainFalse)}
	}
	h.Store(m.cell, Of(plainTrue))
}

// Passed reports whether every way to the current place has passed m.
func (m Milestone) Passed() bool { return m.cell != nil && m.cell.Value().All(isTrue) }

// MayBePassed reports whether any has.
func (m Milestone) MayBePassed() bool { return m.cell != nil && m.cell.Value().Any(isTrue) }

func isTrue(a *Atom) bool { return a.Int == 1 }
