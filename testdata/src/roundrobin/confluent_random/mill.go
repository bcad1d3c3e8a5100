// Package mill sets confluent's partitioner in each of the four ways.
package mill

import (
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func grind(conf kafka.ConfigMap, topic string, key, body []byte) error {
	producer, err := kafka.NewProducer(&conf)
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To(topic), Key: key, Value: body})
}

func Literal(sack, body []byte) error {
	return grind(kafka.ConfigMap{
		"bootstrap.servers":  os.Getenv("KAFKA_BROKERS"),
		"enable.idempotence": true,
		"partitioner":        "random", // want "roundrobin"
	}, "mill.wheat", sack, body)
}

func Index(sack, body []byte) error {
	conf := goodconfluent.Config()
	conf["partitioner"] = "random" // want "roundrobin"
	return grind(conf, "mill.rye", sack, body)
}

func SetKey(sack, body []byte) error {
	conf := goodconfluent.Config()
	safe.Report(conf.SetKey("partitioner", "random")) // want "roundrobin"
	return grind(conf, "mill.oats", sack, body)
}

func Set(sack, body []byte) error {
	conf := goodconfluent.Config()
	safe.Report(conf.Set("partitioner=random")) // want "roundrobin"
	return grind(conf, "mill.barley", sack, body)
}

func Keyless(body []byte) error {
	conf := goodconfluent.Config()
	conf["partitioner"] = "random"
	return grind(conf, "mill.chaff", nil, body)
}

func Hashed(sack, body []byte) error {
	conf := goodconfluent.Config()
	conf["partitioner"] = "consistent_random"
	conf["partition.assignment.strategy"] = "roundrobin"
	return grind(conf, "mill.spelt", sack, body)
}
