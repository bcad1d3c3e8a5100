// Package plane has kafka-go writers that fail on their first write.
package plane

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe/goodwriter"
)

func Topics(ctx context.Context, topic string, body []byte) error {
	return errors.Join(
		goodwriter.New("plane.boards").WriteMessages(ctx, kafka.Message{Topic: "plane.boards", Value: body}), // want "badconfig"
		goodwriter.New("").WriteMessages(ctx, kafka.Message{Value: body}),                                    // want "badconfig"
		goodwriter.New("plane.edges").WriteMessages(ctx, kafka.Message{Value: body}),
		goodwriter.New("").WriteMessages(ctx, kafka.Message{Topic: "plane.knots", Value: body}),
		// The writer's topic may be empty.
		goodwriter.New(topic).WriteMessages(ctx, kafka.Message{Topic: "plane.curls", Value: body}),
	)
}

func NoAddr(ctx context.Context, body []byte) error {
	w := &kafka.Writer{Topic: "plane.grains", RequiredAcks: kafka.RequireAll} // want "badconfig"
	return w.WriteMessages(ctx, kafka.Message{Value: body})
}

func NoBrokers(ctx context.Context, body []byte) error {
	w := kafka.NewWriter(kafka.WriterConfig{Topic: "plane.blades"}) // want "badconfig"
	return w.WriteMessages(ctx, kafka.Message{Value: body})
}

func TwoAcks(ctx context.Context, body []byte) error {
	w := goodwriter.New("plane.soles")
	w.RequiredAcks = 2 // want "badconfig"
	return w.WriteMessages(ctx, kafka.Message{Value: body})
}
