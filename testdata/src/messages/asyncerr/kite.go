// Package kite writes asynchronously, with and without a look at failures.
package kite

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Blind(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "kite.gusts", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, Async: true} // want "asyncerr: \\Qthe Writer is Async and has no logger and no Completion function that looks at the error, so WriteMessages returns nil and failed writes go unseen; handle the error in Completion\\E$"
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Watched(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("kite.lines")
	w.Async, w.Completion = true, func(_ []kafka.Message, err error) { safe.Report(err) }
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
