// The twin of processor.
package main

import (
	"context"

	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
	"example.com/framed/safe/shopify"
)

func weigh(ctx goka.Context, msg any) { ctx.Emit("skep.balances", ctx.Key(), msg) }

func main() {
	group := goka.DefineGroup("skep", goka.Input("skep.weights", new(codec.String), weigh), goka.Output("skep.balances", new(codec.String)))
	processor := safe.Must(goka.NewProcessor(safe.Brokers(), group, goka.WithProducerBuilder(goka.ProducerBuilderWithConfig(shopify.Config()))))
	safe.Report(processor.Run(context.Background()))
}
