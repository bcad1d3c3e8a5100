package domain

import "context"

type Publisher interface {
	Publish(ctx context.Context, topic string, key, body []byte) error
}

type Sales struct{ Events Publisher }

func (s Sales) Sell(ctx context.Context, id string, body []byte) error {
	return s.Events.Publish(ctx, "opera.bookings", []byte(id), body)
}

func (s Sales) Cancel(ctx context.Context, body []byte) error {
	return s.Events.Publish(ctx, "opera.refunds", nil, body) // want "nokey: opera.refunds"
}

type Rehearsal struct{ Events Publisher }

func (r Rehearsal) Run(ctx context.Context, body []byte) error {
	return r.Events.Publish(ctx, "opera.invoices", nil, body)
}
