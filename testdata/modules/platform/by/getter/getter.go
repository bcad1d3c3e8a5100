// Package getter asks a function for its configuration.
package getter

import "github.com/IBM/sarama"

type Producer struct{ producer sarama.SyncProducer }

// Defaults returns a configuration to edit.
func Defaults() *sarama.Config {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	return cfg
}

func New(brokers []string, get func() *sarama.Config) (*Producer, error) {
	cfg := get()
	producer, err := sarama.NewSyncProducer(brokers, cfg)
	return &Producer{producer}, err
}

func (p *Producer) Send(topic, key string) error {
	_, _, err := p.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}
