package inventory

import (
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// keySurvey is what the keys of some sends say about the other sends to their topic.
type keySurvey struct {
	// ordered holds the verdicts that rules reach because another send gives the topic a key, or by the hints of one without.
	ordered map[topicID]evidence.Needs
	keyed   map[topicID]bool
	// beside holds the sends whose own program keys their topic.
	beside map[sendID]bool
}

// topicID tells a module's topics apart. An unknown name is only comparable within its program.
type topicID struct {
	module, id string
	program    *model.Program
}

func topicIDOf(p program, t model.Topic) topicID {
	if t.Name != "" && !t.Partial {
		return topicID{module: p.Module, id: t.Name}
	}
	return topicID{p.Module, t.ID, p.Model}
}

func newKeySurvey() *keySurvey {
	return &keySurvey{map[topicID]evidence.Needs{}, map[topicID]bool{}, map[sendID]bool{}}
}

func (k *keySurvey) add(p program, sends []*model.Send) {
	needs := evidence.New(p.Model, p.Config)
	for _, s := range sends {
		id := topicIDOf(p, s.Topic)
		if needs.Keyed(s.Topic) != nil {
			k.keyed[id], k.beside[idOf(s)] = true, true
		}
		// Rules ask this only of a send that keeps no order itself.
		atRisk := !s.Key.IsReal() || describeSend(s, p.Model.ProducerOf(s), Place{}).Placement.Spreads()
		verdict := needs.OfKeyless(s)
		if earlier, ok := k.ordered[id]; atRisk && verdict.Ordered() && !needs.Of(s).Ordered() && (!ok || verdict.Why < earlier.Why) {
			k.ordered[id] = verdict
		}
	}
}

// verdict returns the needs of a send's topic, with the evidence that its findings would cite.
func (k *keySurvey) verdict(p program, s *model.Send, needs evidence.Needs) evidence.Needs {
	if cited, ok := k.ordered[topicIDOf(p, s.Topic)]; ok && needs.Order == policy.Undeclared {
		needs.Order, needs.Why, needs.Lossy = cited.Order, cited.Why, false
	}
	return needs
}

func (k *keySurvey) keyedElsewhere(p program, s *model.Send) bool {
	return isKeyless(s.Key.Kind) && !s.Dormant && k.keyed[topicIDOf(p, s.Topic)] && !k.beside[idOf(s)]
}
