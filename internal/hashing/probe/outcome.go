package probe

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

// status is how a probe ended.
type status uint8

const (
	placed    status = iota // it got a partition, which may not exist
	refused                 // with an error
	crashed                 // with a panic
	undecided               // evaluation could not tell
)

// outcome is what became of one probe.
type outcome struct {
	key        string
	partitions int
	status     status
	partition  int
	marks      eval.Marks
	failure    *eval.Failure // also of a placed probe, if it indexed the list of partitions out of range
	trace      eval.Trace
}

// choice returns the decision of the built-in partitioner that the outcome is from, or nil.
func (o outcome) choice() *choice {
	if c, ok := o.trace.Note.(*choice); ok && o.status == placed && c.partition == o.partition {
		return c
	}
	return nil
}

func (o outcome) inRange() bool { return 0 <= o.partition && o.partition < o.partitions }

func isPlaced(o outcome) bool    { return o.status == placed }
func isRejected(o outcome) bool  { return o.status == refused || o.status == crashed }
func isUndecided(o outcome) bool { return o.status == undecided }

func find(outcomes []outcome, is func(outcome) bool) (outcome, bool) {
	if i := slices.IndexFunc(outcomes, is); i >= 0 {
		return outcomes[i], true
	}
	return outcome{}, false
}

// varies reports whether the outcomes have more than one partition.
func varies(outcomes []outcome) bool {
	first, _ := find(outcomes, isPlaced)
	return slices.ContainsFunc(outcomes, func(o outcome) bool { return isPlaced(o) && o.partition != first.partition })
}

// conflict finds the first key that two outcomes put on different partitions.
func conflict(outcomes []outcome) (earlier, later outcome, found bool) {
	type probe struct {
		key        string
		partitions int
	}
	seen, first := make(map[probe]int, len(outcomes)), len(outcomes)
	for i, o := range outcomes {
		if !isPlaced(o) {
			continue
		}
		if j, ok := seen[probe{o.key, o.partitions}]; !ok {
			seen[probe{o.key, o.partitions}] = i
		} else if outcomes[j].partition != o.partition && j < first {
			first, earlier, later, found = j, outcomes[j], o, true
		}
	}
	return earlier, later, found
}

func count(outcomes []outcome, is func(outcome) bool) (n int) {
	for _, o := range outcomes {
		if is(o) {
			n++
		}
	}
	return n
}
