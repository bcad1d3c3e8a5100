// Package ibm configures IBM's Sarama without fault.
package ibm

import "github.com/IBM/sarama"

// Config returns an idempotent configuration.
func Config() *sarama.Config {
	cfg := sarama.NewConfig()
	cfg.Producer.Idempotent = true
	cfg.Producer.RequiredAcks = sarama.WaitForAll
	cfg.Producer.Return.Successes = true
	cfg.Net.MaxOpenRequests = 1
	return cfg
}
