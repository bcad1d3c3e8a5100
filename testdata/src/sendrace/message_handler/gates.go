package sluice

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"
)

type Wide struct{ slots chan struct{} }

func NewWide() *Wide { return &Wide{make(chan struct{}, 8)} }

func (g *Wide) Run(ctx context.Context, reader *kafka.Reader) error {
	for {
		in, err := reader.ReadMessage(ctx)
		if err != nil {
			return err
		}
		g.slots <- struct{}{}
		go func() { // want "sendrace: sluice.floods"
			defer func() { <-g.slots }()
			flood(in)
		}()
	}
}

type Narrow struct{ slots chan struct{} }

func NewNarrow() *Narrow { return &Narrow{make(chan struct{}, 1)} }

func (g *Narrow) Run(ctx context.Context, reader *kafka.Reader) error {
	for {
		in, err := reader.ReadMessage(ctx)
		if err != nil {
			return err
		}
		g.slots <- struct{}{}
		go func() {
			defer func() { <-g.slots }()
			trickle(in)
		}()
	}
}

func Serve(ctx context.Context, floods, trickles *kafka.Reader) error {
	return errors.Join(NewWide().Run(ctx, floods), NewNarrow().Run(ctx, trickles))
}
