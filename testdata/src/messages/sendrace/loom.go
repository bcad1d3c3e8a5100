// Package loom sends each shift of a loom from a goroutine of its own.
package loom

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type Shift struct{ Loom, Pattern string }

func Weave(ctx context.Context, shifts <-chan Shift) {
	client := goodfranz.New()
	for shift := range shifts {
		go func() { // want "sendrace: \\Qeach item is sent to \"loom.shifts\" from a goroutine of its own, so messages with one key can be stored out of order; send from the loop itself, or from workers chosen by the key\\E$"
			safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "loom.shifts", Key: []byte(shift.Loom)}).FirstErr())
		}()
	}
}
