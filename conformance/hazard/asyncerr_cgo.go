//go:build cgo

package hazard

import (
	"time"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

// sendAll gives up on the first update's report at once, and waits for each of the others.
func (job Job) sendAll(newChannel func() chan kafka.Event) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker})
	if err != nil {
		return err
	}
	defer producer.Close()
	topic, patience := Topic, time.Duration(0)
	for u := range job.Updates {
		reports := newChannel()
		message := &kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic, Partition: kafka.PartitionAny}, Value: []byte(u.State)}
		if err := producer.Produce(message, reports); err != nil {
			return err
		}
		select {
		case report := <-reports:
			job.promise(nil, report.(*kafka.Message).TopicPartition.Error)
		case <-time.After(patience):
		}
		patience = time.Hour
	}
	return nil
}

func UnbufferedReports(job Job) error {
	return job.sendAll(func() chan kafka.Event { return make(chan kafka.Event) })
}

func BufferedReports(job Job) error {
	return job.sendAll(func() chan kafka.Event { return make(chan kafka.Event, 1) })
}
