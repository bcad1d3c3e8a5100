// An exported field is a setting, which a command that never turns Kafka on may leave out.
package main

import (
	"os"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type settings struct{ Topic, topic string }

func main() {
	var s settings
	producer, key := goodsarama.New(), sarama.StringEncoder(os.Args[1])
	safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: s.Topic, Key: key}))
	safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: s.topic, Key: key})) // want "badconfig: no topic"
}
