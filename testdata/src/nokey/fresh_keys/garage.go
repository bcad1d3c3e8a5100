// Package garage makes up a key for each message.
package garage

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type Garage struct{ writer *kafka.Writer }

func New() *Garage { return &Garage{goodwriter.New("")} }

func messageID() []byte { return []byte("msg-" + uuid.New().String()) }

func (g *Garage) Fresh(ctx context.Context, body []byte) error {
	return g.writer.WriteMessages(ctx,
		kafka.Message{Topic: "garage.orders", Key: messageID(), Value: body},                                            // want "nokey: garage.orders"
		kafka.Message{Topic: "garage.payments", Key: []byte(strconv.FormatInt(time.Now().UnixNano(), 10)), Value: body}, // want "nokey: garage.payments"
		kafka.Message{Topic: "garage.refunds", Key: fmt.Appendf(nil, "r%d", rand.Int64()), Value: body},                 // want "nokey: garage.refunds"
		kafka.Message{Topic: "garage.photos", Key: messageID(), Value: body},
	)
}

func (g *Garage) Counted(ctx context.Context, n int, body []byte) {
	for i := 0; i < n; i++ {
		safe.Report(g.writer.WriteMessages(ctx, kafka.Message{Topic: "garage.invoices", Key: []byte(fmt.Sprintf("key-%d", i)), Value: body})) // want "nokey: garage.invoices"
	}
}

// Indexed uses its counter only to find the entity.
func (g *Garage) Indexed(ctx context.Context, lines []safe.Line) {
	for i := 0; i < len(lines); i++ {
		safe.Report(g.writer.WriteMessages(ctx, kafka.Message{Topic: "garage.shipments", Key: []byte(lines[i].ID), Value: lines[i].Body}))
	}
}

type Booking struct {
	ID    string
	Plate string
}

// Book makes a new ID, which is the booking's own.
func (g *Garage) Book(ctx context.Context, plate string) error {
	booking := Booking{ID: uuid.NewString(), Plate: plate}
	body, err := json.Marshal(booking)
	if err != nil {
		return err
	}
	return g.writer.WriteMessages(ctx, kafka.Message{Topic: "garage.bookings", Key: []byte(booking.ID), Value: body})
}

// Open makes a new ID and stores the account under it.
func (g *Garage) Open(ctx context.Context, db *sql.DB, body []byte) error {
	id := uuid.NewString()
	if _, err := db.ExecContext(ctx, "INSERT INTO accounts (id) VALUES ($1)", id); err != nil {
		return err
	}
	return g.writer.WriteMessages(ctx, kafka.Message{Topic: "garage.accounts", Key: []byte(id), Value: body})
}

// Fallback makes up a key only when the caller has none.
func (g *Garage) Fallback(ctx context.Context, id string, body []byte) error {
	if id == "" {
		id = uuid.NewString()
	}
	return g.writer.WriteMessages(ctx, kafka.Message{Topic: "garage.carts", Key: []byte(id), Value: body})
}
