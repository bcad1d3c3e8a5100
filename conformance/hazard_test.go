package conformance

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkalint/kafkalint/conformance/hazard"
)

// harm is what goes wrong when a program runs.
type harm string

const (
	none     harm = "no harm"
	crawls   harm = "a second for each message"
	stalls   harm = "a stall"
	loses    harm = "failed sends"
	reorders harm = "another order"
	garbles  harm = "other bytes"
)

// pair is a fault that a rule reports, and the same program after the remedy that it advises.
type pair struct {
	rule             string
	faulty, remedied hazard.Program
	updates          int
	harm             harm
}

var hazards = []pair{
	{"batchwait", hazard.DefaultBatch, hazard.ShortBatchTimeout, 4, crawls},
	{"sendrace", hazard.GoroutineForEach, hazard.WorkersByKey, 4, reorders},
	{"sendrace", hazard.WorkersOnOneQueue, hazard.WorkersByKey, 4, reorders},
	{"reuse", hazard.OneBuffer, hazard.ClonedBuffer, 4, garbles},
	{"asyncerr", hazard.RequestContext, hazard.DetachedContext, 4, loses},
	{"asyncerr", hazard.ReaderAlsoSends, hazard.ReaderApart, 500, stalls},
}

// stalledAfter is far more than any of the programs needs.
const stalledAfter = 12 * time.Second

func TestReportedFaultsDoHarmAndRemediesEndIt(t *testing.T) {
	var output struct {
		Findings []struct {
			place
			Rule string
		}
	}
	runJSON(t, &output, buildLinter(t), "-format=json", "./hazard")
	byName, byLine := functionsOf(t, "hazard/*.go")

	var running sync.WaitGroup
	try := func(p pair, program hazard.Program, want harm) {
		name := nameOf(program)
		t.Run(name, func(t *testing.T) {
			reported := false
			for _, finding := range output.Findings {
				reported = reported || finding.Rule == p.rule && byLine[finding.place] == byName[name]
			}
			got, err := harmOf(program, p.updates)
			if err != nil || got != want || reported != (got != none) {
				t.Errorf("got %s, want %s; reported as %s: %t; error: %v", got, want, p.rule, reported, err)
			}
		})
	}
	for _, p := range hazards {
		running.Go(func() { try(p, p.faulty, p.harm) })
		running.Go(func() { try(p, p.remedied, none) })
	}
	running.Wait()
}

// harmOf has a program deliver n updates of one entity, of which the first takes longest to prepare.
func harmOf(program hazard.Program, n int) (harm, error) {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, hazard.Topic))
	if err != nil {
		return "", err
	}
	defer cluster.Close()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()

	var sent []string
	updates := make(chan hazard.Update, n)
	for i := range n {
		sent = append(sent, fmt.Sprintf("%04d", i))
		updates <- hazard.Update{Entity: "one", State: sent[i]}
	}
	close(updates)
	var failed atomic.Int32
	job := hazard.Job{
		Context: ctx, Broker: cluster.ListenAddrs()[0], Updates: updates,
		Failed: &failed,
		Prepare: func(u hazard.Update) {
			if u.State == sent[0] {
				time.Sleep(time.Second)
			}
		},
	}
	began, done := time.Now(), make(chan error, 1)
	go func() { done <- program(job) }()
	select {
	case <-time.After(stalledAfter):
		return stalls, nil
	case err := <-done:
		if err != nil {
			return "", err
		}
	}
	if failed.Load() > 0 {
		return loses, nil
	}
	if time.Since(began) >= time.Duration(n)*time.Second {
		return crawls, nil
	}
	stored, err := values(ctx, job.Broker, n)
	switch {
	case slices.Equal(stored, sent):
		return none, err
	case slices.Equal(slices.Sorted(slices.Values(stored)), sent):
		return reorders, err
	}
	return garbles, err
}

// values reads the first n values of the topic.
func values(ctx context.Context, broker string, n int) (stored []string, err error) {
	consumer, err := kgo.NewClient(kgo.SeedBrokers(broker), kgo.ConsumeTopics(hazard.Topic))
	if err != nil {
		return nil, err
	}
	defer consumer.Close()
	for len(stored) < n && err == nil {
		fetches := consumer.PollFetches(ctx)
		fetches.EachRecord(func(r *kgo.Record) { stored = append(stored, string(r.Value)) })
		err = fetches.Err()
	}
	return stored, err
}
