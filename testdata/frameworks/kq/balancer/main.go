// A key keeps nothing together until the balancer is replaced.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/zeromicro/go-queue/kq"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	spread := kq.NewPusher(safe.Brokers(), "dairy.churns") // want "roundrobin: LeastBytes.*through kq.WithBalancer$"
	defer spread.Close()
	chosen := kq.NewPusher(safe.Brokers(), "dairy.whey", kq.WithBalancer(&kafka.RoundRobin{})) // want "roundrobin: RoundRobin"
	defer chosen.Close()
	hashed := kq.NewPusher(safe.Brokers(), "dairy.curds", kq.WithBalancer(kafka.Murmur2Balancer{}))
	defer hashed.Close()
	for _, line := range safe.Lines() {
		safe.Report(spread.PushWithKey(ctx, line.ID, line.Text))
		safe.Report(chosen.PushWithKey(ctx, line.ID, line.Text))
		safe.Report(hashed.PushWithKey(ctx, line.ID, line.Text))
		safe.Report(hashed.KPush(ctx, line.ID, line.Text))
		safe.Report(hashed.KPush(ctx, "curd", line.Text)) // want "hotkey"
	}
}
