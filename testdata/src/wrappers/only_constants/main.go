// Each of these wrappers seems to have a setting, but nothing that the user does can reach it.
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
	safe.Report(local.New(brokers).Send("anvil.orders", line.ID))                // want "roundrobin: fixed/local offers no setting"
	safe.Report(once.New(brokers).Send("anvil.payments", line.ID))               // want "roundrobin: fixed/once offers no setting"
	safe.Report(safe.Must(template.New(brokers)).Send("anvil.refunds", line.ID)) // want "roundrobin: fixed/template offers no setting"
	safe.Report(serial.New(brokers).Send("anvil.invoices", line.Body))           // want "nokey: fixed/serial offers no setting"
}
