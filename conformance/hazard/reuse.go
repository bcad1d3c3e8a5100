package hazard

import (
	"bytes"

	"github.com/twmb/franz-go/pkg/kgo"
)

// These clients only send when flushed, so that the outcome does not depend on who is faster.

func OneBuffer(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.ManualFlushing())
	if err != nil {
		return err
	}
	defer client.Close()
	var buf bytes.Buffer
	for u := range job.Updates {
		buf.Reset()
		buf.WriteString(u.State)
		client.Produce(job.Context, &kgo.Record{Topic: Topic, Value: buf.Bytes()}, job.promise)
	}
	return client.Flush(job.Context)
}

func ClonedBuffer(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.ManualFlushing())
	if err != nil {
		return err
	}
	defer client.Close()
	var buf bytes.Buffer
	for u := range job.Updates {
		buf.Reset()
		buf.WriteString(u.State)
		client.Produce(job.Context, &kgo.Record{Topic: Topic, Value: bytes.Clone(buf.Bytes())}, job.promise)
	}
	return client.Flush(job.Context)
}
