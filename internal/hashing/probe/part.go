package probe

import (
	"slices"
	"strings"
)

// layout makes a key of the part that a partitioner may go by, and the rest.
type layout func(part, rest string) string

// readsPart reports whether one part of a key decides its partition alone: a run of
// bytes at either end, or a field between separators that the code looks for.
func (w *sweep) readsPart() bool {
	long := func(part string) string { return strings.Repeat(part, 8) }
	layouts := []layout{
		func(part, rest string) string { return long(part) + rest },
		func(part, rest string) string { return rest + long(part) },
	}
	for _, c := range w.compared {
		if sep := c.Text; sep != "" {
			layouts = append(layouts,
				func(part, rest string) string { return part + sep + part + sep + rest },
				func(part, rest string) string { return rest + sep + part + sep + part })
		}
	}
	return slices.ContainsFunc(layouts, w.goesByPart)
}

// goesByPart reports whether the partition changes with the part, and never with the rest.
func (w *sweep) goesByPart(key layout) bool {
	s := w.open(w.survey.session.variant, largeCount, sweepSeed)
	var firsts []outcome
	for _, part := range []string{"acme", "north", "4711", "k9z2"} {
		var group []outcome
		for _, rest := range fillers {
			o := s.send(key(part, rest))
			if group = append(group, o); !isPlaced(o) || varies(group) {
				return false
			}
		}
		firsts = append(firsts, group[0])
	}
	return varies(firsts)
}
