// Package sealed wraps each client, and lets its users change nothing about a producer.
package sealed

import "github.com/IBM/sarama"

type Sarama struct{ producer sarama.SyncProducer }

func NewSarama(brokers []string) (*Sarama, error) {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Partitioner = sarama.NewRoundRobinPartitioner // want "roundrobin"
	producer, err := sarama.NewSyncProducer(brokers, cfg)      // want "idempotence"
	if err != nil {
		return nil, err
	}
	return &Sarama{producer}, nil
}

func (s *Sarama) Send(topic, key string) error {
	_, _, err := s.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}

// Consume takes a configuration, which no producer sees.
func Consume(brokers []string, group string, cfg *sarama.Config) (sarama.ConsumerGroup, error) {
	return sarama.NewConsumerGroup(brokers, group, cfg)
}
