package evidence

import (
	"fmt"
	"slices"

	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// OfKeyless is OfKeyed, but also takes the hints in the code around a send without a key.
// They show that a key is missing, and not that any other setting matters.
func (x *Index) OfKeyless(s *model.Send) Needs {
	n := x.OfKeyed(s)
	if n.Order != policy.Undeclared || n.Lossy || !s.Key.IsAbsent() || x.isLossyByDefault(s) {
		return n
	}
	switch hints, pair := s.Hints, x.lifecycles[s.Topic.ID]; {
	case hints.Dropped.Text != "":
		n.Why, n.At, n.Dropped = "because a key is offered in "+hints.Dropped.Text+" and dropped", hints.Dropped.At, hints.Dropped.Text
	case hints.Replication != "" && s.Topic.Name == "":
		n.Why = "because the program reads a database's changes with " + hints.Replication
	case pair != nil && (s.Topic.Name != "" || x.isSetUp(s)): // otherwise another program may know the name
		n.Why, n.At = fmt.Sprintf("because it carries both %s and %s", pair[0].Text, pair[1].Text), pair[1].At
	default:
		return n
	}
	n.Order = policy.Ordered
	return n
}

// isSetUp reports whether the program itself makes the producer of s.
func (x *Index) isSetUp(s *model.Send) bool {
	producer := x.program.ProducerOf(s)
	return producer != nil && !(producer.Dormant && x.program.Command)
}

// isLossyByDefault reports whether s is the run-time alternative of a send whose topic is otherwise a lossy one.
func (x *Index) isLossyByDefault(s *model.Send) bool {
	return s.Topic.Name == "" && slices.ContainsFunc(x.program.Sends, func(other *model.Send) bool {
		sameCall := other.Topic.Supplier == s.Topic.Supplier || !other.Topic.Supplier.IsValid() // a default within the wrapper serves every call
		return other.Message == s.Message && other.Entry == s.Entry && sameCall && other.Topic.Name != "" && x.Of(other).Lossy
	})
}

// lifecycles gives, by topic ID, two of its events that differ only in their stage, such as UserCreated and UserDeleted.
func lifecycles(program *model.Program) map[string][]model.Mention {
	type subject struct{ topic, name string }
	first, pairs := map[subject]model.Mention{}, map[string][]model.Mention{}
	for _, s := range program.Sends {
		for _, event := range s.Hints.Events {
			name, stage, _ := policy.Lifecycle(event.Text)
			earlier, seen := first[subject{s.Topic.ID, name}]
			if !seen {
				first[subject{s.Topic.ID, name}] = event
			} else if _, other, _ := policy.Lifecycle(earlier.Text); other != stage && s.Topic.ID != "" && pairs[s.Topic.ID] == nil {
				pairs[s.Topic.ID] = []model.Mention{earlier, event}
			}
		}
	}
	return pairs
}
