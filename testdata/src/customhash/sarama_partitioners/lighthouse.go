package lighthouse

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func flash(topic string, partitioner sarama.Partitioner, line safe.Line) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = func(string) sarama.Partitioner { return partitioner }
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg)
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}

func Flash(line safe.Line) error {
	return errors.Join(
		flash("beacon.north", masked{}, line),
		flash("beacon.south", floorMod{}, line),
		flash("beacon.east", signed{}, line),
		flash("beacon.west", reserved{}, line),
		flash("beacon.inner", available{}, line),
		flash("beacon.outer", perMessage{}, line),
	)
}
