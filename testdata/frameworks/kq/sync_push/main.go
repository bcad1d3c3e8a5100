// WithSyncPush leaves out the executor. Each call then waits for its batch, which no option changes.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/zeromicro/go-queue/kq"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	ordered := kq.NewPusher(safe.Brokers(), "deli.orders", kq.WithSyncPush()) // want "acks: kq offers no setting" "roundrobin: kq.WithBalancer"
	defer ordered.Close()
	sound := kq.NewPusher(safe.Brokers(), "deli.slices", kq.WithSyncPush(), kq.WithBalancer(kafka.Murmur2Balancer{}))
	defer sound.Close()
	for _, line := range safe.Lines() {
		safe.Report(ordered.Push(ctx, line.Text)) // want "nokey: PushWithKey"
		safe.Report(ordered.PushWithKey(ctx, line.ID, line.Text))
		safe.Report(sound.PushWithKey(ctx, line.ID, line.Text))
	}
}
