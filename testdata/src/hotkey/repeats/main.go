// A constant key matters only when the send repeats, on a topic with partitions to spare.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func init() {
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: "kiosk.boots", Key: []byte("boot")}).FirstErr())
}

func main() {
	ctx := context.Background()
	admin := kadm.NewClient(client)
	safe.Must(admin.CreateTopic(ctx, 6, 3, map[string]*string{"cleanup.policy": kadm.StringPtr("compact")}, "kiosk.cursor"))
	safe.Must(admin.CreateTopic(ctx, 1, 3, nil, "kiosk.journal"))

	safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "kiosk.starts", Key: []byte("start")}).FirstErr())
	for _, line := range safe.Lines() {
		safe.Report(client.ProduceSync(ctx,
			&kgo.Record{Topic: "kiosk.scans", Key: []byte("scan"), Value: line.Body}, // want "hotkey"
			&kgo.Record{Topic: "kiosk.cursor", Key: []byte("cursor"), Value: line.Body},
			&kgo.Record{Topic: "kiosk.journal", Key: []byte("journal"), Value: line.Body},
		).FirstErr())
	}
}
