// Options given in main override a library's poor default, or leave it in force.
package main

import (
	"context"
	"errors"
	"time"

	"example.com/fixtures/src/flow/functional_options/sink"
	"example.com/fixtures/src/safe"
)

func main() {
	ctx := context.Background()
	hashed := sink.New("ski.lifts", sink.ByKey())
	untouched := sink.New("ski.slopes", sink.Timeout(time.Second))
	retrying := sink.New("ski.passes",
		sink.ByKey(),
		sink.Attempts(7), // want "idempotence"
	)
	for _, line := range safe.Lines() {
		safe.Report(errors.Join(hashed.Put(ctx, line), untouched.Put(ctx, line), retrying.Put(ctx, line)))
	}
}
