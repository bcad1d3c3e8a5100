// Only libraries call the methods that complete these settings.
package main

import (
	"context"
	"encoding/json"
	"flag"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type topicFlag struct{ writer *kafka.Writer }

func (f topicFlag) String() string { return "" }

func (f topicFlag) Set(name string) error {
	f.writer.Topic = name
	return nil
}

type address struct{ writer *kafka.Writer }

func (a *address) UnmarshalJSON(text []byte) error {
	a.writer.Addr = kafka.TCP(string(text))
	return nil
}

func newWriter(topic string) *kafka.Writer {
	return &kafka.Writer{Topic: topic, RequiredAcks: kafka.RequireAll, BatchSize: 1}
}

func main() {
	byFlag, byFile := newWriter(""), newWriter("loom.metrics")
	byFlag.Addr = kafka.TCP(safe.Brokers()...)
	flag.Var(topicFlag{byFlag}, "topic", "")
	flag.Parse()
	settings := struct{ Broker address }{address{byFile}}
	safe.Report(json.Unmarshal([]byte(flag.Arg(0)), &settings))
	safe.Report(byFlag.WriteMessages(context.Background(), kafka.Message{}))
	safe.Report(byFile.WriteMessages(context.Background(), kafka.Message{}))
}
