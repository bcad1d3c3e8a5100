// A copy that loses its key leaves the original as it is.
package main

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type Reading struct{ Buoy string }

func next() (r Reading) {
	safe.Report(json.NewDecoder(os.Stdin).Decode(&r))
	return r
}

func main() {
	ctx, client := context.Background(), goodfranz.New()
	send := func(record kgo.Record) { safe.Report(client.ProduceSync(ctx, &record).FirstErr()) }

	for _, line := range safe.Lines() {
		var readings []Reading
		safe.Report(json.Unmarshal(line.Body, &readings))
		for _, reading := range readings {
			public := reading
			public.Buoy = "hidden"
			send(kgo.Record{Topic: "swell.heights.updated", Key: []byte(reading.Buoy)})
			send(kgo.Record{Topic: "swell.reports.updated", Key: []byte(public.Buoy)}) // want "hotkey"
		}

		buoys := []string{next().Buoy}
		masked := slices.Clone(buoys)
		masked[0] = "hidden"
		send(kgo.Record{Topic: "swell.periods.updated", Key: []byte(buoys[0])})
		send(kgo.Record{Topic: "swell.notices.updated", Key: []byte(masked[0])}) // want "hotkey"
	}
}
