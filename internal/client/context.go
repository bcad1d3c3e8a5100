package client

import "github.com/kafkalint/kafkalint/internal/value"

// Context is the handle of a context.Context whose making the host has seen.
type Context interface {
	// Endless reports whether it has no deadline and cannot be cancelled.
	Endless() bool
}

// IsEndless reports whether ctx is certain never to end.
func IsEndless(ctx value.Value) bool {
	return ctx.All(func(a *value.Atom) bool {
		made, ok := a.Handle().(Context)
		return ok && made.Endless()
	})
}
