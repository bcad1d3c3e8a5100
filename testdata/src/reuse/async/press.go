// Package press changes buffers after sends that do and do not wait.
package press

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"log"
	"sync"

	"github.com/IBM/sarama"
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodsarama"
)

var (
	client = goodfranz.New()
	plates = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

func report(_ *kgo.Record, err error) { safe.Report(err) }

func Scanned(ctx context.Context, r io.Reader) {
	for in := bufio.NewScanner(r); in.Scan(); {
		client.Produce(ctx, &kgo.Record{Topic: "press.lines", Value: bytes.TrimSpace(in.Bytes())}, report) // want "reuse"
		client.Produce(ctx, &kgo.Record{Topic: "press.lines", Value: bytes.Clone(in.Bytes())}, report)
		client.Produce(ctx, &kgo.Record{Topic: "press.lines", Value: []byte(string(in.Bytes()))}, report)
		client.Produce(ctx, &kgo.Record{Topic: "press.lines", Value: append([]byte(nil), in.Bytes()...)}, report)
		client.Produce(ctx, &kgo.Record{Topic: "press.lines", Value: append(in.Bytes()[:0:0], in.Bytes()...)}, report)
	}
}

func Flushed(ctx context.Context, r io.Reader) {
	for in := bufio.NewScanner(r); in.Scan(); {
		client.Produce(ctx, &kgo.Record{Topic: "press.proofs", Value: in.Bytes()}, report)
		safe.Report(client.Flush(ctx))
	}
}

func FirstOnly(ctx context.Context, r io.Reader) {
	for in := bufio.NewScanner(r); in.Scan(); {
		if len(in.Bytes()) > 0 {
			client.Produce(ctx, &kgo.Record{Topic: "press.titles", Value: in.Bytes()}, report)
			break
		}
	}
}

func Blocks(ctx context.Context, r io.Reader) {
	shared := make([]byte, 512)
	for {
		n := safe.Must(r.Read(shared))
		client.Produce(ctx, &kgo.Record{Topic: "press.blocks", Value: shared[:n]}, report) // want "reuse"
		own := make([]byte, n)
		copy(own, shared)
		client.Produce(ctx, &kgo.Record{Topic: "press.blocks", Value: own}, report)
	}
}

func Renewed(ctx context.Context, r io.Reader) {
	block, plate := make([]byte, 512), new(bytes.Buffer)
	for {
		n := safe.Must(r.Read(block))
		plate.Reset()
		plate.Write(block[:n])
		client.Produce(ctx, &kgo.Record{Topic: "press.sheets", Value: block[:n]}, report)
		client.Produce(ctx, &kgo.Record{Topic: "press.sheets", Value: plate.Bytes()}, report)
		block, plate = block[n:], new(bytes.Buffer)
	}
}

func putBack(plate *bytes.Buffer) { plates.Put(plate) }

func Pooled(ctx context.Context, text string) {
	plate := plates.Get().(*bytes.Buffer)
	defer putBack(plate)
	plate.WriteString(text)
	client.Produce(ctx, &kgo.Record{Topic: "press.plates", Value: plate.Bytes()}, report) // want "reuse: goes back to a pool"
}

func PooledInPromise(ctx context.Context, text string) {
	plate := plates.Get().(*bytes.Buffer)
	plate.Reset()
	plate.WriteString(text)
	client.Produce(ctx, &kgo.Record{Topic: "press.moulds", Value: plate.Bytes()}, func(_ *kgo.Record, err error) {
		safe.Report(err)
		plates.Put(plate)
	})
}

func FreeList(ctx context.Context, texts []string) {
	free := make(chan *bytes.Buffer, 1)
	free <- new(bytes.Buffer)
	for _, text := range texts {
		plate := <-free
		plate.Reset()
		plate.WriteString(text)
		client.Produce(ctx, &kgo.Record{Topic: "press.frames", Value: plate.Bytes()}, func(_ *kgo.Record, err error) {
			safe.Report(err)
			free <- plate
		})
	}
}

type sink struct{ producer sarama.AsyncProducer }

func (s *sink) Write(p []byte) (int, error) {
	s.producer.Input() <- &sarama.ProducerMessage{Topic: "press.notes", Value: sarama.ByteEncoder(p)} // want "reuse: caller of Write"
	s.producer.Input() <- &sarama.ProducerMessage{Topic: "press.notes", Value: sarama.StringEncoder(p)}
	return len(p), nil
}

func Redirect() {
	config := goodsarama.Config()
	config.Producer.Return.Successes = false
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config))
	go func() {
		for err := range producer.Errors() {
			safe.Report(err)
		}
	}()
	log.SetOutput(&sink{producer})
}

func Confluent(r io.Reader) {
	producer := goodconfluent.New()
	for in := bufio.NewScanner(r); in.Scan(); {
		safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("press.copies"), Value: in.Bytes()}, nil))
		producer.ProduceChannel() <- &kafka.Message{TopicPartition: goodconfluent.To("press.copies"), Value: in.Bytes()} // want "reuse"
	}
}
