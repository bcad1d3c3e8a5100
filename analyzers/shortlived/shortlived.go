// Package shortlived reports producers that are made anew for each message.
package shortlived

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
var Rule = &rule.Rule{Name: "shortlived", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producers {
		repeat := producer.PerMessage
		if repeat == nil {
			continue
		}
		where, note := "pass of the loop at "+repeat.At.Short(), "the loop"
		if repeat.Handler != "" {
			where, note = "call of "+repeat.Handler, "the handler"
		}
		witness := pass.Witness(producer, func(*model.Send) bool { return true })
		if !repeat.At.Editable() && producer.At != producer.Place() { // the wrapper's own business
			continue
		}
		pass.Report(rule.Fault{
			At: producer.Place(), Producer: producer, Related: append([]finding.Related{rule.Note(repeat.At, "%s", note)}, rule.SentHere(witness)...),
			Message: fmt.Sprintf("%s is made anew in each %s, so %s; make it once at start-up and share it", pass.Subject(producer, witness), where, harm(producer)),
		})
	}
}

func harm(producer *model.Producer) string {
	cost := "each message pays for a new connection"
	if producer.SharesConnections {
		cost = "each message is sent in a batch of its own"
	}
	if startsAtFirstPartition(producer) {
		return cost + " and goes to the first partition"
	}
	return cost + ", and neither order nor idempotence spans two of them"
}

// startsAtFirstPartition reports whether the producer has a counting partitioner of its own.
// One that is hand-written, or is not made where it is installed, may keep its count from one producer to the next.
func startsAtFirstPartition(producer *model.Producer) bool {
	choice, counts := producer.Partitioner.Certainly(func(p model.Partitioner) bool {
		return p.Custom == nil && (p.Scheme == model.RoundRobin || p.Scheme == model.LeastBytes)
	})
	return counts && choice.At.File == choice.Set.File && choice.At.Line == choice.Set.Line
}
