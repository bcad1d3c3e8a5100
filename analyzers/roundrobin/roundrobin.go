// Package roundrobin reports partitioners that ignore keys where keys or order matter.
package roundrobin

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
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "roundrobin", Page: page, Check: check, Excused: rule.Unordered}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producing() {
		choice, ok := spreading(producer)
		if !ok {
			continue
		}
		witness := pass.Witness(producer, func(s *model.Send) bool { return harmed(pass, s) })
		if _, roundRobin := producer.Partitioner.Certainly(isRoundRobin); witness == nil && roundRobin && choice.Explicit() {
			// Asking for round robin by name is reported unless there is reason to think it harmless.
			witness = pass.Witness(producer, func(s *model.Send) bool { return !harmless(pass, s) })
			if len(pass.SendsOf(producer)) == 0 && pass.Topics.OfProducer(producer).Order != policy.Unordered {
				report(pass, producer, choice, nil)
			}
		}
		if witness != nil {
			report(pass, producer, choice, witness)
		}
	}
}

func isRoundRobin(p model.Partitioner) bool { return p.Scheme == model.RoundRobin && p.Custom == nil }

func spreading(producer *model.Producer) (model.Choice[model.Partitioner], bool) {
	if producer == nil {
		return model.Choice[model.Partitioner]{}, false
	}
	return producer.Partitioner.Certainly(func(p model.Partitioner) bool { return p.Scheme.Spreads() })
}

// keyed reports whether a real key meets the partitioner that spreads. Where both
// depend on an option, the key is taken to come with the other partitioner.
func keyed(pass *rule.Pass, s *model.Send) bool {
	return s.Key.IsReal() && !(s.Key.OptIn && pass.ProducerOf(s).Partitioner.Possibly(func(p model.Partitioner) bool { return !p.Scheme.Spreads() }))
}

func harmless(pass *rule.Pass, s *model.Send) bool {
	needs := pass.Topics.OfKeyed(s)
	return s.Partition.Binding || needs.SinglePartition || needs.Order == policy.Unordered || needs.Lossy && !s.Key.IsReal()
}

func harmed(pass *rule.Pass, s *model.Send) bool {
	_, spreads := spreading(pass.ProducerOf(s))
	return spreads && !harmless(pass, s) && (keyed(pass, s) || pass.Topics.OfKeyed(s).Ordered())
}

func report(pass *rule.Pass, producer *model.Producer, choice model.Choice[model.Partitioner], witness *model.Send) {
	fault := rule.Fault{
		At: cmp.Or(choice.At, producer.DefaultPlace()), Producer: producer, Send: witness, Open: witness == nil, Curable: producer.Partitioner.Open(),
		Remedy: model.RouteByKey,
		// A caller's key may be a constant, which hashing would put on one partition.
		RemedyOpen: witness == nil || slices.ContainsFunc(pass.SendsOf(producer), func(s *model.Send) bool { return s.Open }),
	}
	name := choice.Value.Name
	if !choice.Explicit() {
		name += " is round robin and"
	}
	harm, advice := "related messages land on different partitions and can be read out of order", pass.RoutingAdvice(producer, witness)
	fault.Related = []finding.Related{
		rule.Note(choice.At, "the partitioner is chosen here"), rule.Note(choice.Omitted, "the partitioner is left unset here"),
		rule.MadeHere(producer),
	}
	if witness != nil {
		needs := pass.Topics.OfKeyed(witness)
		switch topic := rule.Topic(witness.Topic); {
		case witness.Key.IsReal():
			harm = fmt.Sprintf("messages with one key land on different partitions of %s and can be read out of order", topic)
		case needs.Ordered():
			harm = fmt.Sprintf("messages for %s can be read out of order (the topic is order-sensitive %s)", topic, needs.Why)
		default:
			harm = fmt.Sprintf("related messages land on different partitions of %s and can be read out of order", topic)
		}
		fault.Related = slices.Concat(rule.SentHere(witness), rule.Evidence(needs), fault.Related)
	}
	if hot := pass.Witness(producer, func(s *model.Send) bool { return s.Key.IsUniform() }); hot != nil {
		advice = fmt.Sprintf("hashing the key at %s would make a hot partition, so key by the entity's ID first and then %s", hot.KeyPlace().Short(), advice)
		fault.Remedy = ""
	} else if witness != nil && witness.Key.IsAbsent() {
		advice = "key the messages by the " + rule.Entity(witness.Topic) + "'s ID and " + advice
	}
	fault.Message = fmt.Sprintf("%s ignores keys, so %s", name, harm)
	pass.ReportSetting(fault, model.Partitioning, advice)
}
