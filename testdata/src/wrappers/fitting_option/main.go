// The advice names the option that is made for the setting, or else the type of them all.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/platform/tuned"
)

func main() {
	sender := safe.Must(tuned.New(safe.Brokers())) // want "roundrobin: through WithPartitioner of" "idempotence: through Option of"
	for _, line := range safe.Lines() {
		safe.Report(sender.Send("organ.pipes", line.ID))
	}
}
