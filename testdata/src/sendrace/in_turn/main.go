// Records that reach goroutines through EachRecord stay in order if those of one key take turns.
package main

import (
	"context"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func forward(topic string, r *kgo.Record) {
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: r.Key, Value: r.Value}).FirstErr())
}

// chain holds, for each key, a channel that is closed when its latest task has ended.
type chain map[string]chan struct{}

func (c chain) Go(key string, task func()) {
	previous, done := c[key], make(chan struct{})
	c[key] = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		task()
	}()
}

func chained(fetches kgo.Fetches, tasks chain) {
	fetches.EachRecord(func(r *kgo.Record) {
		tasks.Go(string(r.Key), func() { forward("cordage.coils", r) })
	})
}

func spawn(wg *sync.WaitGroup, task func()) { wg.Go(task) }

func awaited(fetches kgo.Fetches) {
	fetches.EachRecord(func(r *kgo.Record) {
		var wg sync.WaitGroup
		defer wg.Wait()
		spawn(&wg, func() { forward("cordage.strands", r) })
	})
}

func awaitedTogether(fetches kgo.Fetches) {
	var wg sync.WaitGroup
	defer wg.Wait()
	fetches.EachRecord(func(r *kgo.Record) {
		spawn(&wg, func() { forward("cordage.knots", r) }) // want "sendrace: cordage.knots"
	})
}

func limited(fetches kgo.Fetches) {
	var group errgroup.Group
	group.SetLimit(1)
	fetches.EachRecord(func(r *kgo.Record) {
		group.Go(func() error { forward("cordage.yarns", r); return nil })
	})
	safe.Report(group.Wait())
}

func main() {
	tasks := chain{}
	for {
		fetches := client.PollFetches(context.Background())
		chained(fetches, tasks)
		awaited(fetches)
		awaitedTogether(fetches)
		limited(fetches)
	}
}
