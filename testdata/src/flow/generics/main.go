// A generic publisher takes each event's topic and key from its type.
package main

import (
	"context"

	"example.com/fixtures/src/flow/generics/typed"
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type paid struct{ ID string }

func (paid) Topic() string { return "spa.payments" }
func (p paid) Key() []byte { return []byte(p.ID) }

type steamed struct{}

func (steamed) Topic() string { return "spa.saunas" }
func (steamed) Key() []byte   { return nil }

type towel struct{ ID string }

func (towel) Topic() string { return "spa.towels" }

func (towel) Key() []byte {
	return []byte("towel") // want "hotkey"
}

func main() {
	ctx := context.Background()
	client := goodfranz.New()
	bookings := typed.NewStream[paid](client, "spa.bookings")
	for _, line := range safe.Lines() {
		safe.Report(typed.Publish(ctx, client, paid{ID: line.ID}))
		safe.Report(typed.Publish(ctx, client, steamed{}))
		safe.Report(typed.Publish(ctx, client, towel{ID: line.ID}))
		safe.Report(bookings.Send(ctx, []byte(line.ID), paid{ID: line.ID}))
		safe.Report(bookings.Send(ctx, nil, paid{ID: line.ID})) // want "nokey: spa.bookings"
	}
}
