// Package stadium has Sarama keys that hardly vary.
package stadium

import (
	"fmt"
	"strconv"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe/goodsarama"
)

type Gate struct{ producer sarama.SyncProducer }

func NewGate() *Gate { return &Gate{goodsarama.New()} }

func (g *Gate) Constant(body []byte) error {
	return goodsarama.Send(g.producer, &sarama.ProducerMessage{
		Topic: "stadium.entries",
		Key:   sarama.StringEncoder("gate"), // want "hotkey"
		Value: sarama.ByteEncoder(body),
	})
}

// Sarama hashes any Encoder that is not nil.
func (g *Gate) Empty(body sarama.Encoder) error {
	return g.producer.SendMessages([]*sarama.ProducerMessage{
		{Topic: "stadium.cheers", Key: sarama.StringEncoder(""), Value: body},    // want "hotkey"
		{Topic: "stadium.waves", Key: sarama.ByteEncoder([]byte{}), Value: body}, // want "hotkey"
		{Topic: "stadium.chants", Key: nil, Value: body},
	})
}

func (g *Gate) Assigned(home bool, body []byte) error {
	msg := &sarama.ProducerMessage{Topic: "stadium.goals", Value: sarama.ByteEncoder(body)}
	msg.Key = sarama.StringEncoder(strconv.FormatBool(home)) // want "hotkey"
	return goodsarama.Send(g.producer, msg)
}

func (g *Gate) Varying(home bool, seat int, body sarama.Encoder) error {
	return g.producer.SendMessages([]*sarama.ProducerMessage{
		{Topic: "stadium.seats", Key: sarama.StringEncoder("seat-" + strconv.Itoa(seat)), Value: body},
		{Topic: "stadium.stands", Key: sarama.StringEncoder(fmt.Sprintf("%t/%d", home, seat)), Value: body},
	})
}
