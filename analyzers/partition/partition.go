// Package partition reports messages whose Partition field does not do what it seems to.
package partition

import (
	_ "embed"
	"fmt"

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
var Rule = &rule.Rule{Name: "partition", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, s := range pass.Sends {
		producer, topic := pass.ProducerOf(s), rule.Topic(s.Topic)
		fault := rule.Fault{At: s.Message, Send: s, Curable: !s.Partition.Binding && producer != nil && producer.Partitioner.Open()}
		switch {
		case len(s.Rejections) > 0: // it goes nowhere
			continue
		case pass.Holds(s, func(s *model.Send) bool { return ignored(pass.ProducerOf(s), s) }):
			fault.Message = fmt.Sprintf("Partition is set on the message for %s, but %s ignores it and chooses another; remove it, or %s",
				topic, producer.Partitioner.Usual().Value.Name, rule.Advice(producer, model.HonourPartition))
			fault.Related = []finding.Related{rule.Note(s.Partition.At, "Partition is set here"), rule.MadeHere(producer)}
		case s.Partition.Use != model.PartitionUnset || pass.Topics.Of(s).SinglePartition:
			continue
		case s.Partition.Binding:
			fault.Message = fmt.Sprintf("message for %s has no Partition, so it goes to partition 0 whatever its key; %s", topic, rule.AdviceFor(s.Client, model.AnyPartition))
			fault.Remedy, fault.Related = model.AnyPartition, []finding.Related{rule.Note(s.At, "it is sent here")}
			if fault.RemedyOpen = s.Open; s.Key.IsAbsent() {
				fault.Message += " once it has a key, or to 0 if one partition is what keeps the messages in order"
			}
		case pass.Holds(s, func(s *model.Send) bool { return manual(pass.ProducerOf(s)) }):
			fault.Message = fmt.Sprintf("message for %s has no Partition and the partitioner is manual, so it goes to partition 0 whatever its key; set Partition, or %s",
				topic, rule.Advice(producer, model.RouteByKey))
			fault.Related = []finding.Related{rule.Note(producer.Partitioner.Usual().At, "the partitioner is chosen here")}
		default:
			continue
		}
		pass.Report(fault)
	}
}

// ignored reports whether s names a partition that no choice of partitioner would honour.
func ignored(producer *model.Producer, s *model.Send) bool {
	return s.Partition.Use == model.PartitionChosen && !s.Partition.Binding && producer != nil &&
		!producer.Partitioner.Possibly(func(p model.Partitioner) bool {
			return p.Scheme == model.Manual || p.Custom != nil && (p.Custom.ReadsPartition || p.Custom.Unverified != "")
		})
}

func manual(producer *model.Producer) bool {
	if producer == nil {
		return false
	}
	_, ok := producer.Partitioner.Certainly(func(p model.Partitioner) bool { return p.Scheme == model.Manual })
	return ok
}
