// Package conformance checks what kafkalint says about the Kafka clients against
// what they do. When a client's release changes a default, this is what fails.
package conformance

import (
	"path"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/kafkalint/kafkalint/conformance/scenario"
)

func TestClientsDoWhatKafkalintClaims(t *testing.T) {
	claimed := readClaims(t)

	// The scenarios mostly wait, so more run at once than t.Parallel would allow.
	var running sync.WaitGroup
	for _, s := range scenario.All() {
		name := nameOf(s)
		c := claimed[name]
		delete(claimed, name)
		running.Go(func() {
			t.Run(name, func(t *testing.T) {
				observed, err := observe(s)
				if err != nil {
					t.Fatal(err)
				}
				compare(t, observed, c)
			})
		})
	}
	running.Wait()
	for name, c := range claimed {
		if len(c.producers) > 0 {
			t.Errorf("%s is missing from its client's list of scenarios", name)
		}
	}
}

func nameOf(function any) string {
	return path.Ext(runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name())[1:]
}

func compare(t *testing.T, o observation, c *claims) {
	if o.rejection != nil {
		if len(c.rejections) == 0 {
			t.Errorf("kafkalint reports no badconfig, but the client refuses: %.200v", o.rejection)
		} else {
			t.Logf("client: %.200v\nkafkalint: %s", o.rejection, c.rejections[0])
		}
		return
	}
	for _, message := range c.rejections {
		t.Errorf("the client delivers, but kafkalint reports: %s", message)
	}
	if len(c.producers) != 1 {
		t.Fatalf("kafkalint lists %d producers, want 1: %+v", len(c.producers), c.producers)
	}
	claim := c.producers[0]
	yesNo := map[bool]string{true: "yes", false: "no"}
	if schemes := schemesOf(o.records); !slices.Contains(schemes, claim.scheme()) {
		t.Errorf("partitioner: kafkalint says %s, the broker saw %s", claim.scheme(), schemes)
	}
	if claim.Acks != o.acks {
		t.Errorf("acks: kafkalint says %s, the broker saw %s", claim.Acks, o.acks)
	}
	if claim.Idempotent != yesNo[o.idempotent] {
		t.Errorf("idempotent: kafkalint says %s, the broker saw %s", claim.Idempotent, yesNo[o.idempotent])
	}
	if o.retries != nil && claim.Retries != yesNo[*o.retries] {
		t.Errorf("retries: kafkalint says %s, the broker saw %s", claim.Retries, yesNo[*o.retries])
	}
}
