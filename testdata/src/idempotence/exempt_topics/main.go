// Duplicates are tolerated only while every topic of the producer is lossy or declared so.
package main

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
)

const (
	//kafkalint:duplicates-ok
	scores = "arcade.scores"
	prizes = "arcade.prizes"
)

func main() {
	tolerant := safe.Must(sarama.NewSyncProducer(safe.Brokers(), nil))
	mixed := safe.Must(sarama.NewSyncProducer(safe.Brokers(), nil)) // want "idempotence"
	for _, line := range safe.Lines() {
		key, value := sarama.StringEncoder(line.ID), sarama.ByteEncoder(line.Body)
		safe.Report(tolerant.SendMessages([]*sarama.ProducerMessage{
			{Topic: "arcade.telemetry", Value: value},
			{Topic: "arcade.clicks", Key: key, Value: value},
			{Topic: scores, Key: key, Value: value},
		}))
		safe.Report(mixed.SendMessages([]*sarama.ProducerMessage{
			{Topic: "arcade.heartbeats", Value: value},
			{Topic: prizes, Key: key, Value: value},
		}))
	}
}
