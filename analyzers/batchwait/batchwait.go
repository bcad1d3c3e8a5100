// Package batchwait reports synchronous writes of one message that wait for a batch to fill.
package batchwait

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
var Rule = &rule.Rule{Name: "batchwait", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producing() {
		if _, lingers := producer.Lingers.Certainly(model.Is(true)); !lingers || producer.Lingers.Possibly(model.Is(false)) {
			continue
		}
		witness := pass.Witness(producer, func(s *model.Send) bool { return s.OneByOne != nil && pass.ProducerOf(s) == producer })
		if witness == nil {
			continue
		}
		repeat := witness.OneByOne
		where, note := "the loop at "+repeat.At.Short(), "the loop"
		if repeat.Handler != "" {
			where, note = repeat.Handler, "the handler"
		}
		pass.ReportSetting(rule.Fault{
			At: producer.DefaultPlace(), Producer: producer, Curable: producer.Lingers.Open(),
			Message: fmt.Sprintf("%s gets one message a call from %s, and each call waits up to a second for its batch to fill",
				pass.Subject(producer, witness), where),
			Related: append([]finding.Related{rule.Note(repeat.At, "%s", note), rule.MadeHere(producer)}, rule.SentHere(witness)...),
		}, model.Batching, "pass many messages in one call, or set BatchTimeout to a few milliseconds")
	}
}
