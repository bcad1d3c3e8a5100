// The twin of global_config. goka overwrites the partitioner, so this one does no harm.
package main

import (
	"github.com/Shopify/sarama"
	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
)

func main() {
	cfg := goka.DefaultConfig()
	cfg.Producer.Idempotent = true
	cfg.Producer.RequiredAcks = sarama.WaitForAll
	cfg.Producer.Partitioner = sarama.NewRoundRobinPartitioner
	cfg.Net.MaxOpenRequests = 1
	goka.ReplaceGlobalConfig(cfg)
	emitter := safe.Must(goka.NewEmitter(safe.Brokers(), "cask.transfers", new(codec.String)))
	defer emitter.Finish()
	for _, line := range safe.Lines() {
		safe.Report(emitter.EmitSync(line.ID, line.Text))
	}
}
