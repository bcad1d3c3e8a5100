// An emitter retries by default, and hashes whatever key it is given.
package main

import (
	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
	"example.com/framed/safe/shopify"
)

func main() {
	plain := safe.Must(goka.NewEmitter(safe.Brokers(), "orchard.pickings", new(codec.String))) // want "idempotence: imports Shopify/sarama.*goka.ReplaceGlobalConfig or goka.ProducerBuilderWithConfig$"
	defer plain.Finish()
	sound := safe.Must(goka.NewEmitter(safe.Brokers(), "orchard.orders", new(codec.String), goka.WithEmitterProducerBuilder(goka.ProducerBuilderWithConfig(shopify.Config()))))
	defer sound.Finish()
	for _, line := range safe.Lines() {
		safe.Report(plain.EmitSync(line.ID, line.Text))
		safe.Report(sound.EmitSync(line.ID, line.Text))
	}
}
