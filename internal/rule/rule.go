// Package rule is what rules are made of: the model and evidence that they
// read, and the suppression, merging and fixes that apply to all that they report.
package rule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Rule is one judgement of the model.
type Rule struct {
	Name     string
	Page     string           // in Markdown: a heading, a blank line, a one-line summary, and the rest
	Severity finding.Severity // a warning if empty
	Check    func(*Pass)

	// Excused, if set, reports whether what is declared of a topic can take away a finding.
	Excused func(policy.Declaration) bool

	// AcrossPrograms asks the standalone command to apply it also to all the programs of a run together.
	AcrossPrograms bool
}

// Doc describes the rule.
func (r *Rule) Doc() finding.RuleDoc {
	_, body, _ := strings.Cut(strings.ReplaceAll(r.Page, "\r\n", "\n"), "\n\n")
	summary, _, _ := strings.Cut(body, "\n")
	return finding.RuleDoc{
		Name: r.Name, Summary: summary, Text: r.Page, Severity: cmp.Or(r.Severity, finding.Warning),
		URL: "https://github.com/kafkalint/kafkalint/blob/main/docs/rules/" + r.Name + ".md",
	}
}

// Unordered is Excused for the rules that protect the order of messages.
func Unordered(d policy.Declaration) bool { return d.Order == policy.Unordered }

// HashDeclared is Excused for the rules that compare hashes.
func HashDeclared(d policy.Declaration) bool { return d.Hash != "" }

// Pass is one program, as rules see it.
type Pass struct {
	*model.Program
	Topics *evidence.Index
	Strict bool

	sends  map[*model.Producer][]*model.Send
	rivals map[int][]*model.Send
	faults []Fault
	kin    client.Kin // of this program alone, so that every driver gives the same advice
}

// Fault is what a rule reports.
type Fault struct {
	At      source.Position
	Message string
	Error   bool // whatever the rule's usual severity
	Related []finding.Related

	// Cause, if set, is equal for the faults that one change would cure; the first is reported. By default it is At.
	Cause string
	// Producer and Send are the evidence, where there is any.
	Producer *model.Producer
	Send     *model.Send
	// Open means that the fault rests on what unknown callers do, even if Producer and Send do not.
	Open bool
	// Curable means that a caller outside the program could take the fault away, as by setting the option.
	// A caller that can only add topics or keys cannot.
	Curable bool

	Remedy model.Remedy // to offer as a fix
	// RemedyOpen means that what a caller outside the program sends could make the remedy harmful.
	RemedyOpen bool
}

// Report reports a fault.
func (p *Pass) Report(f Fault) { p.faults = append(p.faults, f) }

// Producing returns the producers that may send anything.
func (p *Pass) Producing() []*model.Producer {
	return slices.DeleteFunc(slices.Clone(p.Producers), func(producer *model.Producer) bool { return producer.Idle })
}

// SendsOf returns the sends of a producer. Where the program has callers for it,
// exported functions that it never calls are not taken to send to unknown topics.
func (p *Pass) SendsOf(producer *model.Producer) []*model.Send {
	sends := p.sends[producer]
	if slices.ContainsFunc(sends, func(s *model.Send) bool { return !s.Dormant }) {
		return slices.DeleteFunc(slices.Clone(sends), (*model.Send).Speculative)
	}
	return sends
}

// Holds reports whether test holds for s and, where s rests on a guess, under every other guess too.
func (p *Pass) Holds(s *model.Send, test func(*model.Send) bool) bool {
	if s.Guess.Partial || !test(s) {
		return false
	}
	satisfied := map[int]bool{}
	for _, rival := range p.rivals[s.Guess.Group] {
		satisfied[rival.Guess.Candidate] = satisfied[rival.Guess.Candidate] || test(rival)
	}
	for _, ok := range satisfied {
		if !ok {
			return false
		}
	}
	return true
}

// ProducerPlaces returns the places of the producers that s may go through: one, unless it rests on a guess between several.
func (p *Pass) ProducerPlaces(s *model.Send) (places []source.Position) {
	for _, rival := range append([]*model.Send{s}, p.rivals[s.Guess.Group]...) {
		if producer := p.ProducerOf(rival); producer != nil {
			places = append(places, producer.Place())
		}
	}
	slices.SortFunc(places, source.Compare)
	return slices.Compact(places)
}

// Witness returns the send of a producer that best shows test to hold, or nil.
func (p *Pass) Witness(producer *model.Producer, test func(*model.Send) bool) *model.Send {
	var best *model.Send
	score := func(s *model.Send) int {
		return rank(!s.Open, !s.Dormant, p.Topics.Of(s).Ordered(), s.Topic.Name != "")
	}
	for _, s := range p.SendsOf(producer) {
		if (best == nil || score(s) > score(best)) && p.Holds(s, test) {
			best = s
		}
	}
	return best
}

// rank orders things by the traits that they have. Each trait outweighs all those after it.
func rank(traits ...bool) (n int) {
	for _, has := range traits {
		if n *= 2; has {
			n++
		}
	}
	return n
}
