// Package template hands out configurations like its own, and takes none back.
package template

import "github.com/IBM/sarama"

type Producer struct{ producer sarama.SyncProducer }

// Config returns a new configuration each time.
func Config() *sarama.Config {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = 0
	cfg.Producer.Partitioner = sarama.NewRoundRobinPartitioner // want "roundrobin"
	return cfg
}

func New(brokers []string) (*Producer, error) {
	p := struct{ cfg *sarama.Config }{Config()}
	producer, err := sarama.NewSyncProducer(brokers, p.cfg)
	return &Producer{producer}, err
}

func (p *Producer) Send(topic, key string) error {
	_, _, err := p.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}
