// Package idempotence reports retries that can write a message twice.
package idempotence

import (
	"cmp"
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "idempotence", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producing() {
		checkProducer(pass, producer)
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

func checkProducer(pass *rule.Pass, producer *model.Producer) {
	idempotence, off := producer.Idempotent.Certainly(model.Is(false))
	retries, on := producer.Retries.Certainly(model.Is(true))
	if !off || !on || producer.Transactional {
		return
	}
	matters := func(needs evidence.Needs) bool { return !needs.DuplicatesOK && (pass.Strict || !needs.Lossy) }
	if producer.NoIdempotence && !retries.Explicit() && !pass.Strict {
		// Nothing can be turned on here, so the default is only worth a finding where order is at stake.
		if _, acknowledged := producer.Acks.Certainly(func(a model.Acks) bool { return a != model.AcksNone }); !acknowledged {
			return
		}
		matters = func(needs evidence.Needs) bool { return !needs.DuplicatesOK && needs.Ordered() }
	}
	witness := pass.Witness(producer, func(s *model.Send) bool { return matters(pass.Topics.Of(s)) })
	if witness == nil && (len(pass.SendsOf(producer)) > 0 || !matters(pass.Topics.OfProducer(producer))) {
		return
	}
	fault := rule.Fault{At: cmp.Or(idempotence.At, retries.At, producer.At), Producer: producer, Send: witness, Open: witness == nil}
	how, harm := "retries without idempotence", "write a message twice (this client keeps the order)"
	switch {
	case producer.NoIdempotence:
		how, harm = "retries, and "+producer.Client+" has no idempotence", "write a message twice"
	case !idempotence.Explicit() && !retries.Explicit():
		how = "retries by default and is not idempotent"
	}
	if producer.Reorders {
		harm = "write a message twice or out of order"
	}
	if !producer.NoIdempotence {
		fault.Remedy = model.EnableIdempotence
	}
	fault.Message = fmt.Sprintf("%s %s, so a lost acknowledgement can %s; %s", pass.Subject(producer, witness), how, harm, rule.Advice(producer, model.EnableIdempotence))
	fault.Related = append([]finding.Related{rule.Note(retries.At, "retries are set here"), rule.Note(producer.At, "the producer is made here")}, rule.SentHere(witness)...)
	pass.Report(fault)
}
