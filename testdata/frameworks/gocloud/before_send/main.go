// BeforeSend can reach Sarama's message, and key it there.
package main

import (
	"context"

	"github.com/IBM/sarama"
	"gocloud.dev/pubsub"
	"gocloud.dev/pubsub/kafkapubsub"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	topic := safe.Must(kafkapubsub.OpenTopic(safe.Brokers(), ibm.Config(), "adit.orders", nil))
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(context.Background(), &pubsub.Message{BeforeSend: func(as func(any) bool) error {
			var msg *sarama.ProducerMessage
			if as(&msg) {
				msg.Key = sarama.StringEncoder(line.ID)
			}
			return nil
		}}))
	}
}
