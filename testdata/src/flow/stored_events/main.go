// An event waits in a list until it is sent, so the place to give it a key is its literal.
package main

import (
	"context"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type event struct {
	topic string
	key   []byte
}

type diary struct{ pending []event }

func (d *diary) lend() {
	d.pending = append(d.pending, event{topic: "toolshed.bookings"}) // want "nokey: toolshed.bookings"
}

func (d *diary) charge(member string) {
	d.pending = append(d.pending, event{topic: "toolshed.payments", key: []byte(member)})
}

func (d *diary) publish(client *kgo.Client) {
	for _, e := range d.pending {
		safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: e.topic, Key: e.key}).FirstErr())
	}
}

func main() {
	d := &diary{}
	d.lend()
	d.charge(os.Args[1])
	d.publish(goodfranz.New())
}
