// A producer that Connect makes is placed at the constructor of the object.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/platform/link"
)

func main() {
	plain := link.New(safe.Brokers()) // want "idempotence: through Config of example.com/platform/link$"
	sound := link.New(safe.Brokers())
	sound.Config = goodsarama.Config()
	var copied link.Link
	copied = link.Value(safe.Brokers()) // want "idempotence: chain.swivels"
	safe.Report(copied.Connect())
	safe.Report(plain.Connect())
	safe.Report(sound.Connect())
	for _, line := range safe.Lines() {
		safe.Report(copied.Send("chain.swivels", line.ID))
		safe.Report(plain.Send("chain.shackles", line.ID))
		safe.Report(sound.Send("chain.orders", line.ID))
	}
}
