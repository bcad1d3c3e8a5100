// Package flare sends asynchronously, and reads no result itself.
package flare

import "github.com/IBM/sarama"

type Flare struct{ producer sarama.AsyncProducer }

func New(brokers []string) (*Flare, error) {
	cfg := sarama.NewConfig()
	cfg.Producer.Retry.Max = 0
	producer, err := sarama.NewAsyncProducer(brokers, cfg) // want "asyncerr"
	if err != nil {
		return nil, err
	}
	return &Flare{producer}, nil
}

// Client returns the producer, whose errors the caller must read.
func (f *Flare) Client() sarama.AsyncProducer { return f.producer }

func (f *Flare) Fire(topic, key string) {
	f.producer.Input() <- &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)}
}
