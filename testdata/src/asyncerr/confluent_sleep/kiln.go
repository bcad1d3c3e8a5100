// Package kiln closes without Flush, which is only safe if the sender hears of each delivery.
package kiln

import (
	"time"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func Hoping(line safe.Line) {
	producer := goodconfluent.New()
	defer producer.Close() // want "asyncerr: Flush"
	safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("kiln.glazes"), Key: []byte(line.ID)}, nil))
	time.Sleep(time.Second)
}

func Hearing(line safe.Line) {
	config := goodconfluent.Config()
	producer := safe.Must(kafka.NewProducer(&config))
	defer producer.Close()
	delivered := make(chan error)
	go func() {
		for event := range producer.Events() {
			if msg, ok := event.(*kafka.Message); ok {
				delivered <- msg.TopicPartition.Error
			}
		}
	}()
	safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("kiln.firings"), Key: []byte(line.ID)}, nil))
	safe.Report(<-delivered)
}
