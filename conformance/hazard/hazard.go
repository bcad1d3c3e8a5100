// Package hazard holds pairs of small programs on the real clients: one with a
// fault of timing, and one with the remedy that kafkalint advises. The conformance
// test runs each against a broker, and expects a finding exactly where harm is done.
//
// A program states no expected result, and has its whole fault in its own body.
package hazard

import (
	"context"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kgo"
)

// Topic is the one topic of the broker.
const Topic = "probe"

// Job is what a program is asked to deliver.
type Job struct {
	Context context.Context
	Broker  string
	Updates <-chan Update
	// Prepare stands for the work that an update needs before it is sent.
	Prepare func(Update)
	// Failed counts the sends that fail.
	Failed *atomic.Int32
}

// Update is a new state of an entity.
type Update struct{ Entity, State string }

// Program delivers the updates of a job, and returns when it takes them to be stored.
type Program func(Job) error

func (job Job) promise(_ *kgo.Record, err error) {
	if err != nil {
		job.Failed.Add(1)
	}
}
