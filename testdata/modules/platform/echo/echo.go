// Package echo passes its producer's failures on to a channel of its own.
package echo

import "github.com/IBM/sarama"

type Producer struct {
	producer sarama.AsyncProducer
	failures chan *sarama.ProducerError
}

func New(brokers []string, cfg *sarama.Config) (*Producer, error) {
	producer, err := sarama.NewAsyncProducer(brokers, cfg)
	if err != nil {
		return nil, err
	}
	p := &Producer{producer, make(chan *sarama.ProducerError)}
	go func() {
		for failure := range producer.Errors() {
			p.failures <- failure
		}
	}()
	return p, nil
}

// Start is New, with the relay started before the channel is put in its field.
func Start(brokers []string, cfg *sarama.Config) (*Producer, error) {
	producer, err := sarama.NewAsyncProducer(brokers, cfg)
	if err != nil {
		return nil, err
	}
	failures := make(chan *sarama.ProducerError)
	go func() {
		for failure := range producer.Errors() {
			failures <- failure
		}
	}()
	return &Producer{producer, failures}, nil
}

func (p *Producer) Failures() <-chan *sarama.ProducerError { return p.failures }

func (p *Producer) Send(topic, key string) {
	p.producer.Input() <- &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)}
}
