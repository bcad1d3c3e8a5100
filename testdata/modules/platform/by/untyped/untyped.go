// Package untyped takes a configuration as a value of any type.
package untyped

import "github.com/IBM/sarama"

type Producer struct{ producer sarama.SyncProducer }

// Defaults returns a configuration to edit.
func Defaults() *sarama.Config {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	return cfg
}

func New(brokers []string, native any) (*Producer, error) {
	cfg, ok := native.(*sarama.Config)
	if !ok {
		cfg = Defaults()
	}
	producer, err := sarama.NewSyncProducer(brokers, cfg)
	return &Producer{producer}, err
}

func (p *Producer) Send(topic, key string) error {
	_, _, err := p.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}
