// The message names the partitioner that is used by default. A raw request always names its partition.
package main

import (
	"flag"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
)

func main() {
	random := flag.Bool("random", false, "spread the messages")
	flag.Parse()
	config := sarama.NewConfig()
	config.Producer.Return.Successes, config.Producer.Retry.Max = true, 0
	if *random {
		config.Producer.Partitioner = sarama.NewRandomPartitioner
	}
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), config))
	_, _, err := producer.SendMessage(&sarama.ProducerMessage{Topic: "sieve.grains", Partition: 3}) // want "partition: but Sarama's default partitioner ignores it"
	safe.Report(err)

	var request sarama.ProduceRequest
	var first int32
	request.AddMessage("sieve.husks", first, &sarama.Message{})
}
