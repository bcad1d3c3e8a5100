// Package treadmill feeds its producer and reads the results in one loop.
package treadmill

import (
	"log"

	"github.com/IBM/sarama"
)

type Producer struct{ queue chan *sarama.ProducerMessage }

func New(brokers []string, cfg *sarama.Config) (*Producer, error) {
	producer, err := sarama.NewAsyncProducer(brokers, cfg)
	if err != nil {
		return nil, err
	}
	p := &Producer{make(chan *sarama.ProducerMessage)}
	go func() {
		for {
			select {
			case msg := <-p.queue:
				producer.Input() <- msg
			case <-producer.Successes():
			case err := <-producer.Errors():
				log.Print(err)
			}
		}
	}()
	return p, nil
}

func (p *Producer) Send(topic, key string) {
	p.queue <- &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)}
}
