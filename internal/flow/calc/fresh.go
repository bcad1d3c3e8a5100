package calc

import (
	"strings"

	"github.com/kafkalint/kafkalint/internal/value"
)

// The sources of fresh values.
const (
	Counter = "a counter"
	Clock   = "the clock"
	Random  = "a random number"
	NewID   = "a new ID"
)

// Fresh marks an unknown value as one that differs each time, and returns it.
func (c *Calc) Fresh(a *value.Atom, what string) *value.Atom {
	a.Opaque.Fresh = &value.Fresh{What: what, Born: c.Heap.Now()}
	return a
}

// NamesKey reports whether a field is named for a key, so that a value in it has no other use.
func NamesKey(field string) bool {
	const key = "key"
	return len(field) >= len(key) && strings.EqualFold(field[len(field)-len(key):], key)
}

// Share notes that the fresh values in v are put to another use than that of a key.
func (c *Calc) Share(v value.Value) {
	value.Reach(v, func(a *value.Atom, field string, depth int) bool {
		if NamesKey(field) || c.Graph.IsProducer(a.Type) {
			return false
		}
		c.Heap.Work++
		if a.Kind == value.Unknown && a.Opaque.Fresh != nil {
			a.Opaque.Fresh.Shared = true
		}
		return depth < 4
	})
}
