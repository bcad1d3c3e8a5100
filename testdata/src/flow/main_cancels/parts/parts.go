package parts

import (
	"context"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Writer(topic string) *kafka.Writer {
	return &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: topic, BatchSize: 1}
}

type Lanes struct{ Producer sarama.AsyncProducer }

func NewLanes(adjust func(*sarama.Config)) *Lanes {
	cfg := sarama.NewConfig()
	adjust(cfg)
	return &Lanes{safe.Must(sarama.NewAsyncProducer(safe.Brokers(), cfg))}
}

func (l *Lanes) Roll(line safe.Line) {
	l.Producer.Input() <- &sarama.ProducerMessage{Topic: "bowling.lanes", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)}
}

type Pins struct{ *kgo.Client }

func NewPins() Pins { return Pins{safe.Must(kgo.NewClient(goodfranz.Seeds()))} }

func (p Pins) Fall(ctx context.Context, line safe.Line) {
	p.Produce(ctx, &kgo.Record{Topic: "bowling.pins", Value: line.Body}, func(_ *kgo.Record, err error) { safe.Report(err) })
}

func (p Pins) Close() { p.Client.Close() }
