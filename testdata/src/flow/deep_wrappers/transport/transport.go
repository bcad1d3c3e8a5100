package transport

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe/goodsarama"
)

type Frame struct {
	Topic     string
	Key, Body []byte
}

type Transport struct{ producer sarama.SyncProducer }

func Dial() *Transport { return &Transport{goodsarama.New()} }

func (t *Transport) Deliver(frames ...Frame) error {
	if len(frames) > 100 {
		return errors.Join(t.Deliver(frames[:100]...), t.Deliver(frames[100:]...))
	}
	var msgs []*sarama.ProducerMessage
	for _, frame := range frames {
		msgs = append(msgs, frame.message())
	}
	return t.producer.SendMessages(msgs)
}

func (f Frame) message() *sarama.ProducerMessage {
	msg := &sarama.ProducerMessage{Topic: f.Topic, Value: sarama.ByteEncoder(f.Body)}
	if len(f.Key) > 0 {
		msg.Key = sarama.ByteEncoder(f.Key)
	}
	return msg
}
