// Command tracker has one careless writer, which harms two of its three topics.
package main

import (
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/depot/bus"
)

func main() {
	bus.Send(bus.Open(kafka.Murmur2Balancer{}), "parcels", []byte(os.Args[1]))

	w := bus.Open(&kafka.LeastBytes{})
	bus.Send(w, "routes", []byte(os.Args[2]))
	bus.Send(w, "vans", []byte(os.Args[3]))
	bus.Send(w, "logs", nil)
}
