// Package airport spreads messages with partitioners of its own.
package airport

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/safe/goodwriter"
)

type rotating struct{ next atomic.Uint32 }

func (r *rotating) Balance(_ kafka.Message, partitions ...int) int {
	return partitions[r.next.Add(1)%uint32(len(partitions))]
}

func Counter(ctx context.Context, flight string, body []byte) error {
	w := goodwriter.New("airport.gates")
	defer w.Close()
	w.Balancer = &rotating{} // want "roundrobin"
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(flight), Value: body})
}

func CounterKeyless(ctx context.Context, body []byte) error {
	w := goodwriter.New("airport.noise")
	defer w.Close()
	w.Balancer = &rotating{}
	return w.WriteMessages(ctx, kafka.Message{Value: body})
}

type dice struct{}

func (dice) Partition(_ *sarama.ProducerMessage, n int32) (int32, error) { return rand.Int32N(n), nil }
func (dice) RequiresConsistency() bool                                   { return false }

func Random(flight string, body []byte) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = func(string) sarama.Partitioner { return dice{} } // want "roundrobin"
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "airport.runways", Key: sarama.StringEncoder(flight), Value: sarama.ByteEncoder(body)})
}
