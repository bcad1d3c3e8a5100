package rekey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/rule"
)

// key compares the fields that the keys are taken from.
func key(pass *rule.Pass, was, is writer) (rule.Fault, bool) {
	for _, w := range []writer{was, is} {
		if p, known := partitionerOf(w.producer); !known || !placesByKey(p.Value) {
			return rule.Fault{}, false
		}
	}
	old, now, ok := replaced(was.KeyFields, is.KeyFields)
	if !ok || !keysMatter(pass, was, is) {
		return rule.Fault{}, false
	}
	at := now.At
	if !at.Editable() { // a generated getter, say
		at = is.KeyPlace()
	}
	return rule.Fault{At: at, Cause: "key", Message: fmt.Sprintf(
		"message for %s is now keyed by %s instead of %s, so %s, and new events can be read before the old ones that they follow; keep the old key, %s",
		rule.Topic(is.Topic), now, old, keysMove(byChance, partitions), migrate)}, true
}

// replaced finds a field that has taken the place of another of its struct. That one must
// still be declared, or it was only renamed. Fields of different structs may well hold one value.
func replaced(before, after []model.Field) (old, now model.Field, ok bool) {
	for _, old := range without(before, after) {
		for _, now := range without(after, before) {
			if old.Owner == now.Owner && old.Name != now.Name && slices.Contains(now.Declared, old.Name) {
				return old, now, true
			}
		}
	}
	return old, now, false
}

// without returns the fields that none of the others may stand for.
func without(fields, others []model.Field) []model.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f model.Field) bool {
		return slices.ContainsFunc(others, func(other model.Field) bool { return other.Owner == f.Owner && meaning(other) == meaning(f) })
	})
}

// meaning is equal for the spellings of one thing: an order's ID and OrderID, or its CustomerID and Customer.ID.
func meaning(f model.Field) string {
	path := strings.ToLower(strings.ReplaceAll(f.Path, ".", ""))
	return strings.TrimPrefix(path, strings.ToLower(f.Owner))
}
