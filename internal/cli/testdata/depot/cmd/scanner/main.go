// Command scanner gives no key to the topic that tracker keys.
package main

import (
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/depot/bus"
)

func main() {
	w := bus.Open(kafka.Murmur2Balancer{})
	bus.Send(w, "parcels", nil)
	bus.Send(w, "labels", []byte(os.Args[1]))
	bus.Send(w, "labels", nil)
}
