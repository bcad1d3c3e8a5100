// Package scenario holds small producers on the real clients. The conformance
// test runs each against a broker, has kafkalint read it, and compares the two.
//
// A scenario states no expected result. It builds exactly one producer, in its
// own body, which is how kafkalint's output is matched to it. It has at most one
// cause for refusal, so that a finding about another cannot stand in for it.
package scenario

import "context"

// Topic is the one topic of the broker.
const Topic = "probe"

// Chosen is what scenarios put in a message's Partition field.
const Chosen = 5

// Job is what a scenario is asked to deliver.
type Job struct {
	Context  context.Context
	Broker   string
	Messages []Message
}

// Message is a key and a value.
type Message struct{ Key, Value []byte }

// Scenario builds a producer and delivers the job through it. It returns the client's error, if any.
type Scenario func(Job) error

// All returns every scenario of this build.
func All() []Scenario {
	all := append(saramaScenarios(), franzScenarios()...)
	all = append(all, kafkaGoScenarios()...)
	return append(all, confluentScenarios()...)
}
