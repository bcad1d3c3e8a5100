// Package customhash reports hand-written partitioners that place keys elsewhere than Java does, or unreliably.
package customhash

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
	"github.com/kafkalint/kafkalint/internal/source"
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "customhash", Page: page, Check: check, Excused: rule.HashDeclared}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	for _, producer := range pass.Producing() {
		if choice, ok := producer.Partitioner.Certainly(func(p model.Partitioner) bool { return p.Custom != nil && p.Custom.Defect != "" }); ok {
			custom := choice.Value.Custom
			pass.Report(rule.Fault{
				At: place(choice, custom.DefectAtInstall), Error: true, Producer: producer, Curable: producer.Partitioner.Open(), Related: related(producer, choice),
				Message: fmt.Sprintf("%s %s; %s", choice.Value.Name, custom.Defect, custom.DefectAdvice),
			})
			continue
		}
		sends := pass.SendsOf(producer)
		if len(sends) == 0 {
			compare(pass, producer, pass.Topics.OfProducer(producer).Hash, nil)
		}
		for _, s := range sends {
			compare(pass, producer, pass.Topics.Of(s).Hash, s)
		}
	}
}

// compare reports the producer's partitioner if it is not the declared hash, or Java's if none is declared.
func compare(pass *rule.Pass, producer *model.Producer, declared model.Scheme, s *model.Send) {
	reference := cmp.Or(declared, model.Murmur2)
	mismatchOf := func(p model.Partitioner) *model.Mismatch {
		if p.Custom != nil {
			if i := slices.IndexFunc(p.Custom.Mismatches, func(m model.Mismatch) bool { return m.Reference == reference }); i >= 0 {
				return &p.Custom.Mismatches[i]
			}
		}
		return nil
	}
	// Among run-time choices, a hand-written one is at fault if none of the others is right either.
	_, allWrong := producer.Partitioner.Certainly(func(p model.Partitioner) bool {
		return mismatchOf(p) != nil || p.Custom == nil && p.Scheme != reference
	})
	i := slices.IndexFunc(producer.Partitioner, func(c model.Choice[model.Partitioner]) bool { return !c.OptIn && mismatchOf(c.Value) != nil })
	if !allWrong || i < 0 {
		return
	}
	choice := producer.Partitioner[i]
	m, other := mismatchOf(choice.Value), "Java"
	if reference != model.Murmur2 {
		other = "the declared " + rule.HashName(reference)
	}
	message := choice.Value.Name + " disagrees with " + other
	if reference == model.Murmur2 {
		message += "'s murmur2"
	}
	if m.Cause != "" {
		message += " (" + m.Cause + ")"
	}
	if m.Partitions > 0 {
		message += fmt.Sprintf(": with %d partitions it puts key %q on partition %d, where %s puts it on %d", m.Partitions, m.Key, m.Got, other, m.Want)
		if m.Percent > 0 {
			message += fmt.Sprintf(", and %d%% of keys differ", m.Percent)
		}
	}
	pass.Report(rule.Fault{
		At: place(choice, m.AtInstall), Producer: producer, Send: s, Open: s == nil, Curable: producer.Partitioner.Open(),
		Message: message + ". " + advice(producer, choice.Value, reference), Related: append(related(producer, choice), rule.SentHere(s)...),
	})
}

func advice(producer *model.Producer, p model.Partitioner, reference model.Scheme) string {
	builtin, change := "use the declared hash", "Correct it"+rule.OnceDrained
	if reference == model.Murmur2 {
		builtin = rule.Advice(producer, model.UseMurmur2)
		change = "To agree, " + builtin + rule.OnceDrained
	}
	if p.Custom.ReadsKeyPart { // hashing the whole key would split up what it keeps together
		return "It hashes only a part of the key: make that part the key, and then " + builtin + rule.OnceDrained + "; or ignore this finding to keep the mapping"
	}
	if p.Scheme.Hashes() {
		return fmt.Sprintf("%s; to keep the present hash, declare //kafkalint:hash %s", change, p.Scheme)
	}
	return change
}

func place(choice model.Choice[model.Partitioner], atInstall bool) source.Position {
	if at := choice.Value.Custom.At; !atInstall && at.IsValid() && at.Class != source.Dependency {
		return at
	}
	return choice.At
}

func related(producer *model.Producer, choice model.Choice[model.Partitioner]) []finding.Related {
	return []finding.Related{
		rule.Note(choice.Value.Custom.At, "the function is here"), rule.Note(choice.At, "it is installed here"), rule.MadeHere(producer),
	}
}
