package rule

import (
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/model"
)

// HashOf returns the hash that the topic of s must have: the declared one, or in strict mode Java's. It is "" if any will do.
func (p *Pass) HashOf(s *model.Send) model.Scheme {
	if hash := p.Topics.Of(s).Hash; hash != "" || !p.Strict {
		return hash
	}
	return model.Murmur2
}

// RoutingAdvice says how to have a producer hash keys as the topic of a witness, which may be nil, needs.
func (p *Pass) RoutingAdvice(producer *model.Producer, witness *model.Send) string {
	if witness == nil {
		return Advice(producer, model.RouteByKey)
	}
	hashers := registry.Named(producer.Client).Hashers
	scheme, agreed := p.kin.HashFor(witness)
	usual, _ := hashers.For("", producer.Version)
	needed, exists := hashers.For(scheme, producer.Version)
	switch {
	case !agreed:
		return "hash keys as the topic's other producers do"
	case needed == usual:
		return Advice(producer, model.RouteByKey)
	case exists:
		return needed.Advice + ", since the topic's hash is " + HashName(scheme)
	case scheme == model.Murmur2:
		return Advice(producer, model.UseMurmur2)
	}
	return "use a partitioner with the topic's hash, " + HashName(scheme)
}
