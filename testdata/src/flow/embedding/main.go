// Promoted methods of embedded clients, and a method that overrides one to add the key.
package main

import (
	"bytes"
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type base struct{ *kafka.Writer }

type promoted struct{ base }

type keying struct{ base }

func (k keying) WriteMessages(ctx context.Context, msgs ...kafka.Message) error {
	for i := range msgs {
		msgs[i].Key = bytes.Fields(msgs[i].Value)[0]
	}
	return k.base.WriteMessages(ctx, msgs...)
}

type byValue struct{ kafka.Writer }

func main() {
	ctx := context.Background()
	plain := promoted{base{goodwriter.New("barber.bookings")}}
	keyed := keying{base{goodwriter.New("barber.payments")}}
	var zero byValue // want "batchwait"
	zero.Addr, zero.Topic, zero.RequiredAcks = kafka.TCP(safe.Brokers()...), "barber.queues", kafka.RequireAll
	zero.Balancer = &kafka.LeastBytes{} // want "roundrobin"
	for _, line := range safe.Lines() {
		safe.Report(plain.WriteMessages(ctx, kafka.Message{Value: line.Body})) // want "nokey: barber.bookings"
		safe.Report(keyed.WriteMessages(ctx, kafka.Message{Value: line.Body}))
		safe.Report(zero.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
	}
}
