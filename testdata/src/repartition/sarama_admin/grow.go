// Package grow adds partitions with Sarama.
package grow

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func Send(line safe.Line) error {
	return goodsarama.New().SendMessages([]*sarama.ProducerMessage{
		{Topic: "nursery.saplings", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)},
		{Topic: "nursery.weeds", Value: sarama.ByteEncoder(line.Body)},
	})
}

func Grow(admin sarama.ClusterAdmin, topic string) error {
	return errors.Join(
		admin.CreatePartitions("nursery.saplings", 24, nil, false), // want "repartition: nursery.saplings"
		admin.CreatePartitions("nursery.invoices", 24, nil, false), // want "repartition: nursery.invoices"
		admin.CreatePartitions("nursery.invoices", 24, nil, true),
		admin.CreatePartitions("nursery.weeds", 24, nil, false),
		admin.CreatePartitions(topic, 24, nil, false),
	)
}
