// Package tongs gives Sarama values that it refuses, and their nearest accepted ones.
package tongs

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func grip(body []byte, change func(*sarama.Config)) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	change(cfg)
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg)
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "tongs.metrics", Value: sarama.ByteEncoder(body)})
}

func Refused(body []byte) error {
	return errors.Join(
		grip(body, func(c *sarama.Config) { c.Producer.Partitioner = nil }),                                                // want "badconfig"
		grip(body, func(c *sarama.Config) { c.Producer.Retry.Max = -1 }),                                                   // want "badconfig"
		grip(body, func(c *sarama.Config) { c.Producer.RequiredAcks = -2 }),                                                // want "badconfig"
		grip(body, func(c *sarama.Config) { c.Producer.RequiredAcks = 2 }),                                                 // want "badconfig"
		grip(body, func(c *sarama.Config) { c.Net.MaxOpenRequests = 0 }),                                                   // want "badconfig"
		grip(body, func(c *sarama.Config) { c.Producer.Compression, c.Version = sarama.CompressionZSTD, sarama.V2_0_0_0 }), // want "badconfig"
		grip(body, func(c *sarama.Config) { c.Producer.Flush.Messages, c.Producer.Flush.MaxMessages = 100, 10 }),           // want "badconfig"
	)
}

func Accepted(body []byte) error {
	return errors.Join(
		grip(body, func(c *sarama.Config) { c.Producer.RequiredAcks = -1 }),
		grip(body, func(c *sarama.Config) { c.Net.MaxOpenRequests = 20 }),
		grip(body, func(c *sarama.Config) { c.Producer.Compression = sarama.CompressionZSTD }),
		grip(body, func(c *sarama.Config) { c.Producer.Compression, c.Version = sarama.CompressionZSTD, sarama.V2_1_0_0 }),
		grip(body, func(c *sarama.Config) { c.Producer.Flush.Messages, c.Producer.Flush.MaxMessages = 100, 0 }),
		grip(body, func(c *sarama.Config) { c.Producer.Flush.Messages, c.Producer.Flush.MaxMessages = 100, 100 }),
	)
}
