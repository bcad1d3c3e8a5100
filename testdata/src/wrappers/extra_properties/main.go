// Properties that the user names can change any setting. One that the wrapper names changes only that.
package main

import (
	"os"

	"example.com/fixtures/src/safe"
	"example.com/platform/props"
)

func main() {
	brokers := os.Getenv("BROKERS")
	plain := safe.Must(props.New(brokers, map[string]string{"linger.ms": "5"})) // want "idempotence: through New of example.com/platform/props$"
	sound := safe.Must(props.New(brokers, map[string]string{"enable.idempotence": "true"}))
	hasty := safe.Must(props.NewAcked(brokers, "0")) // want "acks: stage.refunds.*to \"?all"
	acked := safe.Must(props.NewAcked(brokers, "all"))
	for _, line := range safe.Lines() {
		safe.Report(plain.Send("stage.masks", line.ID))
		safe.Report(sound.Send("stage.orders", line.ID))
		safe.Report(hasty.Send("stage.refunds", line.ID))
		safe.Report(acked.Send("stage.bookings", line.ID))
	}
}
