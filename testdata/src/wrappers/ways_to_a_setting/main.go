// None of these topics is order-sensitive, so each finding shows that a way to change the setting was seen.
package main

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/platform/by/entry"
	"example.com/platform/by/getter"
	"example.com/platform/by/maker"
	"example.com/platform/by/mode"
	"example.com/platform/by/plugin"
	"example.com/platform/by/setkey"
	"example.com/platform/by/toggle"
	"example.com/platform/by/untyped"
	"example.com/platform/by/variable"
)

func main() {
	brokers, id := safe.Brokers(), safe.Lines()[0].ID
	cfg := getter.Defaults()
	safe.Report(variable.New(brokers).Send("lever.pulleys", id))                                             // want "roundrobin: through .*by/variable$"
	safe.Report(mode.New(brokers, "").Send("lever.wedges", id))                                              // want "roundrobin: through .*by/mode$"
	safe.Report(toggle.New(brokers).Send("lever.screws", id))                                                // want "roundrobin: through Keyed of"
	safe.Report(safe.Must(maker.New(brokers)).Send("lever.axles", id))                                       // want "roundrobin: through NewKeyed of"
	safe.Report(safe.Must(untyped.New(brokers, nil)).Send("lever.gears", id))                                // want "idempotence: through .*by/untyped$"
	safe.Report(safe.Must(getter.New(brokers, func() *sarama.Config { return cfg })).Send("lever.cams", id)) // want "idempotence: through .*by/getter$"
	safe.Report(safe.Must(plugin.New(brokers)).Send("lever.cranks", id))                                     // want "idempotence: through Register of"
	safe.Report(safe.Must(entry.New(brokers[0], nil)).Send("lever.belts", id))                               // want "idempotence: through .*by/entry$"
	safe.Report(safe.Must(setkey.New(brokers[0], false)).Send("lever.springs", id))                          // want "idempotence: through .*by/setkey$"
}
