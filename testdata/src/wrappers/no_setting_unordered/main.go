// The twin of no_setting, on topics whose order is not known to matter.
package main

import (
	"context"
	"os"

	"example.com/fixtures/src/safe"
	"example.com/platform/sealed"
)

func main() {
	ctx := context.Background()
	sarama := safe.Must(sealed.NewSarama(safe.Brokers()))
	writer := sealed.NewWriter(safe.Brokers())
	franz := safe.Must(sealed.NewFranz(safe.Brokers()))
	confluent := safe.Must(sealed.NewConfluent(os.Getenv("BROKERS")))
	for _, line := range safe.Lines() {
		safe.Report(sarama.Send("crypt.bats", line.ID))
		safe.Report(writer.Send(ctx, "crypt.moths", line.ID))
		safe.Report(franz.Send(ctx, "crypt.newts", line.ID))
		safe.Report(confluent.Send("crypt.toads", line.ID))
	}
}
