// What a command never calls neither produces nor writes to the command's topics.
package main

import (
	"example.com/fixtures/src/flow/uncalled_code/outlet"
	"example.com/fixtures/src/safe"
)

func main() {
	parked := outlet.Open("pier.parked")
	for _, line := range safe.Lines() {
		safe.Report(parked.Keyed(line.ID))
	}
}
