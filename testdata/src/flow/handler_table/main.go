// One handler among many sends, whether its table is a list or a map in a package variable.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func send(topic string, key []byte) {
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: key}).FirstErr())
}

func order(topic, _ string) { send(topic, nil) } // want "nokey: maze.orders"

func refund(topic, id string) { send(topic+".refunds", []byte(id)) }

func book(string) { send("maze.bookings", nil) } // want "nokey: maze.bookings"

func pay(id string) { send("maze.payments", []byte(id)) }

func main() {
	for _, line := range safe.Lines() {
		byName[string(line.Body)]("maze.orders", line.ID)
		for _, step := range steps() {
			step(line.ID)
		}
	}
}
