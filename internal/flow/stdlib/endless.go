package stdlib

import "github.com/kafkalint/kafkalint/internal/client"

// Endless implements client.Context.
func (d *derivedContext) Endless() bool {
	return d.detach || d.made == nil && (d.parent == nil || client.IsEndless(d.parent))
}
