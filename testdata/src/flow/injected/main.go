// A container wires the constructors by reflection, so only types connect them.
package main

import (
	"context"

	"go.uber.org/dig"

	"example.com/fixtures/src/flow/injected/broker"
	"example.com/fixtures/src/flow/injected/service"
	"example.com/fixtures/src/safe"
)

func main() {
	container := dig.New()
	safe.Report(container.Provide(broker.NewWriter))
	safe.Report(container.Provide(broker.NewPublisher, dig.As(new(service.Publisher))))
	safe.Report(container.Provide(service.New))
	safe.Report(container.Invoke(func(s *service.Service) {
		for _, line := range safe.Lines() {
			safe.Report(s.Handle(context.Background(), line.ID, line.Body))
		}
	}))
}
