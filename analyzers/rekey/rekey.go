// Package rekey reports a change to the code that moves a topic's keys, or weakens how they are delivered.
// It needs two versions of the code, so it has no analyzer.
package rekey

import (
	_ "embed"

	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

//go:embed doc.md
var page string

// Rule describes the check. Between gives one that can be applied.
var Rule = &rule.Rule{Name: "rekey", Page: page}

// Version is the code on one side of a change.
type Version struct {
	Programs []*model.Program
	// Line names the line of a place, alike in both versions if the change leaves it alone. It is empty for a line that is new.
	Line func(source.Position) string
}

// Applies reports whether a program has anything that the rule could report.
func Applies(program *model.Program) bool { return len(writersOf(program)) > 0 }

// Between returns the check of a change, for the programs of now.
func Between(before, now Version) *rule.Rule {
	earlier := predecessors(before, now)
	r := *Rule
	r.Check = func(pass *rule.Pass) {
		for _, compare := range []comparison{placement, key, acks, idempotence} {
			check(pass, earlier, compare)
		}
	}
	return &r
}

// comparison returns the place and the message of one kind of difference, if a writer has it.
type comparison func(pass *rule.Pass, was, is writer) (rule.Fault, bool)

func check(pass *rule.Pass, earlier map[*model.Send]writer, compare comparison) {
	faultOf := func(s *model.Send) (rule.Fault, bool) {
		was, ok := earlier[s]
		if !ok {
			return rule.Fault{}, false
		}
		return compare(pass, was, writer{s, pass.ProducerOf(s)})
	}
	// One setting is one finding, which lists all the sends that it affects.
	faults := map[source.Position]rule.Fault{}
	for _, s := range pass.Sends {
		if !pass.Holds(s, func(s *model.Send) bool { _, ok := faultOf(s); return ok }) {
			continue
		}
		fault, _ := faultOf(s)
		fault.Send = s
		if first, ok := faults[fault.At]; ok {
			fault = first
		}
		fault.Related = append(fault.Related, rule.SentHere(s)...)
		faults[fault.At] = fault
	}
	for _, fault := range faults {
		fault.Cause += " " + fault.At.String() // a new client can change several defaults at one place
		pass.Report(fault)
	}
}
