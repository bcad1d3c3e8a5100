package pool

import (
	"context"
	"sync"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type Job struct {
	Topic     string
	Key, Body []byte
}

type Pool struct {
	jobs    chan Job
	workers sync.WaitGroup
}

func Start(size int) *Pool {
	p := &Pool{jobs: make(chan Job)}
	for range size {
		p.workers.Go(p.work) // want "sendrace"
	}
	return p
}

func (p *Pool) work() {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1, BatchSize: 1}
	defer w.Close()
	for job := range p.jobs {
		safe.Report(w.WriteMessages(context.Background(), kafka.Message{Topic: job.Topic, Key: job.Key, Value: job.Body}))
	}
}

func (p *Pool) Submit(job Job) { p.jobs <- job }

func (p *Pool) Stop() {
	close(p.jobs)
	p.workers.Wait()
}
