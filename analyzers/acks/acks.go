// Package acks reports producers that do not wait for the broker to confirm a write.
package acks

import (
	"cmp"
	_ "embed"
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
var Rule = &rule.Rule{Name: "acks", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producing() {
		choice, weak := producer.Acks.Certainly(func(a model.Acks) bool { return a == model.AcksNone || pass.Strict && a == model.AcksLeader })
		if !weak {
			continue
		}
		ordered := pass.Witness(producer, func(s *model.Send) bool { return pass.Topics.Of(s).Ordered() })
		named := cmp.Or(ordered, pass.Witness(producer, func(*model.Send) bool { return true }))
		fault := rule.Fault{At: cmp.Or(choice.At, producer.DefaultPlace()), Producer: producer, Curable: producer.Acks.Open(), Remedy: model.RequireAcks}
		problem := "waits for no acknowledgement, so a write that the broker rejects or loses still returns nil"
		switch {
		case choice.Value == model.AcksLeader:
			problem = "waits only for the leader, so an acknowledged message is lost if the leader fails before it is copied"
		case !choice.Explicit() || choice.At.Class == source.Dependency:
			problem = "waits for no acknowledgement by default, so a write that the broker rejects or loses still returns nil"
		case ordered != nil:
			needs := pass.Topics.Of(ordered)
			problem += " (the topic is order-sensitive " + needs.Why + ")"
			fault.Send, fault.Related = ordered, rule.Evidence(needs)
		case !pass.Strict:
			continue
		}
		fault.Message = pass.Subject(producer, named) + " " + problem
		fault.Related = slices.Concat([]finding.Related{rule.Note(choice.Omitted, "the value is left unset here"), rule.MadeHere(producer)}, rule.SentHere(named), fault.Related)
		pass.ReportSetting(fault, model.Acknowledgement, rule.Advice(producer, model.RequireAcks))
	}
}
