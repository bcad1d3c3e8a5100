// Package shared has one fault, which two commands reach.
package shared

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
)

func Open() sarama.SyncProducer {
	return safe.Must(sarama.NewSyncProducer(safe.Brokers(), nil)) // want "idempotence"
}
