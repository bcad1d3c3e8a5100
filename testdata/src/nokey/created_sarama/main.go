// Topics that the program creates with Sarama: compacted, single-partition, and only validated.
package main

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	admin := safe.Must(sarama.NewClusterAdmin(safe.Brokers(), sarama.NewConfig()))
	policy := "compact,delete"
	compacted := map[string]*string{"cleanup.policy": &policy}
	safe.Report(admin.CreateTopic("kiln.settings", &sarama.TopicDetail{NumPartitions: 1, ConfigEntries: compacted}, false))
	safe.Report(admin.CreateTopic("kiln.drafts", &sarama.TopicDetail{NumPartitions: 6, ConfigEntries: compacted}, true))
	safe.Report(admin.CreateTopic("kiln.orders", &sarama.TopicDetail{NumPartitions: 1}, false))
	safe.Report(admin.CreateTopic("kiln.payments", &sarama.TopicDetail{NumPartitions: 6}, false))
	safe.Report(admin.AlterConfig(sarama.TopicResource, "kiln.glazes", compacted, false))

	producer := goodsarama.New()
	for _, line := range safe.Lines() {
		value := sarama.ByteEncoder(line.Body)
		safe.Report(producer.SendMessages([]*sarama.ProducerMessage{
			{Topic: "kiln.settings", Value: value}, // want "nokey: kiln.settings"
			{Topic: "kiln.drafts", Value: value},
			{Topic: "kiln.orders", Value: value},
			{Topic: "kiln.payments", Value: value}, // want "nokey: kiln.payments"
			{Topic: "kiln.glazes", Value: value},   // want "nokey: kiln.glazes"
		}))
	}
}
