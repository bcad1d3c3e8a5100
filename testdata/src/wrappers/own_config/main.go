// A fault in a configuration that is handed to another module is reported at that call.
package main

import (
	"context"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/platform/dial"
)

func plain() *sarama.Config {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	return cfg
}

func send(producer sarama.SyncProducer, topic string, line safe.Line) {
	safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(line.ID)}))
}

func main() {
	line := safe.Lines()[0]
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	send(safe.Must(dial.Sync(cfg)), "quarry.blasts", line)                 // want "idempotence"
	send(safe.Must(dial.Patient(plain())), "quarry.drills", line)          // want "idempotence"
	send(safe.Must(dial.Sync(sarama.NewConfig())), "quarry.metrics", line) // want "badconfig: Return.Successes"
	send(safe.Must(dial.Sync(goodsarama.Config())), "quarry.slabs", line)

	spread := dial.Writer(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "quarry.trucks"}) // want "roundrobin"
	hashed := dial.Writer(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "quarry.cranes", Balancer: kafka.Murmur2Balancer{}})
	safe.Report(spread.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID)}))
	safe.Report(hashed.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID)}))
}
