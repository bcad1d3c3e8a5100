// goka's builders overwrite the configuration's partitioner, so the advice cannot be to set it there.
package main

import (
	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
	"example.com/framed/safe/shopify"
)

//kafkalint:hash murmur2
const shared = "perry.pears"

//kafkalint:hash fnv1a
const private = "perry.quinces"

func main() {
	builder := goka.WithEmitterProducerBuilder(goka.ProducerBuilderWithConfig(shopify.Config()))
	pears := safe.Must(goka.NewEmitter(safe.Brokers(), shared, new(codec.String), builder)) // want "mixedhash: ProducerBuilder of your own"
	quinces := safe.Must(goka.NewEmitter(safe.Brokers(), private, new(codec.String), builder))
	for _, line := range safe.Lines() {
		safe.Report(pears.EmitSync(line.ID, line.Text))
		safe.Report(quinces.EmitSync(line.ID, line.Text))
	}
}
