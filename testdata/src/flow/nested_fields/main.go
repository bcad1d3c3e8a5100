// Settings travel through nested structs and constructors; two fields of one type stay apart.
package main

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type topics struct{ Sales, Views string }

type settings struct {
	Topics  topics
	Retries int
}

type app struct {
	settings settings
	sinks    struct{ careful, hasty sarama.SyncProducer }
}

func newApp(s settings) *app {
	a := &app{settings: s}
	a.sinks.careful = goodsarama.New()
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = s.Retries
	cfg.Producer.Partitioner = sarama.NewRandomPartitioner
	a.sinks.hasty = safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	return a
}

func (a *app) sold(line safe.Line) error {
	return goodsarama.Send(a.sinks.careful, &sarama.ProducerMessage{Topic: a.settings.Topics.Sales, Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}

func (a *app) voided(line safe.Line) error {
	return goodsarama.Send(a.sinks.careful, &sarama.ProducerMessage{Topic: a.settings.Topics.Sales, Value: sarama.ByteEncoder(line.Body)}) // want "nokey: gallery.sales"
}

func (a *app) viewed(line safe.Line) error {
	return goodsarama.Send(a.sinks.hasty, &sarama.ProducerMessage{Topic: a.settings.Topics.Views, Value: sarama.ByteEncoder(line.Body)})
}

func main() {
	a := newApp(settings{Topics: topics{Sales: "gallery.sales", Views: "gallery.views"}})
	for _, line := range safe.Lines() {
		safe.Report(errors.Join(a.sold(line), a.voided(line), a.viewed(line)))
	}
}
