package typed

import (
	"context"
	"encoding/json"

	"github.com/twmb/franz-go/pkg/kgo"
)

type Event interface {
	Topic() string
	Key() []byte
}

func Publish[E Event](ctx context.Context, client *kgo.Client, event E) error {
	return NewStream[E](client, event.Topic()).Send(ctx, event.Key(), event)
}

type Stream[T any] struct {
	client *kgo.Client
	topic  string
}

func NewStream[T any](client *kgo.Client, topic string) Stream[T] { return Stream[T]{client, topic} }

func (s Stream[T]) Send(ctx context.Context, key []byte, value T) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.client.ProduceSync(ctx, &kgo.Record{Topic: s.topic, Key: key, Value: body}).FirstErr()
}
