// A view only consumes.
package main

import (
	"context"

	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
)

func main() {
	view := safe.Must(goka.NewView(safe.Brokers(), "comb.balances", new(codec.String)))
	safe.Report(view.Run(context.Background()))
}
