// A wrapper that hands out its producer lets the user read the results. Each construction that does not is a fault.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/platform/flare"
)

func main() {
	red := safe.Must(flare.New(safe.Brokers()))   // want "asyncerr: through Client of example.com/platform/flare$"
	green := safe.Must(flare.New(safe.Brokers())) // want "asyncerr: through Client"
	watched := safe.Must(flare.New(safe.Brokers()))
	go func() {
		for err := range watched.Client().Errors() {
			safe.Report(err)
		}
	}()
	for _, line := range safe.Lines() {
		red.Fire("beacon.reds", line.ID)
		green.Fire("beacon.greens", line.ID)
		watched.Fire("beacon.whites", line.ID)
	}
}
