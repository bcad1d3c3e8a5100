// The domain imports no client; main wires one service to Kafka and the other to a logger.
package main

import (
	"context"
	"errors"
	"log"

	"example.com/fixtures/src/flow/ports_and_adapters/adapter"
	"example.com/fixtures/src/flow/ports_and_adapters/domain"
	"example.com/fixtures/src/safe"
)

type printer struct{}

func (printer) Publish(_ context.Context, topic string, _, body []byte) error {
	return log.Output(1, topic+": "+string(body))
}

func main() {
	ctx := context.Background()
	sales := domain.Sales{Events: adapter.New()}
	rehearsal := domain.Rehearsal{Events: printer{}}
	for _, line := range safe.Lines() {
		safe.Report(errors.Join(sales.Sell(ctx, line.ID, line.Body), sales.Cancel(ctx, line.Body), rehearsal.Run(ctx, line.Body)))
	}
}
