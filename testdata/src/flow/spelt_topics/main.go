// A finding names the topic as the program spells it.
package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	client := goodfranz.New()
	send := func(topic string, key []byte) {
		safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: key}).FirstErr())
	}
	shard := 26
	send(fmt.Sprintf("atlas.orders.%04d", shard), nil)           // want "nokey: \"atlas.orders.0026\""
	send(fmt.Sprintf("atlas.refunds.%X", shard), nil)            // want "nokey: \"atlas.refunds.1A\""
	send(fmt.Sprintf("%[2]s.%[1]s", "trades", "atlas"), nil)     // want "nokey: \"atlas.trades\""
	send("atlas.carts."+strconv.FormatInt(int64(shard), 2), nil) // want "nokey: \"atlas.carts.11010\""
	send(fmt.Sprintf("atlas.%.3s", "ledger"), nil)
	send(fmt.Sprintf("atlas.%[2]s", "payments", "maps"), nil)
}
