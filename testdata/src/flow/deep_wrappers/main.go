// Three packages lie between main and the client, and main imports only the first.
package main

import (
	"example.com/fixtures/src/flow/deep_wrappers/facade"
	"example.com/fixtures/src/safe"
)

func main() {
	bus := facade.New()
	for _, line := range safe.Lines() {
		safe.Report(bus.Publish("accounts", []byte(line.ID), line))
		safe.Report(bus.Publish("transfers", nil, line)) // want "nokey: transfers"
		safe.Report(bus.Publish("branches", nil, line))
	}
}
