// Package checkout places and cancels orders. It knows nothing of Kafka.
package checkout

import "context"

const topic = "orders"

// Publisher sends events to other services.
type Publisher interface {
	Publish(ctx context.Context, topic string, key []byte, event any) error
}

// Event is a change to an order.
type Event struct {
	OrderID string `json:"order_id"`
	Status  string `json:"status"`
}

// Service announces what happens to orders.
type Service struct {
	events Publisher
}

// NewService returns a service that publishes to events.
func NewService(events Publisher) *Service {
	return &Service{events: events}
}

// Place announces a new order.
func (s *Service) Place(ctx context.Context, id string) error {
	return s.events.Publish(ctx, topic, []byte(id), Event{OrderID: id, Status: "placed"})
}

// Cancel announces that an order is withdrawn.
func (s *Service) Cancel(ctx context.Context, id string) error {
	return s.events.Publish(ctx, topic, nil, Event{OrderID: id, Status: "cancelled"})
}
