// What a function changes, returns or defers on its way out with an error.
package main

import (
	"context"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

type crate struct{ key []byte }

func weigh(c *crate, id string) error {
	if _, err := os.Stat(id); err != nil {
		c.key = []byte(id)
		return err
	}
	return nil
}

func grade(id string) (string, error) {
	if _, err := os.Stat(id); err != nil {
		return id, err
	}
	return "sound", nil
}

func ship(ctx context.Context, id string) (err error) {
	defer func() {
		if err != nil {
			safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: "quay.shipments"})) // want "nokey: quay.shipments"
		}
	}()
	if err := os.Remove(id); err != nil {
		defer writer.WriteMessages(ctx, kafka.Message{Topic: "quay.payments"}) // want "nokey: quay.payments"
		return err
	}
	return nil
}

func main() {
	ctx := context.Background()
	for _, line := range safe.Lines() {
		c := &crate{}
		if weigh(c, line.ID) != nil {
			safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: "quay.orders", Key: c.key}))
		}
		if mark, err := grade(line.ID); err != nil {
			safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: "quay.rejects", Key: []byte(mark)}))
		}
		safe.Report(ship(ctx, line.ID))
	}
}
