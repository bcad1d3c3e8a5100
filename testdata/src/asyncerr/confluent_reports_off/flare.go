// Package flare turns delivery reports off, so reading Events shows no failure.
package flare

import (
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func Fire(body []byte) {
	producer := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"enable.idempotence": true, "go.delivery.reports": false})) // want "asyncerr"
	defer producer.Close()
	go goodconfluent.Watch(producer)
	safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("flare.shots"), Value: body}, nil))
	producer.Flush(10_000)
}
