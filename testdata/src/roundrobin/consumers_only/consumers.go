// Package consumers never produces, so none of its settings matter.
package consumers

import (
	"context"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Sarama() (sarama.ConsumerGroup, error) {
	cfg := sarama.NewConfig()
	cfg.Consumer.Group.Rebalance.GroupStrategies = []sarama.BalanceStrategy{sarama.NewBalanceStrategyRoundRobin()}
	cfg.Producer.Partitioner = sarama.NewRoundRobinPartitioner
	cfg.Producer.Retry.Max = 10
	return sarama.NewConsumerGroup(safe.Brokers(), "readers", cfg)
}

func SaramaOffsets() (int64, error) {
	client, err := sarama.NewClient(safe.Brokers(), nil)
	if err != nil {
		return 0, err
	}
	defer client.Close()
	return client.GetOffset("readers.orders", 0, sarama.OffsetNewest)
}

func Franz(ctx context.Context) error {
	client, err := kgo.NewClient(
		goodfranz.Seeds(),
		kgo.ConsumerGroup("readers"),
		kgo.ConsumeTopics("readers.payments"),
		kgo.Balancers(kgo.RoundRobinBalancer()),
		kgo.RecordPartitioner(kgo.RoundRobinPartitioner()),
		kgo.DisableIdempotentWrite(),
	)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.PollFetches(ctx).Err()
}

func KafkaGo() *kafka.Reader {
	return kafka.NewReader(kafka.ReaderConfig{
		Brokers:        safe.Brokers(),
		GroupID:        "readers",
		Topic:          "readers.refunds",
		GroupBalancers: []kafka.GroupBalancer{kafka.RoundRobinGroupBalancer{}},
		MaxAttempts:    5,
	})
}
