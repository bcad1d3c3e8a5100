// Package mine sets Partition under partitioners that do and do not read it.
package mine

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func open(constructor sarama.PartitionerConstructor) sarama.SyncProducer {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = constructor
	return safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
}

func Hashed(shaft int32, body sarama.Encoder) error {
	return open(sarama.NewHashPartitioner).SendMessages([]*sarama.ProducerMessage{
		{Topic: "mine.seams", Partition: shaft, Value: body}, // want "partition"
		{Topic: "mine.seams", Partition: 3, Value: body},     // want "partition"
		{Topic: "mine.seams", Partition: 0, Value: body},
		{Topic: "mine.seams", Partition: -1, Value: body},
	})
}

func Manual(shaft int32, body sarama.Encoder) error {
	msg := &sarama.ProducerMessage{Topic: "mine.lifts", Value: body}
	msg.Partition = shaft
	return goodsarama.Send(open(sarama.NewManualPartitioner), msg)
}

func ManualUnset(body sarama.Encoder) error {
	return goodsarama.Send(open(sarama.NewManualPartitioner), &sarama.ProducerMessage{Topic: "mine.fans", Value: body}) // want "partition"
}

func ManualZero(body sarama.Encoder) error {
	return goodsarama.Send(open(sarama.NewManualPartitioner), &sarama.ProducerMessage{Topic: "mine.sirens", Partition: 0, Value: body})
}

type wrapping struct{}

func (wrapping) RequiresConsistency() bool { return true }
func (wrapping) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) {
	return msg.Partition % n, nil
}

func Custom(shaft int32, body sarama.Encoder) error {
	producer := open(func(string) sarama.Partitioner { return wrapping{} })
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "mine.pumps", Partition: shaft, Value: body})
}
