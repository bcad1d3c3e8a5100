package rekey

import (
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

// settled returns the value of a setting, if it has only one that is not opt-in.
func settled[T comparable](s model.Setting[T]) (model.Choice[T], bool) {
	return agreed(s, func(a, b T) bool { return a == b })
}

// agreed is settled with an equality of the caller's.
func agreed[T any](s model.Setting[T], equal func(a, b T) bool) (model.Choice[T], bool) {
	return s.Certainly(func(v T) bool { return equal(v, s.Usual().Value) })
}

// settingFault places a fault where the user chose a value, or else where they make the producer.
func settingFault(cause string, p *model.Producer, chosen source.Position) rule.Fault {
	if !chosen.Editable() {
		chosen = p.Place()
	}
	return rule.Fault{At: chosen, Cause: cause, Producer: p, Related: []finding.Related{rule.Note(p.Place(), "the producer is made here")}}
}
