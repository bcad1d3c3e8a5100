// Package quarry sends from the goroutines of an errgroup.
package quarry

import (
	"context"

	"github.com/segmentio/kafka-go"
	"golang.org/x/sync/errgroup"

	"example.com/fixtures/src/safe/goodwriter"
)

type Blast struct{ Face string }

func Several(ctx context.Context, blasts <-chan Blast) error {
	w := goodwriter.New("slatepit.blasts")
	var group errgroup.Group
	group.SetLimit(4)
	for blast := range blasts {
		group.Go(func() error { return w.WriteMessages(ctx, kafka.Message{Key: []byte(blast.Face)}) }) // want "sendrace"
	}
	return group.Wait()
}

func One(ctx context.Context, blasts <-chan Blast) error {
	w := goodwriter.New("slatepit.fuses")
	var group errgroup.Group
	group.SetLimit(1)
	for blast := range blasts {
		group.Go(func() error { return w.WriteMessages(ctx, kafka.Message{Key: []byte(blast.Face)}) })
	}
	return group.Wait()
}
