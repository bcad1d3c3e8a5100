// Package asyncerr reports asynchronous producers that lose failures or messages unseen, or that will block.
package asyncerr

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "asyncerr", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producing() {
		for _, loss := range producer.Losses {
			pass.Report(rule.Fault{
				At: loss.At, Cause: loss.At.String() + loss.Problem, Producer: producer, Curable: loss.Open || producer.Open, Message: loss.Problem + "; " + loss.Advice,
				Related: []finding.Related{rule.Note(producer.At, "the producer is made here"), rule.Note(loss.Other, "%s", loss.OtherNote)},
			})
		}
	}
}
