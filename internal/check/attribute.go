package check

import (
	"fmt"

	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
)

// attribute notes the topics that each fault concerns. A finding names one topic at most, while a
// producer may harm several and spare others; so the rules are asked again, one topic at a time.
func (j *judgement) attribute(program *model.Program, config *policy.Config, rules []*rule.Rule) {
	for _, part := range splitByTopic(program) {
		for _, v := range rule.NewJudge(part, config).Apply(rules...) {
			j.concerned[v.Cause] = append(j.concerned[v.Cause], part.Sends...)
		}
	}
}

// splitByTopic returns a program for each topic, with only its sends, their producers and its administrative calls.
func splitByTopic(program *model.Program) []*model.Program {
	type seat struct {
		topic    string
		producer int
	}
	var parts []*model.Program
	byTopic, renumbered := map[string]*model.Program{}, map[seat]int{}
	for i, s := range program.Sends {
		topic := s.Topic.ID
		if topic == "" { // not known to be the same as any other
			topic = fmt.Sprint("\x00send ", i)
		}
		part := byTopic[topic]
		if part == nil {
			part = new(*program)
			part.Producers, part.Sends, part.Admin = nil, nil, nil
			parts, byTopic[topic] = append(parts, part), part
		}
		moved := *s
		if producer := program.ProducerOf(s); producer != nil {
			at := seat{topic, s.Producer}
			if _, ok := renumbered[at]; !ok {
				renumbered[at], part.Producers = len(part.Producers), append(part.Producers, producer)
			}
			moved.Producer = renumbered[at]
		}
		part.Sends = append(part.Sends, &moved)
	}
	for _, change := range program.Admin {
		if part := byTopic[change.Topic.ID]; part != nil {
			part.Admin = append(part.Admin, change)
		}
	}
	return parts
}
