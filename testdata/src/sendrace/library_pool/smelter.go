// Package smelter sends from the workers of a library's pool.
package smelter

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type Pour struct{ Mould string }

func send(w *kafka.Writer, pour Pour) {
	safe.Report(w.WriteMessages(context.Background(), kafka.Message{Key: []byte(pour.Mould)}))
}

type Line struct {
	pool   *ants.Pool
	writer *kafka.Writer
}

func NewLine() *Line {
	pool, _ := ants.NewPool(runtime.NumCPU())
	return &Line{pool, goodwriter.New("smelter.ingots")}
}

func (l *Line) Run(pours <-chan Pour) {
	for pour := range pours {
		safe.Report(l.pool.Submit(func() { send(l.writer, pour) })) // want "sendrace: workers that share one queue"
	}
}

func DefaultPool(pours <-chan Pour) {
	w := goodwriter.New("smelter.billets")
	for pour := range pours {
		safe.Report(ants.Submit(func() { send(w, pour) })) // want "sendrace"
	}
}

func OneWorker(pours <-chan Pour) {
	w := goodwriter.New("smelter.slabs")
	pool, _ := ants.NewPool(1)
	for pour := range pours {
		safe.Report(pool.Submit(func() { send(w, pour) }))
	}
}

func CallersPool(pool *ants.Pool, pours <-chan Pour) {
	w := goodwriter.New("smelter.blooms")
	for pour := range pours {
		safe.Report(pool.Submit(func() { send(w, pour) }))
	}
}

func InTurn(pours <-chan Pour) {
	w := goodwriter.New("smelter.sows")
	pool, _ := ants.NewPool(8)
	for pour := range pours {
		var done sync.WaitGroup
		done.Add(1)
		safe.Report(pool.Submit(func() { send(w, pour); done.Done() }))
		done.Wait()
	}
}

func PoolForEach(pours <-chan Pour) {
	w := goodwriter.New("smelter.rods")
	for pour := range pours {
		pool, _ := ants.NewPool(8)
		safe.Report(pool.Submit(func() { send(w, pour) }))
		safe.Report(pool.ReleaseTimeout(time.Minute))
	}
}
