package probe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

// defect is a fault whatever hash is wanted. The zero value is none.
type defect struct {
	what, advice string
	atInstall    bool // it comes from the way that the function is installed
}

// example is the end of a clause that names the probe.
func (o outcome) example() string {
	partitions := fmt.Sprint(o.partitions, " partitions")
	if o.partitions == 1 {
		partitions = "one partition"
	}
	if o.key == "" {
		return fmt.Sprintf("with %s (no key, or an empty one)", partitions)
	}
	return fmt.Sprintf("with %s (key %q)", partitions, o.key)
}

// instability returns why one key gets different partitions, or "" if none does.
func (w *sweep) instability() (cause string, d defect) {
	unstable, _, found := conflict(w.outcomes)
	if !found {
		return "", defect{}
	}
	describe := func(cause, example, advice string) (string, defect) {
		return cause, defect{what: fmt.Sprintf("maps one key to different partitions: %s (%s)", cause, example), advice: advice}
	}
	example := fmt.Sprintf("key %q", unstable.key)
	repeat := func(seed uint64) (*session, []outcome) {
		s := w.open(w.survey.session.variant, unstable.partitions, seed)
		return s, s.sendAll(slices.Repeat([]string{unstable.key}, repeats))
	}
	s, repeated := repeat(surveySeed)
	first, later, changes := conflict(repeated)
	differsBySeed := slices.ContainsFunc([]uint64{sweepSeed, sweepSeed + 1, sweepSeed + 2, sweepSeed + 3}, func(seed uint64) bool {
		_, other := repeat(seed)
		return !slices.EqualFunc(repeated, other, func(a, b outcome) bool { return a.partition == b.partition })
	})
	switch {
	case differsBySeed && changes:
		return describe("the result is partly random", example, "compute the partition from the key alone")
	case differsBySeed:
		return describe("the seed is random, so every producer has its own mapping", example, "use a hash with a fixed seed")
	case changes:
		example = fmt.Sprintf("%s goes to partition %d, then %d, of %d", example, first.partition, later.partition, later.partitions)
		if s.neverResets(later) {
			return describe("hasher is never reset", example, "call Reset before writing each key")
		}
	}
	return describe("the result depends on earlier messages", example, "compute the partition from the key alone")
}

// neverResets reports whether a hasher still held an earlier copy of the key.
func (s *session) neverResets(o outcome) bool {
	if o.trace.Hash != "" {
		return strings.Count(o.trace.Hashed, o.key) > 1
	}
	sums, resets := false, false
	for fn := range s.machine.Entered {
		sums = sums || strings.HasSuffix(fn.Name, ".Sum32") || strings.HasSuffix(fn.Name, ".Sum64")
		resets = resets || strings.HasSuffix(fn.Name, ".Reset")
	}
	return sums && !resets
}

// defect returns the gravest fault of a partitioner whose mapping is stable.
// A panic of another kind counts only if the mapping is a known one: any other
// is reported anyway, and may be meant for keys of one shape.
func (w *sweep) defect(isKnownScheme bool) defect {
	all := slices.Concat(w.outcomes, w.keyless, w.smallest)
	if o, ok := find(all, func(o outcome) bool { return isPlaced(o) && !o.inRange() }); ok {
		d := defect{what: fmt.Sprintf("returns partition %d, which does not exist, %s", o.partition, o.example()), advice: "keep the result below the number of partitions"}
		if o.failure != nil {
			d.what = fmt.Sprintf("panics on partitions[%d] %s", o.partition, o.example())
		}
		switch {
		case o.partition >= 0:
		case slices.Contains(smallestHashKeys(), o.key):
			d.advice = "negate the remainder and not the hash, since the smallest int32 stays negative"
		case o.key != "":
			d.advice = "clear the sign bit before taking the remainder"
		default:
			d.advice = "choose a partition for such messages too"
		}
		return d
	}
	if o, ok := find(all, crashedBy(eval.DivideByZero)); ok {
		return defect{what: "divides by zero " + o.example(), advice: "handle that case before dividing"}
	}
	if w.races(false) {
		return defect{
			what:   fmt.Sprintf("shares one hasher between %s without a lock, so concurrent sends can map one key to different partitions", w.dialect.Sharers),
			advice: "make a hasher for each call, or guard it with a mutex",
			// Only where each topic gets a partitioner can the installation decide what they share.
			atInstall: w.dialect.Sharers == "topics" && w.races(true),
		}
	}
	if w.isInconsistent() {
		return defect{
			what:   "does not require consistency for keyed messages, so keys move while a partition has no leader",
			advice: "require consistency for messages that have a key",
		}
	}
	if o, ok := find(w.outcomes, crashedBy(eval.OutOfBounds)); ok && isKnownScheme {
		return defect{what: "panics on an index out of range " + o.example(), advice: "check the length before indexing"}
	}
	return defect{}
}

func crashedBy(kind eval.FailureKind) func(outcome) bool {
	return func(o outcome) bool { return o.status == crashed && o.failure.Kind == kind }
}

// routedKey returns a key that the partitioner accepts.
func (w *sweep) routedKey() string {
	o, _ := find(w.outcomes, isPlaced)
	return o.key
}

// races reports whether the result passes through memory that a send to another topic also writes, with no lock in common.
// If handedOnly, the memory must be something that both partitioners were given, and no package variable that they use.
func (w *sweep) races(handedOnly bool) bool {
	s := w.open(w.survey.session.variant, typicalCount, surveySeed)
	s.send(w.routedKey()) // what is set up on first use is not at issue
	s.machine.NextGoroutine()
	s.send(w.routedKey())
	s.switchTo(s.topic + "-2")
	if handedOnly {
		s.machine.RenewGlobals()
	}
	s.machine.NextGoroutine()
	return s.send(w.routedKey()).marks&eval.Raced != 0
}

func (w *sweep) isInconsistent() (inconsistent bool) {
	s := w.survey.session
	if w.dialect.Consistent != nil {
		s.run(func(m *eval.Machine) {
			inconsistent = !m.Truth(w.dialect.Consistent(m, s.partitioner, s.message([]byte(w.routedKey()))))
		})
	}
	return inconsistent
}
