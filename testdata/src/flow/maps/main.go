// Writers and topics looked up in maps, by constant and by unknown keys.
package main

import (
	"context"
	"errors"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var topics = map[string]string{"sold": "market.trades", "seen": "market.stalls"}

func main() {
	ctx := context.Background()
	addr := kafka.TCP(safe.Brokers()...)
	named := map[string]*kafka.Writer{
		"hashed": goodwriter.New("market.vendors"),
		"spread": {Addr: addr, Topic: "market.crowds", RequiredAcks: kafka.RequireAll}, // want "batchwait"
	}
	byRegion := map[string]*kafka.Writer{}
	for _, region := range os.Args[1:] {
		byRegion[region] = &kafka.Writer{Addr: addr, Topic: region + ".market.pitches", RequiredAcks: kafka.RequireAll, BatchSize: 1} // want "roundrobin"
	}
	shared := goodwriter.New("")

	for _, line := range safe.Lines() {
		key := []byte(line.ID)
		safe.Report(errors.Join(
			named["hashed"].WriteMessages(ctx, kafka.Message{Key: key, Value: line.Body}),
			named["spread"].WriteMessages(ctx, kafka.Message{Value: line.Body}),
			byRegion[os.Getenv("REGION")].WriteMessages(ctx, kafka.Message{Key: key, Value: line.Body}),
			shared.WriteMessages(ctx, kafka.Message{Topic: topics["sold"], Value: line.Body}), // want "nokey: market.trades"
			shared.WriteMessages(ctx, kafka.Message{Topic: topics["seen"], Value: line.Body}),
		))
	}
}
