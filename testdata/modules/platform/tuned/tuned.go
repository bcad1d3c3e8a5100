// Package tuned wraps Sarama, with options that edit its configuration.
package tuned

import "github.com/IBM/sarama"

type Option func(*sarama.Config)

func WithName(name string) Option { return func(c *sarama.Config) { c.ClientID = name } }

func WithPartitioner(p sarama.PartitionerConstructor) Option {
	return func(c *sarama.Config) { c.Producer.Partitioner = p }
}

type Sender struct{ producer sarama.SyncProducer }

func New(brokers []string, options ...Option) (*Sender, error) {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes, cfg.Producer.Partitioner = true, sarama.NewRoundRobinPartitioner // want "roundrobin"
	for _, option := range options {
		option(cfg)
	}
	producer, err := sarama.NewSyncProducer(brokers, cfg) // want "idempotence"
	return &Sender{producer}, err
}

func (s *Sender) Send(topic, key string) error {
	_, _, err := s.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}
