package events

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe/goodsarama"
)

type Emitter struct{ producer sarama.SyncProducer }

func New() *Emitter { return &Emitter{goodsarama.New()} }

func (e *Emitter) Emit(topic string, body []byte) error {
	_, _, err := e.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Value: sarama.ByteEncoder(body)})
	return err
}

func (e *Emitter) Paid(body []byte) error {
	_, _, err := e.producer.SendMessage(&sarama.ProducerMessage{Topic: "cinema.payments", Value: sarama.ByteEncoder(body)}) // want "nokey: cinema.payments"
	return err
}
