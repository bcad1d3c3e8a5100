// That one metadata entry is empty says nothing of another. The default marshaler tests one of its own.
package main

import (
	"github.com/IBM/sarama"
	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

type keyed struct{ kafka.DefaultMarshaler }

func (k keyed) Marshal(topic string, m *message.Message) (*sarama.ProducerMessage, error) {
	out, err := k.DefaultMarshaler.Marshal(topic, m)
	if err != nil {
		return nil, err
	}
	if entity := m.Metadata.Get("entity"); entity != "" {
		out.Key = sarama.StringEncoder(entity)
	}
	return out, nil
}

func main() {
	p := mill.Publisher(keyed{})
	for _, line := range safe.Lines() {
		m := message.NewMessage(watermill.NewUUID(), []byte(line.Text))
		m.Metadata.Set("entity", line.ID)
		safe.Report(p.Publish("ketch.orders", m))
	}
}
