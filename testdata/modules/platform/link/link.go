// Package link makes its producer in Connect, from a configuration that its user may replace.
package link

import "github.com/IBM/sarama"

type Link struct {
	Config   *sarama.Config
	brokers  []string
	producer sarama.SyncProducer
}

func New(brokers []string) *Link { return &Link{Config: sarama.NewConfig(), brokers: brokers} }

func (l *Link) Connect() (err error) {
	l.Config.Producer.Return.Successes = true
	l.producer, err = sarama.NewSyncProducer(l.brokers, l.Config) // want "idempotence"
	return err
}

func (l *Link) Send(topic, key string) error {
	_, _, err := l.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}

// Value is New, for a link that is not kept by a pointer.
func Value(brokers []string) Link { return Link{Config: sarama.NewConfig(), brokers: brokers} }
