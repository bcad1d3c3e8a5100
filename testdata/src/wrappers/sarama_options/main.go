// A wrapper's defaults are reported at the constructor whose option or field would change them.
package main

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/platform/courier"
)

func main() {
	once, hashed := courier.Settings{Brokers: safe.Brokers(), ExactlyOnce: true}, courier.WithPartitioner(sarama.NewMurmur2Partitioner)
	spread := safe.Must(courier.New(once))                                                 // want "roundrobin: through .*example.com/platform/courier$"
	repeating := safe.Must(courier.New(courier.Settings{Brokers: safe.Brokers()}, hashed)) // want "idempotence: through .*example.com/platform/courier$"
	sound := safe.Must(courier.New(once, hashed))
	for _, line := range safe.Lines() {
		safe.Report(spread.Deliver("pigeon.lofts", line.ID))
		safe.Report(repeating.Deliver("pigeon.rings", line.ID))
		safe.Report(sound.Deliver("pigeon.orders", line.ID))
	}
}
