// A number that a loop gives is only a counter if the loop counts it. An ID is a real key.
package main

import (
	"context"
	"fmt"
	"maps"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	ctx, client := context.Background(), goodfranz.New()
	n := 0
	for ; n < len(os.Args); n++ {
		numbered := &kgo.Record{Topic: "funicular.cabins.updated", Key: []byte(fmt.Sprint(n))} // want "nokey: counter"
		safe.Report(client.ProduceSync(ctx, numbered).FirstErr())
	}
	for id := nextCabin(); id != 0; id = nextCabin() {
		safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "funicular.doors.updated", Key: []byte(fmt.Sprint(id))}).FirstErr())
	}
	for id := range maps.Keys(map[int]bool{nextCabin(): true}) {
		safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "funicular.brakes.updated", Key: []byte(fmt.Sprint(id))}).FirstErr())
	}
}

func nextCabin() (id int) {
	_, err := fmt.Scan(&id)
	safe.Report(err)
	return id
}
