// Package mint sends within a transaction; recording an offset is not a send.
package mint

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type Mint struct{ producer sarama.SyncProducer }

func New() (*Mint, error) {
	cfg := goodsarama.Config()
	cfg.Producer.Transaction.ID = "mint-1"
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg)
	return &Mint{producer}, err
}

func (m *Mint) Strike(in *sarama.ConsumerMessage) error {
	if err := m.producer.BeginTxn(); err != nil {
		return err
	}
	err := m.producer.SendMessages([]*sarama.ProducerMessage{
		{Topic: "mint.transfers", Key: sarama.ByteEncoder(in.Key), Value: sarama.ByteEncoder(in.Value)},
		{Topic: "mint.balances", Value: sarama.ByteEncoder(in.Value)}, // want "nokey: mint.balances"
	})
	if err != nil {
		return errors.Join(err, m.producer.AbortTxn())
	}
	if err := m.producer.AddMessageToTxn(&sarama.ConsumerMessage{Topic: "mint.orders", Offset: in.Offset}, "mint", nil); err != nil {
		return err
	}
	return m.producer.CommitTxn()
}
