// Package radio turns every string into an Encoder, so "" is an empty key, not a missing one.
package radio

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe/goodsarama"
)

type Station struct{ producer sarama.SyncProducer }

func NewStation() *Station { return &Station{goodsarama.New()} }

func (s *Station) air(topic, key string, body []byte) error {
	return goodsarama.Send(s.producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key), Value: sarama.ByteEncoder(body)})
}

func (s *Station) Song(id string, body []byte) error { return s.air("radio.songs", id, body) }

func (s *Station) Jingle(body []byte) error {
	return s.air("radio.jingles", "", body) // want "hotkey"
}

func (s *Station) News(body []byte) error {
	return s.air("radio.news", "bulletin", body) // want "hotkey"
}
