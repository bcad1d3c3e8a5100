// Package spool queues messages for workers of its own.
package spool

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"
)

type Spool struct{ queue chan kafka.Message }

// Start starts one worker.
func Start(brokers []string) *Spool {
	s := &Spool{make(chan kafka.Message, 64)}
	go s.work(&kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll, BatchSize: 1})
	return s
}

func (s *Spool) work(writer *kafka.Writer) {
	for msg := range s.queue {
		if err := writer.WriteMessages(context.Background(), msg); err != nil {
			log.Print(err)
		}
	}
}

func (s *Spool) Add(topic string, key, body []byte) {
	s.queue <- kafka.Message{Topic: topic, Key: key, Value: body}
}

func (s *Spool) AddAnywhere(topic string, body []byte) {
	s.queue <- kafka.Message{Topic: topic, Value: body}
}

// Lane is a spool for one topic.
type Lane struct{ queue chan item }

func StartLane(brokers []string, topic string) *Lane {
	l := &Lane{make(chan item, 64)}
	writer := &kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll, BatchSize: 1}
	go func() {
		for item := range l.queue {
			if err := writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: item.key, Value: item.body}); err != nil {
				log.Print(err)
			}
		}
	}()
	return l
}

type item struct{ key, body []byte }

func (l *Lane) Add(body []byte) { l.queue <- item{body: body} }

func (l *Lane) AddKeyed(key, body []byte) { l.queue <- item{key, body} }
