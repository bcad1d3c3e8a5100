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

// FireAndWait is sound: a send's own channel still gets its report.
func FireAndWait(body []byte) {
	producer := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"enable.idempotence": true, "go.delivery.reports": false}))
	defer producer.Close()
	safe.Report(goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("flare.signals"), Value: body}))
}
