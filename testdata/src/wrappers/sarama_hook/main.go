// A hook that is given the configuration can change any setting.
package main

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/platform/hooked"
)

func idempotent(cfg *sarama.Config) {
	cfg.Producer.Idempotent = true
	cfg.Producer.RequiredAcks = sarama.WaitForAll
	cfg.Net.MaxOpenRequests = 1
}

func main() {
	plain := safe.Must(hooked.New(hooked.Settings{Brokers: safe.Brokers()})) // want "idempotence: through Tune of example.com/platform/hooked$"
	tuned := safe.Must(hooked.New(hooked.Settings{Brokers: safe.Brokers(), Tune: idempotent}))
	for _, line := range safe.Lines() {
		safe.Report(plain.Send("angler.flies", line.ID))
		safe.Report(tuned.Send("angler.orders", line.ID))
	}
}
