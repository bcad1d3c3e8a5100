package rekey

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kafkalint/kafkalint/internal/hashing"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
)

const (
	// partitions is the count that shares are given for, since the code does not tell the real one.
	partitions = 12
	// byChance is the percentage of keys that move when the new partition has nothing to do with the old.
	byChance = (100*(partitions-1) + partitions/2) / partitions

	migrate = "write to a new topic, or stop the producers and let consumers drain this one before you deploy"
)

// placement compares the partitioners.
func placement(pass *rule.Pass, was, is writer) (rule.Fault, bool) {
	old, wasKnown := partitionerOf(was.producer)
	now, isKnown := partitionerOf(is.producer)
	if !wasKnown || !isKnown || !placesByKey(old.Value) || !keysMatter(pass, was, is) {
		return rule.Fault{}, false
	}
	fault := settingFault("placement", is.producer, now.At)
	if now.Value.Scheme.Spreads() {
		fault.Message = fmt.Sprintf("producer for %s now uses %s, which ignores keys, instead of %s, so %s of messages leave their key's partition and can be read out of order; keep the old partitioner, or declare the topic //kafkalint:unordered",
			rule.Topic(is.Topic), cmp.Or(now.Value.Name, string(now.Value.Scheme)), hashName(old.Value), share(byChance, partitions))
		return fault, true
	}
	moved := movement(old.Value, now.Value)
	if moved == "" || !placesByKey(now.Value) {
		return rule.Fault{}, false
	}
	var change string
	switch oldName, name := hashName(old.Value), hashName(now.Value); {
	case name != oldName:
		change = fmt.Sprintf("with %s instead of %s", name, oldName)
	case now.Value.Scheme.Hashes(): // the user's function was named for the hash that it failed to be
		change = fmt.Sprintf("with %s instead of the hand-written %[1]s", name)
	case old.Value.Scheme.Hashes():
		change = fmt.Sprintf("with the hand-written %s instead of the standard one", name)
	default:
		change = "differently in " + name
		if now.Value.Custom.At.Editable() {
			fault.At = now.Value.Custom.At
		}
	}
	fault.Message = fmt.Sprintf("producer now hashes the keys of %s %s, so %s, and a moved key's new events can be read before its old ones; keep the old hash, %s",
		rule.Topic(is.Topic), change, moved, migrate)
	return fault, true
}

// keysMatter reports whether the partitioner places the messages in both versions, and anything rests on where.
func keysMatter(pass *rule.Pass, was, is writer) bool {
	needs := pass.Topics.Of(is.Send)
	return !was.Partition.Binding && !is.Partition.Binding && !needs.SinglePartition && (needs.Order != policy.Unordered || needs.Compacted)
}

// partitionerOf returns the partitioner, if it is the same on every path that is not opt-in.
func partitionerOf(p *model.Producer) (model.Choice[model.Partitioner], bool) {
	return agreed(p.Partitioner, func(a, b model.Partitioner) bool {
		return a.Scheme == b.Scheme && (a.Scheme != model.Other || a.Name == b.Name)
	})
}

func placesByKey(p model.Partitioner) bool {
	return p.Scheme.Hashes() || p.Scheme == model.Other && len(examples(p)) > 0
}

// examples returns what shows a hand-written partitioner to be none of the known hashes.
func examples(p model.Partitioner) []model.Mismatch {
	if p.Scheme != model.Other || p.Custom == nil {
		return nil
	}
	return p.Custom.Mismatches
}

func hashName(p model.Partitioner) string {
	if p.Scheme.Hashes() {
		return rule.HashName(p.Scheme)
	}
	return cmp.Or(p.Name, "a hand-written partitioner")
}

// movement says, as a clause, which keys two hashes place differently. It is empty unless some certainly are.
func movement(old, now model.Partitioner) string {
	switch {
	case old.Scheme.Hashes() && now.Scheme.Hashes():
		if old.Scheme == now.Scheme {
			return ""
		}
		return keysMove(disagreement(old.Scheme, now.Scheme), partitions)
	case old.Scheme.Hashes():
		return departure(now, old.Scheme)
	case now.Scheme.Hashes():
		return departure(old, now.Scheme)
	}
	for _, a := range examples(old) {
		for _, b := range examples(now) {
			if a.Partitions > 0 && a.Partitions == b.Partitions && a.Key == b.Key && a.Got != b.Got && old.Custom.Defect+now.Custom.Defect == "" {
				return fmt.Sprintf("keys move (%q from partition %d to %d of %d)", a.Key, a.Got, b.Got, a.Partitions)
			}
		}
	}
	return ""
}

// departure is movement between a hand-written partitioner and a known hash.
func departure(custom model.Partitioner, known model.Scheme) string {
	i := slices.IndexFunc(examples(custom), func(m model.Mismatch) bool { return m.Reference == known })
	if i < 0 {
		return ""
	}
	switch m := examples(custom)[i]; {
	case m.Partitions == 0: // plainly another hash
		return keysMove(byChance, partitions)
	case m.Percent == 0:
		return fmt.Sprintf("keys such as %q move", m.Key)
	default:
		return keysMove(m.Percent, m.Partitions)
	}
}

// disagreement returns the percentage of keys that two hashes place differently.
func disagreement(a, b model.Scheme) int {
	isFNV := func(s model.Scheme) bool { return s == model.FNV1a || s == model.FNV1aReference }
	if !isFNV(a) || !isFNV(b) {
		return byChance
	}
	// These two reduce the same sum, so trying each remainder with each sign covers all keys.
	moved := 0
	for remainder := range uint32(partitions) {
		for _, sum := range []uint32{remainder, remainder | 1<<31} {
			if hashing.Abs(sum, partitions) != hashing.Mask(sum, partitions) {
				moved++
			}
		}
	}
	return (100*moved + partitions) / (2 * partitions)
}

func keysMove(percent, partitions int) string { return share(percent, partitions) + " of keys move" }

func share(percent, partitions int) string {
	return fmt.Sprintf("with %d partitions about %d%%", partitions, percent)
}
