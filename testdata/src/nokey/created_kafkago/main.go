// Topics that the program creates with kafka-go's Conn and Client.
package main

import (
	"context"
	"os"
	"strconv"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	ctx := context.Background()
	compacted := []kafka.ConfigEntry{{ConfigName: "cleanup.policy", ConfigValue: "compact"}}
	conn := safe.Must(kafka.Dial("tcp", safe.Brokers()[0]))
	safe.Report(conn.CreateTopics(
		kafka.TopicConfig{Topic: "forge.moulds", NumPartitions: 6, ConfigEntries: compacted},
		kafka.TopicConfig{Topic: "forge.orders", NumPartitions: 1},
	))
	client := &kafka.Client{Addr: kafka.TCP(safe.Brokers()...)}
	safe.Must(client.CreateTopics(ctx, &kafka.CreateTopicsRequest{Topics: []kafka.TopicConfig{
		{Topic: "forge.alloys", NumPartitions: 6, ConfigEntries: compacted},
		{Topic: "forge.slag", NumPartitions: 6},
		{Topic: "forge.invoices", NumPartitions: safe.Must(strconv.Atoi(os.Getenv("PARTITIONS")))},
	}}))

	w := goodwriter.New("")
	for _, line := range safe.Lines() {
		safe.Report(w.WriteMessages(ctx,
			kafka.Message{Topic: "forge.moulds", Value: line.Body},   // want "nokey: forge.moulds"
			kafka.Message{Topic: "forge.alloys", Value: line.Body},   // want "nokey: forge.alloys"
			kafka.Message{Topic: "forge.invoices", Value: line.Body}, // want "nokey: forge.invoices"
			kafka.Message{Topic: "forge.orders", Value: line.Body},
			kafka.Message{Topic: "forge.slag", Value: line.Body},
		))
	}
}
