// librdkafka takes an empty transactional.id for none, so one from the environment need not ask for transactions.
package main

import (
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func main() {
	optional := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"transactional.id": os.Getenv("TRANSACTIONAL_ID"), "acks": 1}))
	fixed := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"transactional.id": "awl-" + os.Getenv("HOSTNAME")})) // want "badconfig: InitTransactions"
	for _, line := range safe.Lines() {
		safe.Report(goodconfluent.Send(optional, &kafka.Message{TopicPartition: goodconfluent.To("awl.holes"), Key: []byte(line.ID)}))
		safe.Report(goodconfluent.Send(fixed, &kafka.Message{TopicPartition: goodconfluent.To("awl.stitches"), Key: []byte(line.ID)}))
	}
}
