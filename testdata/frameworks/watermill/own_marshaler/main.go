// A marshaler of the user's own keys the default one's message.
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
	out.Key = sarama.StringEncoder(m.Metadata.Get("entity"))
	return out, nil
}
func main() {
	p := mill.Publisher(keyed{})
	for _, line := range safe.Lines() {
		m := message.NewMessage(watermill.NewUUID(), []byte(line.Text))
		m.Metadata.Set("entity", line.ID)
		safe.Report(p.Publish("yawl.orders", m))
	}
}
