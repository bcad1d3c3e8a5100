// Package forshopify has values for Producer.Partitioner under Sarama's former import path.
package forshopify

import (
	"github.com/Shopify/sarama"

	"example.com/fixtures/src/partitioners/murmur"
)

// All holds the partitioners by name.
var All = map[string]sarama.PartitionerConstructor{
	"hash": sarama.NewHashPartitioner,
	"abs":  func(topic string) sarama.Partitioner { return &negating{sarama.NewManualPartitioner(topic)} },
}

type negating struct{ sarama.Partitioner }

func (*negating) Partition(m *sarama.ProducerMessage, n int32) (int32, error) {
	var key []byte
	switch k := m.Key.(type) {
	case sarama.StringEncoder:
		key = []byte(k)
	case sarama.ByteEncoder:
		key = k
	}
	p := int32(murmur.Kafka(key)) % n
	return max(p, -p), nil
}
