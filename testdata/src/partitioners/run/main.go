// Command run calls the partitioners as their clients do. It reads a JSON list
// of probes, and writes the list of what each gave: a partition, an error or a panic.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/IBM/sarama"
	shopify "github.com/Shopify/sarama"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/partitioners/forfranz"
	"example.com/fixtures/src/partitioners/forkafkago"
	"example.com/fixtures/src/partitioners/forsarama"
	"example.com/fixtures/src/partitioners/forshopify"
)

type probe struct {
	Package, Name string
	Key           []byte
	Partitions    int
}

func main() {
	log.SetOutput(io.Discard)
	var probes []probe
	if err := json.NewDecoder(os.Stdin).Decode(&probes); err != nil {
		panic(err)
	}
	results := make([]string, len(probes))
	for i, p := range probes {
		results[i] = p.run()
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		panic(err)
	}
}

func (p probe) run() (result string) {
	defer func() {
		if r := recover(); r != nil {
			result = fmt.Sprint("panic: ", r)
		}
	}()
	const topic = "events"
	switch p.Package {
	case "forsarama":
		message := &sarama.ProducerMessage{Topic: topic, Key: sarama.ByteEncoder(p.Key)}
		return describe(forsarama.All[p.Name](topic).Partition(message, int32(p.Partitions)))
	case "forshopify":
		message := &shopify.ProducerMessage{Topic: topic, Key: shopify.ByteEncoder(p.Key)}
		return describe(forshopify.All[p.Name](topic).Partition(message, int32(p.Partitions)))
	case "forfranz":
		partitioner, record := forfranz.All[p.Name].ForTopic(topic), &kgo.Record{Topic: topic, Key: p.Key, Partition: -1}
		if backup, ok := partitioner.(kgo.TopicBackupPartitioner); ok {
			return fmt.Sprint(backup.PartitionByBackup(record, p.Partitions, nil))
		}
		return fmt.Sprint(partitioner.Partition(record, p.Partitions))
	}
	partitions := make([]int, p.Partitions)
	for i := range partitions {
		partitions[i] = i
	}
	return fmt.Sprint(forkafkago.All[p.Name].Balance(kafka.Message{Topic: topic, Key: p.Key}, partitions...))
}

func describe(partition int32, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return fmt.Sprint(partition)
}
