// A wrapper that passes on its callers' keys gets a finding for each caller that gives none.
package main

import (
	"context"

	"github.com/google/uuid"

	"example.com/fixtures/src/nokey/wrapper_passes_key/outlet"
	"example.com/fixtures/src/safe"
)

func main() {
	ctx := context.Background()
	out := outlet.New()
	for _, line := range safe.Lines() {
		safe.Report(out.Bytes(ctx, "marina.bookings", []byte(line.ID), line.Body))
		safe.Report(out.Bytes(ctx, "marina.payments", nil, line.Body)) // want "nokey: marina.payments"
		safe.Report(out.Bytes(ctx, "marina.refunds", nil, line.Body))  // want "nokey: marina.refunds"
		safe.Report(out.Bytes(ctx, "marina.tides", nil, line.Body))

		safe.Report(out.Text(ctx, "marina.invoices", line.ID, line.Body))
		safe.Report(out.Text(ctx, "marina.orders", "", line.Body))                  // want "nokey: marina.orders"
		safe.Report(out.Text(ctx, "marina.transfers", uuid.NewString(), line.Body)) // want "nokey: marina.transfers"
		safe.Report(out.Text(ctx, "marina.winds", "", line.Body))
	}
}
