// The global configuration is replaced, by one that still retries without idempotence.
package main

import (
	"github.com/Shopify/sarama"
	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
)

func main() {
	cfg := goka.DefaultConfig()
	cfg.Producer.RequiredAcks = sarama.NoResponse // want "acks: vat.transfers"
	goka.ReplaceGlobalConfig(cfg)
	emitter := safe.Must(goka.NewEmitter(safe.Brokers(), "vat.transfers", new(codec.String))) // want "idempotence: ReplaceGlobalConfig"
	defer emitter.Finish()
	for _, line := range safe.Lines() {
		safe.Report(emitter.EmitSync(line.ID, line.Text))
	}
}
