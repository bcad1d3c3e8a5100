// A wrapper with no way to give a key is one cause, and gets one finding.
package main

import (
	"example.com/fixtures/src/nokey/wrapper_never_keys/events"
	"example.com/fixtures/src/safe"
)

func main() {
	out := events.New()
	for _, line := range safe.Lines() {
		safe.Report(out.Emit("cinema.trailers", line.Body))
		safe.Report(out.Emit("cinema.bookings", line.Body)) // want "nokey: cinema.bookings"
		safe.Report(out.Emit("cinema.refunds", line.Body))
		safe.Report(out.Paid(line.Body))
	}
}
