// Package events is a bus that imports no client. Its transport is in a sibling package.
package events

import "context"

type Event struct {
	Stream, Subject string
	Body            []byte
}

type Transport interface {
	Carry(ctx context.Context, event Event) error
}

type Bus struct{ transport Transport }

func NewBus(transport Transport) *Bus { return &Bus{transport} }

func (b *Bus) Raise(ctx context.Context, stream string, body []byte) error {
	return b.RaiseFor(ctx, stream, "", body)
}

func (b *Bus) RaiseFor(ctx context.Context, stream, subject string, body []byte) error {
	return b.transport.Carry(ctx, Event{stream, subject, body})
}
