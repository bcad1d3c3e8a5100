// Command billing writes a topic that has a default, and one that is named after it.
package main

import (
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/depot/bus"
)

func main() {
	topic := os.Getenv("BILLS_OUT")
	if topic == "" {
		topic = "scratch"
	}
	w := bus.Open(&kafka.Hash{})
	bus.Send(w, topic, []byte(os.Args[1]))
	bus.Send(w, topic+".retry", []byte(os.Args[1]))
}
