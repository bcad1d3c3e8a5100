package outlet

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type Outlet struct{ writer *kafka.Writer }

func Open(topic string) *Outlet { return &Outlet{goodwriter.New(topic)} }

func (o *Outlet) Keyed(id string) error {
	return o.writer.WriteMessages(context.Background(), kafka.Message{Key: []byte(id)})
}

func (o *Outlet) Keyless() error {
	return o.writer.WriteMessages(context.Background(), kafka.Message{})
}

func Spare() *kafka.Writer { return &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), MaxAttempts: 4} }
