// Package repartition reports adding partitions to a topic whose keys must stay where they are.
package repartition

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "repartition", Page: page, Check: check, Excused: rule.Unordered}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, change := range pass.Admin {
		if !change.Grows {
			continue
		}
		sends := slices.DeleteFunc(slices.Clone(pass.Sends), func(s *model.Send) bool { return s.Topic.ID != change.Topic.ID })
		needs := pass.Topics.OfChange(change)
		if needs.Order == policy.Unordered || len(sends) > 0 && !slices.ContainsFunc(sends, func(s *model.Send) bool { return hashed(pass, s) }) {
			continue
		}
		fault, why := rule.Fault{At: change.At, Open: change.Open, Related: rule.Evidence(needs)}, "the topic is order-sensitive "+needs.Why
		if keyed := pass.Topics.Keyed(change.Topic); keyed != nil {
			at := keyed.KeyPlace()
			why, fault.Related = at.Short()+" gives it keys", []finding.Related{rule.Note(at, "the topic gets a key here")}
		} else if !needs.Ordered() {
			continue
		}
		fault.Message = fmt.Sprintf("adding partitions to %s moves existing keys, so new events can be read before older ones of the same key (%s); "+
			"stop the producers and drain the topic first, or move to a new topic", rule.Topic(change.Topic), why)
		pass.Report(fault)
	}
}

// hashed reports whether the partition of s may depend on how many there are.
func hashed(pass *rule.Pass, s *model.Send) bool {
	if s.Partition.Binding || pass.Topics.Of(s).Order == policy.Unordered {
		return false
	}
	producer := pass.ProducerOf(s)
	return producer == nil || producer.Partitioner.Possibly(func(p model.Partitioner) bool { return p.Scheme != model.Manual })
}
