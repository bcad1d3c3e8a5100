// A setting of the user's that conflicts with one of the wrapper's is reported at the user's.
package main

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/platform/hooked"
)

func main() {
	rejected := safe.Must(hooked.New(hooked.Settings{Brokers: safe.Brokers(), Tune: func(cfg *sarama.Config) {
		cfg.Producer.Idempotent = true // want "badconfig"
		cfg.Producer.RequiredAcks = sarama.WaitForAll
	}}))
	safe.Report(rejected.Send("angler.reels", safe.Lines()[0].ID))
}
