// Package stamp takes an interceptor, which may set the key, from its caller.
package stamp

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

// Send sends an order through the interceptor.
func Send(interceptor sarama.ProducerInterceptor) error {
	config := goodsarama.Config()
	config.Producer.Interceptors = []sarama.ProducerInterceptor{interceptor}
	_, _, err := safe.Must(sarama.NewSyncProducer(safe.Brokers(), config)).SendMessage(&sarama.ProducerMessage{Topic: "mint.orders"})
	return err
}
