// Package plugin lets registered hooks edit its configuration.
package plugin

import "github.com/IBM/sarama"

type Producer struct{ producer sarama.SyncProducer }

var hooks []func(*sarama.Config)

func Register(hook func(*sarama.Config)) { hooks = append(hooks, hook) }

func registered() []func(*sarama.Config) { return hooks }

func New(brokers []string) (*Producer, error) {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	for _, hook := range registered() {
		hook(cfg)
	}
	producer, err := sarama.NewSyncProducer(brokers, cfg) // want "idempotence"
	return &Producer{producer}, err
}

func (p *Producer) Send(topic, key string) error {
	_, _, err := p.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}
