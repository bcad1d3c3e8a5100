// Option slices from another package are concatenated, and the last option wins.
package main

import (
	"context"
	"slices"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/flow/option_slices/presets"
	"example.com/fixtures/src/safe"
)

func main() {
	ctx := context.Background()
	fast := safe.Must(kgo.NewClient(slices.Concat(presets.Base, presets.Fast())...))
	keyed := safe.Must(kgo.NewClient(append(append(slices.Clone(presets.Base), presets.Sticky...), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil)))...))
	for _, line := range safe.Lines() {
		safe.Report(fast.ProduceSync(ctx, &kgo.Record{Topic: "kart.laps", Key: []byte(line.ID), Value: line.Body}).FirstErr())
		safe.Report(keyed.ProduceSync(ctx, &kgo.Record{Topic: "kart.pits", Key: []byte(line.ID), Value: line.Body}).FirstErr())
	}
}
