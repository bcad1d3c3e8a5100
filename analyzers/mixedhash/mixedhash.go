// Package mixedhash reports producers that hash one topic's keys differently from each other, or from what is declared.
package mixedhash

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
var Rule = &rule.Rule{Name: "mixedhash", Page: page, Check: check, Excused: rule.HashDeclared, AcrossPrograms: true}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	// The first send of each hash, for each topic, is enough to compare with.
	writers := map[string]map[model.Scheme]*model.Send{}
	// A hash that is declared on one producer or send, and used there, is its topic's for the others too.
	declarers := map[string]*model.Send{}
	for _, s := range pass.Sends {
		if p, ok := hashOf(pass, s); ok && s.Topic.ID != "" && s.Guess.Group == 0 {
			if writers[s.Topic.ID] == nil {
				writers[s.Topic.ID] = map[model.Scheme]*model.Send{}
			}
			if first := writers[s.Topic.ID][p.Scheme]; first == nil || first.Open && !s.Open {
				writers[s.Topic.ID][p.Scheme] = s
			}
			if first := declarers[s.Topic.ID]; pass.Topics.Of(s).Hash == p.Scheme && (first == nil || first.Open && !s.Open) {
				declarers[s.Topic.ID] = s
			}
		}
	}
	for _, s := range pass.Sends {
		// A hand-written hash is for customhash to report.
		if p, ok := hashOf(pass, s); ok && p.Custom == nil {
			checkSend(pass, s, p.Scheme, writers[s.Topic.ID], declarers[s.Topic.ID])
		}
	}
}

// hashOf returns the partitioner of s, if it hashes a key by one known scheme and that matters.
func hashOf(pass *rule.Pass, s *model.Send) (model.Partitioner, bool) {
	producer := pass.ProducerOf(s)
	if producer == nil || s.Key.IsAbsent() || s.Partition.Binding || pass.Topics.Of(s).SinglePartition {
		return model.Partitioner{}, false
	}
	for _, scheme := range model.Hashes {
		if choice, ok := producer.Partitioner.Certainly(func(p model.Partitioner) bool { return p.Scheme == scheme }); ok {
			return choice.Value, true
		}
	}
	return model.Partitioner{}, false
}

func checkSend(pass *rule.Pass, s *model.Send, scheme model.Scheme, others map[model.Scheme]*model.Send, declarer *model.Send) {
	producer, declared := pass.ProducerOf(s), pass.Topics.Of(s).Hash
	fault := rule.Fault{At: producer.Place(), Producer: producer, Send: s, Curable: producer.Partitioner.Open(), Related: rule.SentHere(s)}
	orDeclare := ", or declare //kafkalint:hash " + string(scheme)
	if declared == "" && declarer != nil && s.Guess.Group == 0 {
		declared, orDeclare = pass.Topics.Of(declarer).Hash, ""
		fault.Open, fault.Related = declarer.Open, append(fault.Related, rule.Note(pass.ProducerOf(declarer).Place(), "this producer uses the declared hash"))
	}
	if declared == scheme || declared == "" && scheme == model.Murmur2 {
		return
	}
	subject := fmt.Sprintf("producer hashes the keys of %s with %s", rule.Topic(s.Topic), rule.HashName(scheme))
	migrate := rule.Advice(producer, model.UseMurmur2) + rule.Through(producer, model.Partitioning) + rule.OnceDrained
	var other *model.Send
	var otherScheme model.Scheme
	for _, candidate := range model.Hashes {
		if other == nil && candidate != scheme && s.Guess.Group == 0 {
			other, otherScheme = others[candidate], candidate
		}
	}
	switch {
	case declared != "":
		if declared != model.Murmur2 {
			migrate = "change the partitioner" + rule.OnceDrained
		}
		fault.Message = fmt.Sprintf("%s, but the topic is declared to use %s, so its other writers put a key on another partition; %s%s",
			subject, rule.HashName(declared), migrate, orDeclare)
	case other != nil:
		at := pass.ProducerOf(other).Place()
		fault.Message = fmt.Sprintf("%s and the one at %s with %s, so one key lands on two partitions and can be read out of order; %s",
			subject, at.Short(), rule.HashName(otherScheme), migrate)
		fault.Curable = fault.Curable || pass.ProducerOf(other).Partitioner.Open()
		fault.Open, fault.Related = other.Open, append([]finding.Related{rule.Note(at, "this producer uses %s", rule.HashName(otherScheme))}, fault.Related...)
	case pass.Strict:
		fault.Message = fmt.Sprintf("%s, so a JVM client would put a key on another partition; %s%s", subject, migrate, orDeclare)
	default:
		return
	}
	pass.Report(fault)
}
