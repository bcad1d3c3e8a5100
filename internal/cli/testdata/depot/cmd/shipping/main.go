// Command shipping gives no key to a topic that only its deployment knows.
package main

import (
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/depot/bus"
)

func main() {
	w := bus.Open(kafka.Murmur2Balancer{})
	bus.Send(w, os.Getenv("SHIP_OUT"), nil)
	bus.Send(w, "invoices", nil)
	bus.Send(w, "refunds", nil) //lint:ignore nokey each refund stands alone
}
