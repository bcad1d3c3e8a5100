// The key is an argument, so each call answers for its own.
package main

import (
	"crypto/rand"

	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
	"example.com/framed/safe/shopify"
)

func main() {
	emitter := safe.Must(goka.NewEmitter(safe.Brokers(), "cider.orders", new(codec.String), goka.WithEmitterProducerBuilder(goka.ProducerBuilderWithConfig(shopify.Config()))))
	defer emitter.Finish()
	for _, line := range safe.Lines() {
		safe.Report(emitter.EmitSync("", line.Text))          // want "hotkey: empty.*ID$"
		safe.Report(emitter.EmitSync(rand.Text(), line.Text)) // want "nokey: pass the order's ID as the key$"
		safe.Report(emitter.EmitSync(line.ID, line.Text))
	}
}
