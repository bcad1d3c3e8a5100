// A traced client that only polls is no producer.
package main

import (
	"context"
	"log"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/plugin/kotel"

	"example.com/framed/safe"
)

func main() {
	tracing := kotel.NewKotel(kotel.WithTracer(kotel.NewTracer()))
	client := safe.Must(kgo.NewClient(kgo.SeedBrokers(safe.Brokers()...), kgo.ConsumeTopics("glider.orders"), kgo.WithHooks(tracing.Hooks()...)))
	defer client.Close()
	log.Print(client.PollFetches(context.Background()).NumRecords())
}
