// The usual ways to give an environment variable a default.
package main

import (
	"cmp"
	"context"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func getenv(name, fallback string) string {
	if value, ok := os.LookupEnv(name); ok {
		return value
	}
	return fallback
}

func main() {
	inline := os.Getenv("FIRST")
	if inline == "" {
		inline = "motel.bookings"
	}
	client := goodfranz.New()
	for _, line := range safe.Lines() {
		safe.Report(client.ProduceSync(context.Background(),
			&kgo.Record{Topic: inline, Value: line.Body},                                      // want "nokey: motel.bookings"
			&kgo.Record{Topic: getenv("SECOND", "motel.payments"), Value: line.Body},          // want "nokey: motel.payments"
			&kgo.Record{Topic: cmp.Or(os.Getenv("THIRD"), "motel.refunds"), Value: line.Body}, // want "nokey: motel.refunds"
			&kgo.Record{Topic: getenv("FOURTH", "motel.signs"), Value: line.Body},
			// A known default outranks the variable's name.
			&kgo.Record{Topic: getenv("ORDER_TOPIC", "motel.order-logs"), Value: line.Body},
			// A key from the environment is not always the same.
			&kgo.Record{Topic: "motel.rooms", Key: []byte(getenv("ROOM_PREFIX", "room") + line.ID), Value: line.Body},
		).FirstErr())
	}
}
