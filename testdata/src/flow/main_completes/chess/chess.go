package chess

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Club struct{ Fees, Games, Shared *kafka.Writer }

func (c Club) Charge(ctx context.Context, body []byte) error {
	return c.Fees.WriteMessages(ctx, kafka.Message{Value: body}) // want "nokey: chess.invoices"
}

func (c Club) Play(ctx context.Context, body []byte) error {
	return c.Games.WriteMessages(ctx, kafka.Message{Value: body})
}

func (c Club) Rate(ctx context.Context, body []byte) error {
	return c.Shared.WriteMessages(ctx, kafka.Message{Topic: "chess.ratings", Value: body}) // want "nokey: chess.ratings"
}
