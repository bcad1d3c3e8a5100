// Sarama's former import path, with a producer made from a client.
package main

import (
	"github.com/Shopify/sarama"

	"example.com/fixtures/src/safe"
)

func main() {
	cfg := sarama.NewConfig()
	cfg.Producer.Retry.Max = 0
	cfg.Producer.Return.Successes = true
	cfg.Producer.Partitioner = sarama.NewRandomPartitioner // want "roundrobin"
	cfg.Consumer.Group.Rebalance.GroupStrategies = []sarama.BalanceStrategy{sarama.BalanceStrategyRoundRobin}
	client, err := sarama.NewClient(safe.Brokers(), cfg)
	if err != nil {
		panic(err)
	}
	producer, err := sarama.NewSyncProducerFromClient(client)
	if err != nil {
		panic(err)
	}
	defer producer.Close()
	for _, line := range safe.Lines() {
		_, _, err := producer.SendMessage(&sarama.ProducerMessage{Topic: "laundry.bags", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
		safe.Report(err)
	}
}
