// A flag of the program's own type has the default that its variable starts with.
package main

import (
	"context"
	"flag"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type mode string

func (m *mode) String() string { return string(*m) }

func (m *mode) Set(text string) error {
	*m = mode(text)
	return nil
}

func main() {
	reefs, buoys := mode("spread"), mode("hash")
	flag.Var(&reefs, "reefs", "spread or hash")
	flag.Var(&buoys, "buoys", "spread or hash")
	flag.Parse()
	first, second := goodwriter.New("chart.reefs"), goodwriter.New("chart.buoys")
	if reefs == "spread" {
		first.Balancer = &kafka.LeastBytes{} // want "roundrobin"
	}
	if buoys == "spread" {
		second.Balancer = &kafka.LeastBytes{}
	}
	for _, line := range safe.Lines() {
		safe.Report(first.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID)}))
		safe.Report(second.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID)}))
	}
}
