// Push keys a message by the clock, and a pusher spreads by size. No option asks for acknowledgements.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/zeromicro/go-queue/kq"

	"example.com/framed/safe"
)

func main() {
	ordered := kq.NewPusher(safe.Brokers(), "bakery.orders", kq.WithBalancer(kafka.Murmur2Balancer{})) // want "acks: kq offers no setting"
	defer ordered.Close()
	unordered := kq.NewPusher(safe.Brokers(), "bakery.crumbs")
	defer unordered.Close()
	for _, line := range safe.Lines() {
		safe.Report(ordered.Push(context.Background(), line.Text)) // want "nokey: use PushWithKey with the order's ID$"
		safe.Report(unordered.Push(context.Background(), line.Text))
	}
}
