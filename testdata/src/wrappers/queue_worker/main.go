// A send from the wrapper's own worker is placed at the call that queues it, not at the one that starts the worker.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/platform/spool"
)

func main() {
	queue := spool.Start(safe.Brokers())
	keyless, keyed := spool.StartLane(safe.Brokers(), "bobbin.invoices"), spool.StartLane(safe.Brokers(), "bobbin.carts")
	for _, line := range safe.Lines() {
		queue.Add("bobbin.orders", nil, line.Body)     // want "nokey: bobbin.orders"
		queue.AddAnywhere("bobbin.refunds", line.Body) // want "nokey: bobbin.refunds.*takes in Add$"
		queue.Add("bobbin.payments", []byte(line.ID), line.Body)
		queue.AddAnywhere("bobbin.threads", line.Body)
		keyless.Add(line.Body) // want "nokey: bobbin.invoices"
		keyed.AddKeyed([]byte(line.ID), line.Body)
	}
}
