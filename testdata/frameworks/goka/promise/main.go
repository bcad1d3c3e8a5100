// Emit tells of a failed send only through its promise.
package main

import (
	"github.com/lovoo/goka"
	"github.com/lovoo/goka/codec"

	"example.com/framed/safe"
	"example.com/framed/safe/shopify"
)

func main() {
	emitter := safe.Must(goka.NewEmitter(safe.Brokers(), "press.pulp", new(codec.String), goka.WithEmitterProducerBuilder(goka.ProducerBuilderWithConfig(shopify.Config()))))
	defer emitter.Finish()
	for _, line := range safe.Lines() {
		emitter.Emit(line.ID, line.Text)                                      // want "asyncerr: promise.*press.pulp.*Then, or use EmitSync$"
		go emitter.Emit(line.ID, line.Text)                                   // want "asyncerr: promise"
		defer emitter.Emit(line.ID, line.Text)                                // want "asyncerr: promise"
		_, err := emitter.EmitWithHeaders(line.ID, line.Text, goka.Headers{}) // want "asyncerr: promise"
		safe.Report(err)
		var _, refused = emitter.Emit(line.ID, line.Text) // want "asyncerr: promise"
		safe.Report(refused)
		if _, err = emitter.Emit(line.ID, line.Text); err != nil { // want "asyncerr: promise"
			return
		}

		promise, _ := emitter.Emit(line.ID, line.Text)
		promise.Then(safe.Report)
		safe.Must(emitter.Emit(line.ID, line.Text)).Then(safe.Report)
		safe.Report(emitter.EmitSync(line.ID, line.Text))
	}
}
