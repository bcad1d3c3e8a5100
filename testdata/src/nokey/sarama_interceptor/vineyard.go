// Package vineyard has an interceptor that keys messages before they are partitioned.
package vineyard

import (
	"time"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type keyFromMetadata struct{}

func (keyFromMetadata) OnSend(msg *sarama.ProducerMessage) {
	if id, ok := msg.Metadata.(string); ok {
		msg.Key = sarama.StringEncoder(id)
	}
}

type stamp struct{}

func (stamp) OnSend(msg *sarama.ProducerMessage) { msg.Timestamp = time.Now() }

func Keyed(id string, body []byte) error {
	cfg := goodsarama.Config()
	cfg.Producer.Interceptors = []sarama.ProducerInterceptor{stamp{}, keyFromMetadata{}}
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "vineyard.orders", Metadata: id, Value: sarama.ByteEncoder(body)})
}

func Stamped(id string, body []byte) error {
	cfg := goodsarama.Config()
	cfg.Producer.Interceptors = []sarama.ProducerInterceptor{stamp{}}
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "vineyard.invoices", Metadata: id, Value: sarama.ByteEncoder(body)}) // want "nokey"
}
