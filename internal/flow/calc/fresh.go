package calc

import (
	"strings"
	"unicode"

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
func NamesKey(field string) bool { return EndsInWord(field, "key") }

// EndsInWord reports whether the last word of an identifier is the given one: "id" is that of OrderID, and not that of Paid.
func EndsInWord(name, word string) bool {
	start := len(name) - len(word)
	return start >= 0 && strings.EqualFold(name[start:], word) && (start == 0 || unicode.IsUpper(rune(name[start])) || name[start-1] == '_')
}

// Share notes that the fresh values in v are put to another use than that of a key. A new UUID
// that also goes into the payload is the ID of an entity, and so a real key.
func (c *Calc) Share(v value.Value) {
	const maxDepth = 4 // in fields
	value.Reach(v, func(a *value.Atom, field string, depth int) bool {
		if NamesKey(field) || c.Graph.IsProducer(a.Type) {
			return false
		}
		c.Heap.Work++
		if IsFresh(a) {
			a.Opaque.Fresh.Shared = true
		}
		return depth < maxDepth
	})
}
