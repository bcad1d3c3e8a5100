package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/model"
)

// carrierAt joins a carrier's name to the place that tells it from its namesakes.
const carrierAt = " at "

// carriers names the topics of one program whose values are unknown.
type carriers map[string]map[string]string // by name and then by topic ID, where the topic comes from

func newCarriers(sends []*model.Send) carriers {
	c := carriers{}
	for _, s := range sends {
		name := carrierName(s.Topic)
		if name == "" {
			continue
		}
		if c[name] == nil {
			c[name] = map[string]string{}
		}
		c[name][s.Topic.ID] = cmp.Or(c[name][s.Topic.ID], cmp.Or(s.Topic.Origin, sendPlace(s)).Short())
	}
	return c
}

// of returns what carries a topic, with its place if a different topic has a carrier of the same name.
func (c carriers) of(t model.Topic) string {
	name := carrierName(t)
	for _, place := range c[name] {
		if own := c[name][t.ID]; place != own {
			return name + carrierAt + own
		}
	}
	return name
}

// carrierName takes the farthest name that says anything: the nearest are those of wrappers, which all topics share.
func carrierName(t model.Topic) string {
	if t.Name != "" || len(t.Carriers) == 0 {
		return ""
	}
	for _, name := range slices.Backward(t.Holders) {
		if len(name) > 2 && !slices.Contains([]string{"topic", "topics", "topicname", "name", "value"}, strings.ToLower(name)) {
			return name
		}
	}
	return t.Carriers[0]
}
