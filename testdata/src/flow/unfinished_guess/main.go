// Either courier may be the one in use. The work on the keyed one passes its limit, which does not make it the other.
package main

import (
	"context"
	"os"
	"sync"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var w = goodwriter.New("courier.orders")

type courier struct {
	name  string
	keyed bool
}

func (c *courier) Deliver(customer string) {
	var key []byte
	if c.keyed {
		stops := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}
		for range stops {
			for range stops {
				for range stops {
					for range stops {
						key = []byte(customer)
					}
				}
			}
		}
	}
	send(key)
}

func send(key []byte) { safe.Report(w.WriteMessages(context.Background(), kafka.Message{Key: key})) }

func main() {
	var couriers sync.Pool
	couriers.Put(&courier{name: "plain"})
	couriers.Put(&courier{name: "careful", keyed: true})
	couriers.Get().(interface{ Deliver(string) }).Deliver(os.Args[1])
}
