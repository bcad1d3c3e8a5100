// Package sendrace reports goroutines that send the items of one sequence side by side.
package sendrace

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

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
var Rule = &rule.Rule{Name: "sendrace", Page: page, Check: check, Excused: rule.Unordered}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, s := range pass.Sends {
		if !pass.Holds(s, func(rival *model.Send) bool { return races(pass, rival) }) {
			continue
		}
		fanout, needs := s.Fanout, pass.Topics.Of(s)
		cause, remedy := "each item is sent to %s from a goroutine of its own", "send from the loop itself, or from workers chosen by the key"
		if fanout.Pool {
			cause, remedy = "workers that share one queue send to %s", "give each worker a queue of its own, chosen by the key"
		}
		harm := "messages with one key can be stored out of order"
		if !s.Key.IsReal() {
			harm = "messages can be stored out of order (the topic is order-sensitive " + needs.Why + ")"
		}
		pass.Report(rule.Fault{
			At: fanout.At, Send: s, Message: fmt.Sprintf(cause+", so %s; %s", rule.Topic(s.Topic), harm, remedy),
			Related: slices.Concat([]finding.Related{rule.Note(fanout.Loop, "the items are taken in order here")}, rule.SentHere(s), rule.Evidence(needs)),
		})
	}
}

func races(pass *rule.Pass, s *model.Send) bool {
	if s.Fanout == nil {
		return false
	}
	needs, producer := pass.Topics.Of(s), pass.ProducerOf(s)
	manual := s.Partition.Binding || s.Partition.Use == model.PartitionChosen ||
		producer != nil && slices.ContainsFunc(producer.Partitioner, func(c model.Choice[model.Partitioner]) bool { return c.Value.Scheme == model.Manual })
	if manual || needs.Lossy || needs.Order == policy.Unordered || isForRetries(s.Topic) ||
		s.Key.OptIn || s.Key.Kind == model.KeyFresh || slices.ContainsFunc(s.Fanout.KeyFrom, func(m model.Member) bool { return isOwnID(m, s.Fanout.Stored) }) {
		return false
	}
	return needs.Ordered() || s.Key.Kind == model.KeyReal && len(s.Fanout.KeyFrom) > 0
}

// isForRetries reports whether a topic holds messages that have lost their place already.
func isForRetries(t model.Topic) bool {
	names := t.Carriers
	if t.Name != "" {
		names = []string{t.Name}
	}
	return slices.ContainsFunc(names, policy.NamesRetries)
}

// isOwnID reports whether a key is read from the ID of the item itself, which no other item has.
// Stored means that the items are rows of a query.
func isOwnID(m model.Member, stored bool) bool {
	name := strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(m.Name, "_", "")), "get")
	subject, isID := strings.CutSuffix(strings.Replace(name, "uuid", "id", 1), "id")
	if isID && subject == "" { // the ID of its owner, which for a row is the primary key
		owner := strings.ToLower(m.Owner)
		return stored || owner == "" || slices.ContainsFunc(occurrences, func(word string) bool { return strings.HasSuffix(owner, word) })
	}
	return isID && slices.Contains(occurrences, subject)
}

// occurrences are the things that happen once, unlike the entities that they happen to.
var occurrences = []string{"event", "message", "msg", "request", "transaction"}
