// Package vice gives confluent properties that it refuses, and their nearest accepted ones.
package vice

import (
	"errors"
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe/goodconfluent"
)

func clamp(body []byte, conf kafka.ConfigMap) error {
	conf["bootstrap.servers"] = os.Getenv("KAFKA_BROKERS")
	producer, err := kafka.NewProducer(&conf)
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("vice.metrics"), Value: body})
}

func Refused(body []byte) error {
	return errors.Join(
		clamp(body, kafka.ConfigMap{"enable.idempotence": true, "acks": 1}),                                      // want "badconfig"
		clamp(body, kafka.ConfigMap{"enable.idempotence": true, "max.in.flight.requests.per.connection": 6}),     // want "badconfig"
		clamp(body, kafka.ConfigMap{"enable.idempotence": true, "retries": 0}),                                   // want "badconfig"
		clamp(body, kafka.ConfigMap{"enable.gapless.guarantee": true}),                                           // want "badconfig"
		clamp(body, kafka.ConfigMap{"linger.ms": 5000, "delivery.timeout.ms": 1000}),                             // want "badconfig"
		clamp(body, kafka.ConfigMap{"delivery.report.only.error": true}),                                         // want "badconfig"
		clamp(body, kafka.ConfigMap{"go.delivery.reports": "true"}),                                              // want "badconfig"
		clamp(body, kafka.ConfigMap{"key.serializer": "org.apache.kafka.common.serialization.StringSerializer"}), // want "badconfig: key.serializer"
		clamp(body, kafka.ConfigMap{"buffer.memory": 1 << 25}),                                                   // want "badconfig: buffer.memory"
		clamp(body, kafka.ConfigMap{"partitioner": "roundrobin"}),                                                // want "badconfig"
		clamp(body, kafka.ConfigMap{"partitioner": "Murmur2"}),                                                   // want "badconfig"
		clamp(body, kafka.ConfigMap{"linger.ms": int64(5)}),                                                      // want "badconfig"
		clamp(body, kafka.ConfigMap{"acks": 2}),                                                                  // want "badconfig"
	)
}

func Accepted(body []byte) error {
	return errors.Join(
		clamp(body, kafka.ConfigMap{"enable.idempotence": true}),
		clamp(body, kafka.ConfigMap{"enable.idempotence": true, "acks": -1, "max.in.flight": 5, "retries": 1}),
		clamp(body, kafka.ConfigMap{"enable.idempotence": true, "enable.gapless.guarantee": true}),
		clamp(body, kafka.ConfigMap{"queue.buffering.max.ms": 999, "message.timeout.ms": 1000}),
		clamp(body, kafka.ConfigMap{"go.delivery.reports": true, "go.events.channel.size": 1000}),
		clamp(body, kafka.ConfigMap{"group.id": "vice", "auto.offset.reset": "earliest"}),
		clamp(body, kafka.ConfigMap{"security.protocol": "SASL_SSL", "sasl.mechanism": "PLAIN", "sasl.username": os.Getenv("USER"), "client.id": "vice"}),
		clamp(body, kafka.ConfigMap{"compression.type": "zstd", "batch.num.messages": 100, "socket.keepalive.enable": true}),
		clamp(body, kafka.ConfigMap{"partitioner": "consistent_random"}),
	)
}
