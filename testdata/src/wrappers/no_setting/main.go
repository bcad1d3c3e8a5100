// What the user cannot change is reported if it loses messages or order, on an order-sensitive topic.
// All four also retry without idempotence, and the writer waits for its batch. Sarama's Config is only taken for consumers.
package main

import (
	"context"
	"os"

	"example.com/fixtures/src/safe"
	"example.com/platform/sealed"
)

func main() {
	ctx := context.Background()
	sarama := safe.Must(sealed.NewSarama(safe.Brokers()))             // want "roundrobin: vault.orders.*platform/sealed offers no setting"
	writer := sealed.NewWriter(safe.Brokers())                        // want "acks: vault.payments.*offers no setting"
	franz := safe.Must(sealed.NewFranz(safe.Brokers()))               // want "acks: vault.refunds.*offers no setting"
	confluent := safe.Must(sealed.NewConfluent(os.Getenv("BROKERS"))) // want "roundrobin: vault.invoices.*offers no setting"
	for _, line := range safe.Lines() {
		safe.Report(sarama.Send("vault.orders", line.ID))
		safe.Report(writer.Send(ctx, "vault.payments", line.ID))
		safe.Report(franz.Send(ctx, "vault.refunds", line.ID))
		safe.Report(confluent.Send("vault.invoices", line.ID))
	}
}
