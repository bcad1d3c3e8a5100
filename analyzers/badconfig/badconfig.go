// Package badconfig reports settings that the client rejects at start-up or on the first write.
package badconfig

import (
	_ "embed"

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
var Rule = &rule.Rule{Name: "badconfig", Page: page, Check: check, Severity: finding.Error}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producers {
		for _, r := range producer.Rejections {
			report(pass, r, producer, nil)
		}
	}
	for _, s := range pass.Sends {
		if pass.Holds(s, func(s *model.Send) bool { return len(s.Rejections) > 0 }) {
			report(pass, s.Rejections[0], nil, s)
		}
	}
}

func report(pass *rule.Pass, r model.Rejection, producer *model.Producer, s *model.Send) {
	fault := rule.Fault{
		At: r.At, Cause: r.At.String() + r.Problem, Message: r.Problem + "; " + r.Advice, Producer: producer, Send: s, Remedy: r.Remedy,
		Curable: producer != nil && producer.Open || s != nil && s.Open,
		Related: []finding.Related{rule.Note(r.Other, "it conflicts with this")},
	}
	if producer != nil {
		if r.At == producer.At { // the conflict is with a default
			fault.At = producer.DefaultPlace()
			fault.Cause = fault.At.String() + r.Problem
		}
		fault.Related = append(fault.Related, rule.MadeHere(producer))
	}
	pass.Report(fault)
}
