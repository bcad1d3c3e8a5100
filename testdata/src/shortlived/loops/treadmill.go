// Package treadmill builds producers in loops, for good and bad reasons.
package treadmill

import (
	"context"
	"time"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

var addr = kafka.TCP(safe.Brokers()...)

func PerMessage(ctx context.Context, lines []safe.Line) {
	for _, line := range lines {
		w := &kafka.Writer{Addr: addr, Topic: "gym.steps", RequiredAcks: kafka.RequireAll, BatchSize: 1} // want "shortlived"
		safe.Report(w.WriteMessages(ctx, kafka.Message{Value: line.Body}))
		safe.Report(w.Close())
	}
}

func Dropped(ctx context.Context, bodies <-chan []byte) {
	for body := range bodies {
		w := kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "gym.laps", BatchSize: 1}) // want "shortlived"
		safe.Report(w.WriteMessages(ctx, kafka.Message{Value: body}))
	}
}

func PerWorker(ctx context.Context, bodies <-chan []byte) {
	for range 4 {
		go func() {
			w := &kafka.Writer{Addr: addr, Topic: "gym.lifts", RequiredAcks: kafka.RequireAll, BatchSize: 1}
			defer w.Close()
			for body := range bodies {
				safe.Report(w.WriteMessages(ctx, kafka.Message{Value: body}))
			}
		}()
	}
}

func Reconnect(bodies <-chan []byte) {
	for {
		producer, err := sarama.NewSyncProducer(safe.Brokers(), goodsarama.Config())
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		for err == nil {
			err = goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "gym.rows", Value: sarama.ByteEncoder(<-bodies)})
		}
		safe.Report(producer.Close())
	}
}

// Cache builds one writer for each topic, and keeps it.
type Cache struct{ writers map[string]*kafka.Writer }

func (c *Cache) Write(ctx context.Context, lines []safe.Line) {
	for _, line := range lines {
		w, ok := c.writers[line.ID]
		if !ok {
			w = &kafka.Writer{Addr: addr, Topic: line.ID, RequiredAcks: kafka.RequireAll, BatchSize: 1}
			c.writers[line.ID] = w
		}
		safe.Report(w.WriteMessages(ctx, kafka.Message{Value: line.Body}))
	}
}
