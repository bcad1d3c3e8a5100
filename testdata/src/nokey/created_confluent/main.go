// Topics that the program creates with confluent's AdminClient.
package main

import (
	"context"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func main() {
	producer := goodconfluent.New()
	admin := safe.Must(kafka.NewAdminClientFromProducer(producer))
	safe.Must(admin.CreateTopics(context.Background(), []kafka.TopicSpecification{
		{Topic: "quarry.permits", NumPartitions: 6, Config: map[string]string{"cleanup.policy": "compact"}},
		{Topic: "quarry.orders", NumPartitions: 1},
		{Topic: "quarry.blasts", NumPartitions: 6, Config: map[string]string{"retention.ms": "60000"}},
	}))
	for _, line := range safe.Lines() {
		safe.Report(goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("quarry.permits"), Value: line.Body})) // want "nokey: quarry.permits"
		safe.Report(goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("quarry.orders"), Value: line.Body}))
		safe.Report(goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("quarry.blasts"), Value: line.Body}))
	}
}
