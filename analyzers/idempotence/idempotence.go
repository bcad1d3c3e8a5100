// Package idempotence reports retries that can write a message twice.
package idempotence

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "idempotence", Page: page, Check: check, Excused: func(d policy.Declaration) bool { return d.DuplicatesOK }}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producing() {
		if witness, ok := atStake(pass, producer); ok && !producer.Transactional {
			checkRetries(pass, producer, witness)
			if pass.Strict {
				checkVersion(pass, producer, witness)
			}
		}
	}
	for _, s := range pass.Sends {
		if pass.Strict && s.Retried.IsValid() && !pass.Topics.Of(s).DuplicatesOK && !transactional(pass.ProducerOf(s)) {
			pass.Report(rule.Fault{
				At: s.Entry, Send: s, Related: []finding.Related{rule.Note(s.Retried, "the loop that retries")},
				Message: fmt.Sprintf("the loop at %s sends the message for %s again after an error, which can write it twice whether or not the producer is idempotent; "+
					"leave retries to the client, or deduplicate in the consumer and declare //kafkalint:duplicates-ok", s.Retried.Short(), rule.Topic(s.Topic)),
			})
		}
	}
}

func transactional(producer *model.Producer) bool { return producer != nil && producer.Transactional }

// atStake reports whether duplicates matter on any topic of a producer, with a send that shows it if it has any.
func atStake(pass *rule.Pass, producer *model.Producer) (witness *model.Send, ok bool) {
	matters := func(needs evidence.Needs) bool { return !needs.DuplicatesOK && (pass.Strict || !needs.Lossy) }
	// The sends that are traced to a producer say more of it than those that may as well be another's.
	isTraced := func(s *model.Send) bool { return len(pass.ProducerPlaces(s)) == 1 }
	hasTraced := slices.ContainsFunc(pass.SendsOf(producer), isTraced)
	witness = pass.Witness(producer, func(s *model.Send) bool { return matters(pass.Topics.Of(s)) && (!hasTraced || isTraced(s)) })
	return witness, witness != nil || len(pass.SendsOf(producer)) == 0 && matters(pass.Topics.OfProducer(producer))
}

func checkRetries(pass *rule.Pass, producer *model.Producer, witness *model.Send) {
	idempotence, off := producer.Idempotent.Certainly(model.Is(false))
	retries, on := producer.Retries.Certainly(model.Is(true))
	// Where nothing can be turned on, the default is no fault of the user's.
	if !off || !on || producer.NoIdempotence && !retries.Explicit() && !pass.Strict {
		return
	}
	at := cmp.Or(idempotence.At, retries.At, producer.DefaultPlace())
	if at.Class == source.Dependency && !idempotence.Explicit() && !producer.NoIdempotence {
		at = producer.DefaultPlace() // whoever set the retries, the user may be able to turn it on
	}
	fault := rule.Fault{At: at, Producer: producer, Send: witness, Open: witness == nil, Curable: producer.Idempotent.Open() || producer.Retries.Open()}
	how, harm := "retries without idempotence", "write a message twice"
	switch {
	case producer.NoIdempotence:
		how = "retries, and " + producer.Client + " has no idempotence"
	case !idempotence.Explicit() && (!retries.Explicit() || retries.At.Class == source.Dependency):
		how = "retries by default and is not idempotent"
	}
	switch {
	case producer.Reorders:
		harm += " or out of order"
	case producer.KeepsOrder:
		harm += " (this client keeps the order)"
	}
	if !producer.NoIdempotence {
		fault.Remedy = model.EnableIdempotence
	}
	cause := "a lost acknowledgement"
	if _, unacknowledged := producer.Acks.Certainly(model.Is(model.AcksNone)); unacknowledged {
		cause = "a broken connection"
	}
	fault.Message = fmt.Sprintf("%s %s, so %s can %s", pass.Subject(producer, witness), how, cause, harm)
	fault.Related = append([]finding.Related{rule.Note(retries.At, "retries are set here"), rule.MadeHere(producer)}, rule.SentHere(witness)...)
	pass.ReportSetting(fault, model.Idempotence, rule.Advice(producer, model.EnableIdempotence))
}

// checkVersion reports idempotence in a version of the client that gets it wrong.
func checkVersion(pass *rule.Pass, producer *model.Producer, witness *model.Send) {
	idempotence, on := producer.Idempotent.Certainly(model.Is(true))
	if advice := rule.Advice(producer, model.RepairIdempotence); on && advice != "" {
		pass.Report(rule.Fault{
			At: cmp.Or(idempotence.At, producer.At), Producer: producer, Send: witness, Open: witness == nil, Curable: producer.Idempotent.Open(),
			Message: fmt.Sprintf("%s is idempotent, which in %s %s can lose later messages once a send has failed; %s", pass.Subject(producer, witness), producer.Client, producer.Version, advice),
			Related: append([]finding.Related{rule.MadeHere(producer)}, rule.SentHere(witness)...),
		})
	}
}
