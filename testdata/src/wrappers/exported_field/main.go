// A writer in an exported field can be changed after the constructor.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/platform/exposed"
)

func main() {
	plain := exposed.New(safe.Brokers(), "easel.oils") // want "acks: through Writer of example.com/platform/exposed$" "roundrobin: through Writer" "batchwait: through Writer"
	tuned := exposed.New(safe.Brokers(), "easel.orders")
	tuned.Writer.Balancer, tuned.Writer.RequiredAcks, tuned.Writer.BatchSize = kafka.Murmur2Balancer{}, kafka.RequireAll, 1
	for _, line := range safe.Lines() {
		safe.Report(plain.Send(context.Background(), line.ID))
		safe.Report(tuned.Send(context.Background(), line.ID))
	}
}
