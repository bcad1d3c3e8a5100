package hazard

import (
	"time"

	"github.com/segmentio/kafka-go"
)

func DefaultBatch(job Job) error {
	w := &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll}
	for u := range job.Updates {
		if err := w.WriteMessages(job.Context, kafka.Message{Value: []byte(u.State)}); err != nil {
			return err
		}
	}
	return w.Close()
}

func ShortBatchTimeout(job Job) error {
	w := &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, BatchTimeout: 5 * time.Millisecond}
	for u := range job.Updates {
		if err := w.WriteMessages(job.Context, kafka.Message{Value: []byte(u.State)}); err != nil {
			return err
		}
	}
	return w.Close()
}
