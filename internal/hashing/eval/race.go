package eval

import "slices"

// races finds variables that two goroutines fill from their keys with no lock in common.
// The goroutines are played one after the other.
type races struct {
	held    []*Value            // the locks
	writes  map[*Value][]*Value // by this goroutine, with the locks then held; nil unless goroutines are played
	earlier map[*Value][]*Value // by the goroutine before
	// channels is one lock that any use of a channel takes, since a channel may serve as one.
	channels Value
}

// NextGoroutine says that later runs may overlap with those since its last call.
// What they both write without a common lock is marked Raced.
func (m *Machine) NextGoroutine() {
	m.races.earlier, m.races.writes = m.races.writes, map[*Value][]*Value{}
}

// RenewGlobals gives later runs package variables of their own, so that they share with earlier ones only what they are handed.
func (m *Machine) RenewGlobals() {
	clear(m.globals)
	clear(m.inits)
}

// Concurrent reports whether NextGoroutine has been called.
func (m *Machine) Concurrent() bool { return m.races.writes != nil }

// Lock takes the exclusive lock that the variable stands for.
func (m *Machine) Lock(lock *Value) {
	m.Spend(len(m.races.held))
	if !slices.Contains(m.races.held, lock) {
		m.races.held = append(slices.Clip(m.races.held), lock)
	}
}

// Unlock releases the lock.
func (m *Machine) Unlock(lock *Value) {
	m.Spend(len(m.races.held))
	m.races.held = slices.DeleteFunc(slices.Clone(m.races.held), func(held *Value) bool { return held == lock })
}

func (r *races) write(cell *Value, v Value) Value {
	if v.Marks&FromKey == 0 {
		return v
	}
	r.writes[cell] = r.held
	if locks, shared := r.earlier[cell]; shared && !slices.ContainsFunc(locks, func(lock *Value) bool { return slices.Contains(r.held, lock) }) {
		return v.With(Raced)
	}
	return v
}
