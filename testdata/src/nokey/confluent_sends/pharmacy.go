// Package pharmacy uses both sends of confluent-kafka-go.
package pharmacy

import (
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe/goodconfluent"
)

var (
	orders  = "pharmacy.orders"
	refunds = "pharmacy.refunds"
)

type Till struct{ producer *kafka.Producer }

func NewTill() *Till { return &Till{goodconfluent.New()} }

func (t *Till) Order(body []byte) error {
	return t.producer.Produce(&kafka.Message{ // want "nokey: pharmacy.orders"
		TopicPartition: kafka.TopicPartition{Topic: &orders, Partition: kafka.PartitionAny},
		Value:          body,
	}, nil)
}

func (t *Till) Refund(id string, body []byte) error {
	return t.producer.Produce(&kafka.Message{
		TopicPartition: kafka.TopicPartition{Topic: &refunds, Partition: kafka.PartitionAny},
		Key:            []byte(id),
		Value:          body,
	}, nil)
}

func (t *Till) Restock(id string, body []byte) {
	t.producer.ProduceChannel() <- &kafka.Message{TopicPartition: goodconfluent.To("pharmacy.inventory"), Value: body} // want "nokey: pharmacy.inventory"
	t.producer.ProduceChannel() <- &kafka.Message{TopicPartition: goodconfluent.To("pharmacy.invoices"), Key: []byte(id), Value: body}
}

// Branch chooses the partition by hand.
func (t *Till) Branch(branch int32, body []byte) error {
	topic := "pharmacy.ledger"
	return t.producer.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic, Partition: branch}, Value: body}, nil)
}
