// What the user cannot change is not reported on topics that need no order.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/platform/fixed/local"
	"example.com/platform/fixed/once"
	"example.com/platform/fixed/serial"
	"example.com/platform/fixed/template"
)

func main() {
	brokers, line := safe.Brokers(), safe.Lines()[0]
	safe.Report(local.New(brokers).Send("anvil.nails", line.ID))
	safe.Report(once.New(brokers).Send("anvil.hinges", line.ID))
	safe.Report(safe.Must(template.New(brokers)).Send("anvil.hooks", line.ID))
	safe.Report(serial.New(brokers).Send("anvil.rivets", line.Body))
}
