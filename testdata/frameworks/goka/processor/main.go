// A processor makes its producer in Run, and its callbacks send through their context.
package main

import (
	"context"

	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
)

func weigh(ctx goka.Context, msg any) {
	ctx.Emit("hive.balances", "hive", msg) // want "hotkey: hive.balances.*ID$"
}

func main() {
	group := goka.DefineGroup("hive", goka.Input("hive.weights", new(codec.String), weigh), goka.Output("hive.balances", new(codec.String)))
	processor := safe.Must(goka.NewProcessor(safe.Brokers(), group)) // want "idempotence: ProducerBuilderWithConfig"
	safe.Report(processor.Run(context.Background()))
}
