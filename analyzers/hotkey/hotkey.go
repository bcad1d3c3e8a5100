// Package hotkey reports keys that put all of a topic's messages on one or two partitions.
package hotkey

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "hotkey", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	// A place that gives different keys on different paths does not always give the same one.
	keys, varies := map[source.Position]model.Key{}, map[source.Position]bool{}
	for _, s := range pass.Sends {
		for _, at := range places(s) {
			first, seen := keys[at]
			if !seen {
				keys[at] = s.Key
			} else if first.Kind != s.Key.Kind || first.Kind == model.KeyConstant && first.Text != s.Key.Text {
				varies[at] = true
			}
		}
	}
	var faults []rule.Fault
	for _, s := range pass.Sends {
		candidates := slices.DeleteFunc(places(s), func(at source.Position) bool { return varies[at] || !at.IsValid() })
		if len(candidates) > 0 && pass.Holds(s, func(rival *model.Send) bool { return isHot(pass, rival) }) {
			faults = append(faults, rule.Fault{
				At: candidates[0], Send: s,
				Message: describe(s) + "; " + advise(s, pass.ProducerOf(s)),
				Related: []finding.Related{rule.Note(s.Key.At, "the key is set here"), rule.Note(s.At, "the message is sent here")},
			})
		}
	}
	reportByHelper(pass, faults)
}

func advise(s *model.Send, producer *model.Producer) string {
	advice := "key by the " + rule.Entity(s.Topic) + "'s ID"
	if s.Wrapper != nil || producer != nil && producer.Wrapper != nil { // a library may have no way to go without a key
		return advice
	}
	return advice + ", or send no key if order does not matter"
}

// reportByHelper reports the faults. Those whose key comes from one helper function are a single
// finding, which is placed in the helper if it has several callers.
func reportByHelper(pass *rule.Pass, faults []rule.Fault) {
	caller, shared := map[source.Position]source.Position{}, map[source.Position]bool{}
	for _, f := range faults {
		helper := f.Send.Key.Returned
		caller[helper] = cmp.Or(caller[helper], f.At)
		shared[helper] = shared[helper] || caller[helper] != f.At
	}
	for _, f := range faults {
		if helper := f.Send.Key.Returned; helper.Editable() {
			if f.Cause = helper.String(); shared[helper] {
				f.At = helper
			}
		}
		pass.Report(f)
	}
}

// places lists where the key could be changed, the best first.
func places(s *model.Send) []source.Position {
	best := s.KeyPlace()
	if s.Wrapper != nil && !best.Editable() {
		if _, keyable := s.Wrapper.Lever(model.Keying); keyable {
			best = s.Entry
		}
	}
	return []source.Position{best, s.Key.Returned}
}

func isHot(pass *rule.Pass, s *model.Send) bool {
	producer, needs := pass.ProducerOf(s), pass.Topics.Of(s)
	if !s.Key.IsUniform() && !(pass.Strict && s.Key.Kind == model.KeyEnum) ||
		!s.Repeats || producer == nil || s.Partition.Binding || needs.Compacted || needs.SinglePartition {
		return false
	}
	_, hashed := producer.Partitioner.Certainly(func(p model.Partitioner) bool {
		return (p.Scheme.Hashes() || p.Custom != nil && p.Custom.ReadsKey) && (s.Key.Kind != model.KeyEmpty || p.HashesEmptyKey)
	})
	return hashed
}

func describe(s *model.Send) string {
	key, load := "", "one partition takes them all"
	switch s.Key.Kind {
	case model.KeyConstant:
		key = fmt.Sprintf("the key %q", s.Key.Text)
	case model.KeyEmpty:
		key = "an empty key, which is hashed because it is not nil"
	case model.KeyTopicName:
		key = "the topic's own name as its key"
	case model.KeyBoolean:
		key, load = "a boolean key", "at most two partitions take them all"
	default:
		key, load = "one of only a few keys", "a few partitions take them all"
	}
	subject := "every message from here to "
	if s.Key.Default {
		subject = "by default, " + subject
	}
	return fmt.Sprintf("%s%s has %s, so %s", subject, rule.Topic(s.Topic), key, load)
}
