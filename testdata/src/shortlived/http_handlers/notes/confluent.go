package notes

import (
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe/goodconfluent"
)

func Leave(text string) error {
	conf := goodconfluent.Config()
	producer, err := kafka.NewProducer(&conf) // want "shortlived"
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("lobby.notes"), Value: []byte(text)})
}
