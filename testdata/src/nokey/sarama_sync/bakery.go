// Package bakery uses each send of Sarama's synchronous producer.
package bakery

import (
	"context"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe/goodsarama"
)

type Counter struct{ producer sarama.SyncProducer }

func NewCounter() *Counter { return &Counter{producer: goodsarama.New()} }

func (c *Counter) Placed(body []byte) error {
	_, _, err := c.producer.SendMessage(&sarama.ProducerMessage{ // want "nokey: bakery.orders"
		Topic: "bakery.orders",
		Value: sarama.ByteEncoder(body),
	})
	return err
}

func (c *Counter) Paid(id string, body []byte) error {
	_, _, err := c.producer.SendMessage(&sarama.ProducerMessage{Topic: "bakery.payments", Key: sarama.StringEncoder(id), Value: sarama.ByteEncoder(body)})
	return err
}

func (c *Counter) Close(id string, invoice, refund, recipe []byte) error {
	return c.producer.SendMessages([]*sarama.ProducerMessage{
		{Topic: "bakery.invoices", Key: sarama.StringEncoder(id), Value: sarama.ByteEncoder(invoice)},
		{Topic: "bakery.refunds", Key: nil, Value: sarama.ByteEncoder(refund)}, // want "nokey: bakery.refunds"
		{Topic: "bakery.recipes", Value: sarama.ByteEncoder(recipe)},
	})
}

func (c *Counter) Shipped(ctx context.Context, id string, body []byte) error {
	producer := c.producer.(sarama.SyncProducerContext)
	shipment := &sarama.ProducerMessage{Topic: "bakery.shipments", Value: sarama.ByteEncoder(body)} // want "nokey"
	if _, _, err := producer.SendMessageContext(ctx, shipment); err != nil {
		return err
	}
	return producer.SendMessagesContext(ctx, []*sarama.ProducerMessage{
		{Topic: "bakery.inventory", Value: sarama.ByteEncoder(body)}, // want "nokey"
		{Topic: "bakery.ledger", Key: sarama.StringEncoder(id), Value: sarama.ByteEncoder(body)},
	})
}
