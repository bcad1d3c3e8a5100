package describe

import (
	"strconv"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Fact is something that a run shows of a producer or a send, in a form that is the same in the next run.
type Fact struct {
	at      *ir.Node
	subject string
	text    string
}

// AddFacts adds those of r to a set, and reports whether any was new.
func (r *Run) AddFacts(facts map[Fact]bool) bool {
	had := len(facts)
	for _, p := range r.Producers {
		m := p.Model
		for subject, known := range map[string]bool{"partitioner": isKnown(m.Partitioner), "idempotence": isKnown(m.Idempotent), "retries": isKnown(m.Retries), "acks": isKnown(m.Acks)} {
			facts[Fact{p.Origin.Entry().Node, subject, strconv.FormatBool(known)}] = true
		}
	}
	for _, s := range r.Sends {
		at, topic := s.Made.Entry().Node, s.Destination
		if facts[Fact{at, "topic", topic.Text}] = true; topic.Kind == value.Unknown {
			facts[Fact{at, "topic", topic.Opaque.Pattern + topic.Opaque.Name}] = true
		}
		facts[Fact{at, "key", strconv.FormatBool(s.Key.Any(isRunTime))}] = true
		facts[Fact{at, "producer", strconv.FormatBool(s.Producer != nil)}] = true
	}
	return len(facts) > had
}

func isKnown[T any](s model.Setting[T]) bool {
	_, ok := s.Certainly(func(T) bool { return true })
	return ok
}
