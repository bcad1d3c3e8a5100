// Package rocket reads, or fails to read, confluent's delivery reports.
package rocket

import (
	"context"
	"log"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func stage(topic string, body []byte) *kafka.Message {
	return &kafka.Message{TopicPartition: goodconfluent.To(topic), Value: body}
}

func EventsUnread(body []byte) {
	conf := goodconfluent.Config()
	producer := safe.Must(kafka.NewProducer(&conf))
	defer producer.Close()
	safe.Report(producer.Produce(stage("rocket.burns", body), nil)) // want "asyncerr"
	producer.Flush(10_000)
}

func NeverFlushed(body []byte) {
	conf := goodconfluent.Config()
	producer := safe.Must(kafka.NewProducer(&conf))
	defer producer.Close() // want "asyncerr"
	go goodconfluent.Watch(producer)
	safe.Report(producer.Produce(stage("rocket.coasts", body), nil))
}

func ReadAndFlushed(body []byte) {
	conf := goodconfluent.Config()
	producer := safe.Must(kafka.NewProducer(&conf))
	defer producer.Close()
	go goodconfluent.Watch(producer)
	safe.Report(producer.Produce(stage("rocket.orbits", body), nil))
	for producer.Flush(1000) > 0 {
		log.Print("still flushing")
	}
}

func Waited(ctx context.Context, body []byte) error {
	conf := goodconfluent.Config()
	producer := safe.Must(kafka.NewProducer(&conf))
	defer producer.Close()
	reports := make(chan kafka.Event, 1)
	if err := producer.Produce(stage("rocket.dockings", body), reports); err != nil {
		return err
	}
	select {
	case event := <-reports:
		return event.(*kafka.Message).TopicPartition.Error
	case <-ctx.Done():
		return ctx.Err()
	}
}

func ChannelUnread(body []byte) {
	conf := goodconfluent.Config()
	producer := safe.Must(kafka.NewProducer(&conf))
	defer producer.Close()
	safe.Report(producer.Produce(stage("rocket.aborts", body), make(chan kafka.Event))) // want "asyncerr"
	producer.Flush(10_000)
}
