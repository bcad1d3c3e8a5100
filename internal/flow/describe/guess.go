package describe

import (
	"fmt"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Unsettled calls ask for each send that rests on a guess which makes a difference, with the questions that would
// settle it. Candidates that all come to the same need not be told apart, nor need a caller be traced that says nothing new.
func (r *Run) Unsettled(ask func(s *Send, questions []value.Question)) {
	type rivalry struct {
		choice *value.Choice
		made   *ir.Node
	}
	outcomes := map[rivalry]map[int]map[string]bool{} // by candidate
	for _, s := range r.Sends {
		if g := s.Guess; g.Choice != nil {
			key := rivalry{g.Choice, s.Made.Node}
			if outcomes[key] == nil {
				outcomes[key] = map[int]map[string]bool{}
			}
			if outcomes[key][g.Option] == nil {
				outcomes[key][g.Option] = map[string]bool{}
			}
			outcomes[key][g.Option][s.outcome()] = true
		}
	}
	for _, s := range r.Sends {
		if len(s.Guess.Unsure) > 0 && (s.supplier(s.Destination).Node != nil && s.namesTopic() || !s.Key.Any(isRunTime) && s.supplier(s.Key[0]).Node != nil) {
			ask(s, s.Guess.Unsure)
		}
		for _, rival := range outcomes[rivalry{s.Guess.Choice, s.Made.Node}] {
			if !rival[s.outcome()] {
				ask(s, s.Guess.Choice.Questions)
				break
			}
		}
	}
}

func isRunTime(a *value.Atom) bool { return a.Kind == value.Unknown && a.Opaque.Fresh == nil }

func (s *Send) namesTopic() bool {
	return s.Destination.Kind == value.Const || s.Destination.Kind == value.Unknown && (s.Destination.Opaque.Pattern != "" || s.Destination.Via != nil)
}

// outcome is equal for sends that the rules would judge alike.
func (s *Send) outcome() string {
	if s.summary != "" {
		return s.summary
	}
	topic := Topic(s.Destination, nil)
	parts := []any{topic.Name, topic.Carriers, s.Key.Any(isRunTime), len(s.Rejections)}
	if p := s.Producer; p != nil {
		parts = append(parts, p.Likeness())
	}
	s.summary = fmt.Sprint(parts...)
	return s.summary
}

// Likeness is equal for producers that the rules would judge alike.
func (p *Producer) Likeness() string {
	if p.likeness == "" {
		parts := []any{p.Origin.Entry().Position(), p.Model.Idempotent, p.Model.Retries, p.Model.Acks}
		for _, choice := range p.Model.Partitioner {
			parts = append(parts, choice.Value.Name, choice.OptIn)
		}
		p.likeness = fmt.Sprint(parts...)
	}
	return p.likeness
}
