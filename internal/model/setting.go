package model

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Setting is every value that one option of a producer can take.
type Setting[T any] []Choice[T]

// Choice is one possible value of a setting.
type Choice[T any] struct {
	Value T
	Known bool // false if the value is only known at run time
	OptIn bool // taken only when somebody overrides a default
	Open  bool // a caller outside the program could still give the setting another value

	// At is where the user chose the value, and Set where it is given to the
	// client. Neither is valid when the value is the client's default.
	At, Set source.Position
	// Omitted is the literal of the user's own that leaves the value out, if the default comes about that way.
	Omitted source.Position
}

// Always returns a setting that only has the client's default v.
func Always[T any](v T) Setting[T] { return Setting[T]{{Value: v, Known: true}} }

// Explicit reports whether the program chose the value, rather than the client.
func (c Choice[T]) Explicit() bool { return c.At.IsValid() }

// Certainly reports whether every choice that is not opt-in is known and
// satisfies test. It returns one of them, an explicit one if there is any.
func (s Setting[T]) Certainly(test func(T) bool) (witness Choice[T], ok bool) {
	for _, c := range s {
		if c.OptIn {
			continue
		}
		if !c.Known || !test(c.Value) {
			return Choice[T]{}, false
		}
		if !ok || c.Explicit() && !witness.Explicit() {
			witness, ok = c, true
		}
	}
	return witness, ok
}

// Usual returns the first choice that is not opt-in, or the zero Choice if there is none.
func (s Setting[T]) Usual() Choice[T] {
	if i := slices.IndexFunc(s, func(c Choice[T]) bool { return !c.OptIn }); i >= 0 {
		return s[i]
	}
	return Choice[T]{}
}

// Possibly reports whether any choice, opt-in or unknown, may satisfy test.
func (s Setting[T]) Possibly(test func(T) bool) bool {
	for _, c := range s {
		if !c.Known || test(c.Value) {
			return true
		}
	}
	return false
}

// Open reports whether a caller outside the program could still change s.
func (s Setting[T]) Open() bool {
	return slices.ContainsFunc(s, func(c Choice[T]) bool { return c.Open })
}

// Is returns a test for equality with want.
func Is[T comparable](want T) func(T) bool {
	return func(v T) bool { return v == want }
}
