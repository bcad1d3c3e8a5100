// Package lottery spells confluent's acknowledgements in several ways.
package lottery

import (
	"errors"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func draw(topic string, conf kafka.ConfigMap, line safe.Line) error {
	conf["retries"] = 0
	producer, err := kafka.NewProducer(&conf)
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To(topic), Key: []byte(line.ID), Value: line.Body})
}

func Draw(line safe.Line) error {
	return errors.Join(
		draw("lotto.orders", kafka.ConfigMap{"acks": 0}, line),                      // want "acks: lotto.orders"
		draw("lotto.payments", kafka.ConfigMap{"request.required.acks": "0"}, line), // want "acks: lotto.payments"
		draw("lotto.refunds", kafka.ConfigMap{"topic.acks": 0}, line),               // want "acks: lotto.refunds"
		draw("lotto.wallets", kafka.ConfigMap{"acks": "ALL"}, line),
		draw("lotto.balances", kafka.ConfigMap{"acks": 1}, line),
		draw("lotto.balls", kafka.ConfigMap{"acks": 0}, line),
	)
}
