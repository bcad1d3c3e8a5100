// What a loop changes is not taken to keep the value that it has in the first pass.
package main

import (
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var gates = []string{"north", "south", "east"}

type rota struct{ turn int }

func (r *rota) next() string {
	gate := gates[r.turn%len(gates)]
	r.turn++
	return gate
}

func main() {
	ctx, client, shifts := context.Background(), goodfranz.New(), &rota{}
	turn, warm := 0, false
	for range time.Tick(time.Minute) {
		safe.Report(client.ProduceSync(ctx,
			&kgo.Record{Topic: "arena.turnstiles", Key: []byte(gates[turn])},
			&kgo.Record{Topic: "arena.stewards", Key: []byte(shifts.next())},
			&kgo.Record{Topic: "arena.floodlights", Key: []byte(gates[0])}, // want "hotkey: north"
		).FirstErr())
		if warm {
			safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "arena.refunds"}).FirstErr()) // want "nokey: arena.refunds"
		}
		turn, warm = (turn+1)%len(gates), true
	}
}
