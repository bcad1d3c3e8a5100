package conformance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkalint/kafkalint/conformance/scenario"
	"github.com/kafkalint/kafkalint/internal/model"
)

const (
	partitions   = 12 // not a power of two, so that every way of reducing a hash shows
	distinctKeys = 41
	messages     = 3 * distinctKeys
	patience     = time.Minute // only reached when something hangs
)

// observation is what a scenario did at the broker.
type observation struct {
	rejection error // the client's, when nothing was wrong with the broker

	acks       model.Acks
	idempotent bool
	retries    *bool         // nil without acknowledgements, when the client cannot learn of a failure
	records    []*kgo.Record // in the order of sending
}

// observe runs a scenario on a healthy broker, and then on one that fails its first write.
func observe(s scenario.Scenario) (observation, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var o observation

	healthy, err := newBroker(false)
	if err != nil {
		return o, err
	}
	defer healthy.Close()
	if o.rejection = healthy.run(ctx, s, messages); o.rejection != nil {
		return o, ctx.Err()
	}
	if o.records, err = healthy.stored(ctx); err != nil {
		return o, err
	}
	o.idempotent = o.records[0].ProducerID >= 0
	o.acks = map[int16]model.Acks{0: model.AcksNone, 1: model.AcksLeader, -1: model.AcksAll}[healthy.acksSeen()[0]]
	if o.acks == model.AcksNone {
		return o, nil
	}

	faulty, err := newBroker(true)
	if err != nil {
		return o, err
	}
	defer faulty.Close()
	err = faulty.run(ctx, s, 1)
	attempts := len(faulty.acksSeen())
	if o.retries = new(attempts > 1); attempts == 0 || *o.retries != (err == nil) {
		return o, errors.Join(fmt.Errorf("%d attempts at a failing write do not fit its result", attempts), err)
	}
	return o, ctx.Err()
}

// broker is an in-process broker on loopback that notes each produce request.
type broker struct {
	*kfake.Cluster
	mu   sync.Mutex
	acks []int16
}

func newBroker(failFirst bool) (*broker, error) {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(partitions, scenario.Topic))
	if err != nil {
		return nil, err
	}
	b := &broker{Cluster: cluster}
	cluster.ControlKey(int16(kmsg.Produce), func(r kmsg.Request) (kmsg.Response, error, bool) {
		cluster.KeepControl()
		request := r.(*kmsg.ProduceRequest)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.acks = append(b.acks, request.Acks)
		if failFirst && len(b.acks) == 1 {
			return retriableFailure(request), nil, true
		}
		return nil, nil, false
	})
	return b, nil
}

func retriableFailure(request *kmsg.ProduceRequest) kmsg.Response {
	response := request.ResponseKind().(*kmsg.ProduceResponse)
	for _, topic := range request.Topics {
		answer := kmsg.ProduceResponseTopic{Topic: topic.Topic, TopicID: topic.TopicID}
		for _, partition := range topic.Partitions {
			failure := kmsg.NewProduceResponseTopicPartition()
			failure.Partition, failure.ErrorCode = partition.Partition, kerr.NotEnoughReplicas.Code
			answer.Partitions = append(answer.Partitions, failure)
		}
		response.Topics = append(response.Topics, answer)
	}
	return response
}

// acksSeen returns the acks of each produce request so far.
func (b *broker) acksSeen() []int16 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.acks)
}

// run has the scenario deliver n messages. Keys repeat, and values are numbered and uneven in size.
func (b *broker) run(ctx context.Context, s scenario.Scenario, n int) (err error) {
	job := scenario.Job{Context: ctx, Broker: b.ListenAddrs()[0]}
	for i := range n {
		job.Messages = append(job.Messages, scenario.Message{
			Key:   fmt.Appendf(nil, "key-%d", i%distinctKeys*7919),
			Value: fmt.Appendf(nil, "%*d", i*37%101, i),
		})
	}
	defer func() {
		if p := recover(); p != nil { // how kafka.NewWriter rejects a configuration
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	return s(job)
}

// stored reads all the messages back, in the order in which they were sent.
func (b *broker) stored(ctx context.Context) ([]*kgo.Record, error) {
	consumer, err := kgo.NewClient(kgo.SeedBrokers(b.ListenAddrs()...), kgo.ConsumeTopics(scenario.Topic))
	if err != nil {
		return nil, err
	}
	defer consumer.Close()
	records := make([]*kgo.Record, messages)
	for slices.Contains(records, nil) {
		fetches := consumer.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			return nil, fmt.Errorf("reading the messages back: %w", err)
		}
		for record := range fetches.RecordsAll() {
			number, err := strconv.Atoi(strings.TrimSpace(string(record.Value)))
			if err != nil {
				return nil, err
			}
			records[number] = record
		}
	}
	return records, nil
}
