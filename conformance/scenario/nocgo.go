//go:build !cgo

package scenario

// confluent-kafka-go needs cgo.
func confluentScenarios() []Scenario { return nil }
