// Package reuse reports messages whose bytes are overwritten before the client has sent them.
package reuse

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
var Rule = &rule.Rule{Name: "reuse", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, s := range pass.Sends {
		if !pass.Holds(s, func(rival *model.Send) bool { return rival.Overwrite != nil }) {
			continue
		}
		o := s.Overwrite
		when := "while the client still needs it"
		if o.Early {
			when = "before the message is sent"
		}
		at := s.Message
		if !at.Editable() {
			at = s.Entry
		}
		pass.Report(rule.Fault{
			At: at, Send: s,
			Message: fmt.Sprintf("the %s of the message for %s points into a buffer that %s %s, so other bytes can be stored in its place; copy it with bytes.Clone",
				o.Field, rule.Topic(s.Topic), changes[o.By], when),
			Related: []finding.Related{rule.Note(o.At, "the buffer %s", changes[o.By]), rule.Note(s.Entry, "the message is sent here")},
		})
	}
}

var changes = map[model.Change]string{
	model.Rewritten: "is overwritten",
	model.Emptied:   "is reset",
	model.Pooled:    "goes back to a pool",
	model.Returned:  "goes back to the caller of Write",
}
