package service

import (
	"context"
	"errors"
)

type Publisher interface {
	Publish(ctx context.Context, topic string, key, body []byte) error
}

type Service struct{ events Publisher }

func New(events Publisher) *Service { return &Service{events} }

func (s *Service) Handle(ctx context.Context, id string, body []byte) error {
	return errors.Join(
		s.events.Publish(ctx, "clinic.bookings", []byte(id), body),
		s.events.Publish(ctx, "clinic.invoices", nil, body), // want "nokey: clinic.invoices"
		s.events.Publish(ctx, "clinic.leaflets", nil, body),
	)
}
