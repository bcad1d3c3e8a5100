package finding

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/source"
)

// DropPartialFixes removes the fixes that need one which none of the findings has.
func DropPartialFixes(findings []Finding) {
	for dropped := true; dropped; {
		moved := map[source.Position]bool{}
		for _, f := range findings {
			if f.Fix != nil {
				moved[f.Fix.Moves] = true
			}
		}
		dropped = false
		for i, f := range findings {
			if f.Fix != nil && slices.ContainsFunc(f.Fix.Needs, func(at source.Position) bool { return !moved[at] }) {
				findings[i].Fix, dropped = nil, true
			}
		}
	}
}
