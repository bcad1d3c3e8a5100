// Package fake sends to Sarama's mock, which is no producer.
package fake

import (
	"github.com/IBM/sarama"
	"github.com/IBM/sarama/mocks"
)

func Rehearse(t mocks.ErrorReporter) error {
	producer := mocks.NewSyncProducer(t, sarama.NewConfig())
	producer.ExpectSendMessageAndSucceed()
	_, _, err := producer.SendMessage(&sarama.ProducerMessage{Topic: "fake.orders"})
	return err
}
