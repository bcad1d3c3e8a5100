// The advice names the settings with which the client would refuse idempotence, and no others.
package main

import (
	"context"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func main() {
	weak := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"acks": 1, "max.in.flight": 10}))      // want "idempotence: to true, and remove the conflicting .acks. and .max.in.flight.$"
	strong := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"acks": "all", "max.in.flight": 5})) // want "idempotence: to true$"
	safe.Report(goodconfluent.Send(weak, &kafka.Message{TopicPartition: goodconfluent.To("kiln.bricks")}))
	safe.Report(goodconfluent.Send(strong, &kafka.Message{TopicPartition: goodconfluent.To("kiln.pipes")}))

	deaf := safe.Must(kgo.NewClient(kgo.DisableIdempotentWrite(), kgo.RequiredAcks(kgo.NoAck())))       // want "idempotence: a broken connection can.*Write, together with kgo.RequiredAcks$"
	plain := safe.Must(kgo.NewClient(kgo.DisableIdempotentWrite(), kgo.RequiredAcks(kgo.AllISRAcks()))) // want "idempotence: a lost acknowledgement can.*Write$"
	safe.Report(deaf.ProduceSync(context.Background(), &kgo.Record{Topic: "kiln.shards"}).FirstErr())
	safe.Report(plain.ProduceSync(context.Background(), &kgo.Record{Topic: "kiln.urns"}).FirstErr())
}
