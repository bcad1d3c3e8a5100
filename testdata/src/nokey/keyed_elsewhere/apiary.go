// Package apiary keys a topic in one send and forgets to in another.
package apiary

import (
	"github.com/IBM/sarama"
	"github.com/google/uuid"

	"example.com/fixtures/src/safe/goodsarama"
)

type Apiary struct{ producer sarama.SyncProducer }

func New() *Apiary { return &Apiary{goodsarama.New()} }

func (a *Apiary) Weighed(hive string, body []byte) error {
	return goodsarama.Send(a.producer, &sarama.ProducerMessage{Topic: "apiary.hives", Key: sarama.StringEncoder(hive), Value: sarama.ByteEncoder(body)})
}

func (a *Apiary) Moved(body []byte) error {
	return goodsarama.Send(a.producer, &sarama.ProducerMessage{Topic: "apiary.hives", Value: sarama.ByteEncoder(body)}) // want "nokey: apiary.hives"
}

// A fresh key is not a real one, and so is no evidence for Counted.
func (a *Apiary) Seen(body []byte) error {
	return goodsarama.Send(a.producer, &sarama.ProducerMessage{Topic: "apiary.swarms", Key: sarama.StringEncoder(uuid.NewString()), Value: sarama.ByteEncoder(body)})
}

func (a *Apiary) Counted(body []byte) error {
	return goodsarama.Send(a.producer, &sarama.ProducerMessage{Topic: "apiary.swarms", Value: sarama.ByteEncoder(body)})
}
