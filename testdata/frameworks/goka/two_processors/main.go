// Of two processors, only one is idempotent. SetValue and Loopback send too.
package main

import (
	"context"

	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
	"example.com/framed/safe/shopify"
)

func weigh(ctx goka.Context, msg any) { ctx.Emit("apiary.logs", ctx.Key(), msg) }

func count(ctx goka.Context, msg any) {
	ctx.SetValue(msg)
	ctx.Loopback("one", msg) // want "hotkey"
}

func main() {
	a := safe.Must(goka.NewProcessor(safe.Brokers(), goka.DefineGroup("apiary", goka.Input("apiary.in", new(codec.String), weigh), goka.Output("apiary.logs", new(codec.String))), goka.WithProducerBuilder(goka.ProducerBuilderWithConfig(shopify.Config()))))
	b := safe.Must(goka.NewProcessor(safe.Brokers(), goka.DefineGroup("meadery", goka.Input("meadery.in", new(codec.String), count), goka.Loop(new(codec.String), func(goka.Context, any) {}), goka.Persist(new(codec.String))))) // want "idempotence"
	go a.Run(context.Background())
	safe.Report(b.Run(context.Background()))
}
