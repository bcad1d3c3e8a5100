// Package dial makes producers from its callers' configurations.
package dial

import (
	"os"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"
)

func cluster() []string { return []string{os.Getenv("PLATFORM_KAFKA")} }

func Sync(cfg *sarama.Config) (sarama.SyncProducer, error) {
	return sarama.NewSyncProducer(cluster(), cfg)
}

// Patient is Sync with more retries.
func Patient(cfg *sarama.Config) (sarama.SyncProducer, error) {
	cfg.Producer.Retry.Max = 30
	return Sync(cfg)
}

func Writer(cfg kafka.WriterConfig) *kafka.Writer { return kafka.NewWriter(cfg) }
