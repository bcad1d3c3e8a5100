package probe

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kafkalint/kafkalint/internal/hashing"
	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/library"
	"github.com/kafkalint/kafkalint/internal/model"
)

// reference is a known scheme, in its two parts.
type reference struct {
	scheme    model.Scheme
	hashName  string
	hash      func([]byte) uint32
	reduction Reduction
}

// references are in the order of model.Hashes.
func references() []reference {
	return []reference{
		{model.Murmur2, "murmur2", murmur2, Mask},
		{model.CRC32, library.CRC32, crc32.ChecksumIEEE, Unsigned},
		{model.FNV1a, library.FNV1a, hashing.FNV1a, Abs},
		{model.FNV1aReference, library.FNV1a, hashing.FNV1a, Mask},
	}
}

func murmur2(key []byte) uint32 { return hashing.Murmur2(key, hashing.KafkaSeed) }

// remainder is a way in which code takes a hash modulo the number of partitions.
type remainder struct {
	name  string
	apply func(hash uint32, partitions int) int
}

// remainders starts with the Reductions, in their order.
func remainders() []remainder {
	signed := func(hash uint32, n int) int { return int(int32(hash)) % n }
	return []remainder{
		{"masking the sign bit", hashing.Mask},
		{"abs", hashing.Abs},
		{"an unsigned remainder", hashing.Unsigned},
		{"a signed remainder", signed},
		{"adding the count to a negative remainder", func(hash uint32, n int) int { return (signed(hash, n) + n) % n }},
	}
}

// cause says how the mapping differs from the reference, or returns "". If
// it speaks of some keys only, it also returns their outcomes.
func (w *sweep) cause(ref reference) (string, []outcome) {
	if cause, shown := w.pinnedKeys(ref); cause != "" {
		return cause, shown
	}
	if r, ok := w.remainderOf(ref.hash); ok && r.name != remainders()[ref.reduction].name {
		return r.name + " instead of " + remainders()[ref.reduction].name, nil
	} else if ok {
		return w.exceptions(ref)
	}
	switch name := w.hashName(); name {
	case "":
		return w.exceptions(ref)
	case ref.hashName:
		return "", nil
	default:
		return name, nil
	}
}

// remainderOf finds the remainder that gives the partitions of all ordinary keys from the hash.
func (w *sweep) remainderOf(hash func([]byte) uint32) (remainder, bool) {
	for _, r := range remainders() {
		if count(w.ordinary, isPlaced) >= surveySize && !slices.ContainsFunc(w.ordinary, func(o outcome) bool {
			return isPlaced(o) && o.partition != r.apply(hash([]byte(o.key)), o.partitions)
		}) {
			return r, true
		}
	}
	return remainder{}, false
}

// hashName names the hash that ordinary keys go through, or returns "".
func (w *sweep) hashName() string {
	if o, ok := find(w.ordinary, isPlaced); ok && o.trace.Hash != "" && (o.marks&eval.FromHash != 0 || !o.inRange()) {
		return o.trace.Hash
	}
	candidates := append(references(),
		reference{hashName: "Java's String.hashCode", hash: polynomial(0, 31)},
		reference{hashName: "Java's Arrays.hashCode", hash: polynomial(1, 31)},
		reference{hashName: "djb2", hash: polynomial(5381, 33)},
		reference{hashName: "the sum of the key's bytes", hash: polynomial(0, 1)})
	for _, seed := range slices.Sorted(maps.Keys(w.survey.session.constants())) {
		name := fmt.Sprintf("murmur2 with seed %#x", seed)
		if seed < 1<<16 {
			name = fmt.Sprint("murmur2 with seed ", seed)
		}
		candidates = append(candidates, reference{hashName: name, hash: func(key []byte) uint32 { return hashing.Murmur2(key, seed) }})
	}
	for _, candidate := range candidates {
		if _, ok := w.remainderOf(candidate.hash); ok {
			return candidate.hashName
		}
	}
	return ""
}

func polynomial(start, factor uint32) func([]byte) uint32 {
	return func(key []byte) uint32 {
		h := start
		for _, b := range key {
			h = h*factor + uint32(b)
		}
		return h
	}
}

// pinnedKeys finds a prefix or suffix whose keys all share a partition.
func (w *sweep) pinnedKeys(ref reference) (string, []outcome) {
	for _, c := range w.compared {
		// With a separator, the keys would share a partition only for having nothing before it.
		if !strings.ContainsFunc(c.Text, unicode.IsLetter) || !varies(w.ordinary) {
			continue
		}
		for _, group := range []struct {
			verb string
			keys []string
		}{{"starting", prefixed(c.Text)}, {"ending", suffixed(c.Text)}} {
			shown := w.outcomesOf(group.keys)
			if count(shown, isPlaced) >= len(group.keys) && !varies(shown) && slices.ContainsFunc(shown, differs(ref.scheme)) {
				return fmt.Sprintf("keys %s with %q all go to partition %d", group.verb, c.Text, shown[0].partition), shown
			}
		}
	}
	return "", nil
}

func (w *sweep) outcomesOf(keys []string) (outcomes []outcome) {
	for _, o := range w.outcomes {
		if o.partitions == typicalCount && isPlaced(o) && slices.Contains(keys, o.key) {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes
}

// exceptions describes the keys that differ, when others agree with the reference.
func (w *sweep) exceptions(ref reference) (string, []outcome) {
	wrong := differs(ref.scheme)
	only := func(has func(key string) bool) bool {
		return !slices.ContainsFunc(w.outcomes, func(o outcome) bool { return wrong(o) && !has(o.key) })
	}
	for _, c := range w.compared {
		switch {
		case c.Text == "":
		case only(func(key string) bool { return key == c.Text }):
			return fmt.Sprintf("the key %q is a special case", c.Text), nil
		case only(func(key string) bool { return strings.Contains(key, c.Text) }):
			return fmt.Sprintf("some keys containing %q are a special case", c.Text), nil
		}
	}
	if only(func(key string) bool {
		return strings.ContainsFunc(key, func(r rune) bool { return r >= utf8.RuneSelf })
	}) {
		return ref.hashName + " that mishandles bytes above 0x7f", nil
	}
	for _, tail := range []struct {
		lengths []int
		words   string
	}{{[]int{1}, "1 byte"}, {[]int{2}, "2 bytes"}, {[]int{3}, "3 bytes"}, {[]int{2, 3}, "2 or 3 bytes"}, {[]int{1, 2, 3}, "1 to 3 bytes"}} {
		inTail := func(key string) bool { return slices.Contains(tail.lengths, len(key)%4) }
		if ref.scheme == model.Murmur2 && slices.ContainsFunc(w.ordinary, wrong) && only(inTail) {
			return "murmur2 that mishandles a tail of " + tail.words, nil
		}
	}
	return "", nil
}
