// Only main sees both producers. ReferenceHash is not Java's hash, despite its name.
package main

import (
	"context"

	"example.com/fixtures/src/mixedhash/across_packages/live"
	"example.com/fixtures/src/mixedhash/across_packages/replay"
	"example.com/fixtures/src/safe"
)

func main() {
	for _, line := range safe.Lines() {
		safe.Report(live.Publish(context.Background(), line))
		safe.Report(replay.Publish(context.Background(), line))
	}
}
