// A round robin is sound while every topic is lossy and keyless, unordered, or has one partition.
package main

import (
	"context"

	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

//kafkalint:unordered
const renders = "studio.renders"

func main() {
	ctx := context.Background()
	lossy := goodwriter.New("")
	lossy.Balancer = &kafka.RoundRobin{}

	lossyKeyed := goodwriter.New("studio.clicks")
	lossyKeyed.Balancer = &kafka.RoundRobin{} // want "roundrobin"

	mixed := goodwriter.New("")
	mixed.Balancer = &kafka.RoundRobin{} // want "roundrobin"

	single := goodwriter.New("studio.invoices")
	single.Balancer = &kafka.RoundRobin{}
	conn := safe.Must(kafka.Dial("tcp", safe.Brokers()[0]))
	safe.Report(conn.CreateTopics(kafka.TopicConfig{Topic: "studio.invoices", NumPartitions: 1, ReplicationFactor: 3}))

	for _, line := range safe.Lines() {
		key := []byte(line.ID)
		safe.Report(lossy.WriteMessages(ctx,
			kafka.Message{Topic: "studio.logs", Value: line.Body},
			kafka.Message{Topic: "studio.order-metrics", Key: []byte(uuid.NewString()), Value: line.Body},
			kafka.Message{Topic: renders, Key: key, Value: line.Body},
		))
		safe.Report(lossyKeyed.WriteMessages(ctx, kafka.Message{Key: key, Value: line.Body}))
		safe.Report(mixed.WriteMessages(ctx,
			kafka.Message{Topic: "studio.traces", Value: line.Body},
			kafka.Message{Topic: "studio.bookings", Key: key, Value: line.Body},
		))
		safe.Report(single.WriteMessages(ctx, kafka.Message{Key: key, Value: line.Body}))
	}
}
