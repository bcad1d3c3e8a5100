// A method of the wrapper's is a way to a setting.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/platform/by/setter"
)

func main() {
	spread := setter.New(safe.Brokers()) // want "roundrobin: through HashKeys of"
	hashed := setter.New(safe.Brokers())
	hashed.HashKeys()
	for _, line := range safe.Lines() {
		safe.Report(spread.Send("shuttle.warps", line.ID))
		safe.Report(hashed.Send("shuttle.wefts", line.ID))
	}
}
