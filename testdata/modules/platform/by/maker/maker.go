// Package maker has a constructor for each partitioner.
package maker

import "github.com/IBM/sarama"

type Producer struct{ producer sarama.SyncProducer }

func New(brokers []string) (*Producer, error) {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Partitioner = sarama.NewRandomPartitioner
	producer, err := sarama.NewSyncProducer(brokers, cfg) // want "idempotence"
	return &Producer{producer}, err
}

func NewKeyed(brokers []string) (*Producer, error) {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Partitioner = sarama.NewHashPartitioner
	producer, err := sarama.NewSyncProducer(brokers, cfg) // want "idempotence"
	return &Producer{producer}, err
}

func (p *Producer) Send(topic, key string) error {
	_, _, err := p.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}
