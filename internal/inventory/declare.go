package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/analyzers/customhash"
	"github.com/kafkalint/kafkalint/analyzers/nokey"
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
)

// apply lays the configuration of a merge over what a service recorded under its own.
func (inv *Inventory) apply(config *policy.Config) {
	renamed := map[Send]Send{}
	for i := range inv.Topics {
		t := &inv.Topics[i]
		was := *t
		if held := config.Held(t.Service, t.Holders); len(held) == 1 {
			t.rename(held[0], renamed)
		}
		t.declare(config, was)
		t.Findings = configured(slices.DeleteFunc(t.Findings, func(f Finding) bool { return t.excuses(f, was) }), config)
	}
	named := map[Place]bool{}
	for old := range renamed {
		named[old.Place] = true
	}
	for _, t := range inv.Topics {
		for _, s := range t.Sends {
			named[s.Place] = named[s.Place] && s.Topic != ""
		}
	}
	inv.Unresolved = slices.DeleteFunc(inv.Unresolved, func(u Unresolved) bool { return named[u.Place] && u.Reason == topicUnknown })
	for _, p := range inv.Producers {
		for i, s := range p.Sends {
			p.Sends[i] = cmp.Or(renamed[s], s)
		}
	}
	inv.Findings = configured(inv.Findings, config)
}

// rename gives a topic its name, and notes what becomes of its sends.
func (t *Topic) rename(name string, sends map[Send]Send) {
	t.alias = t.subject().label
	t.Name, t.Carrier, t.Holders, t.Partial, t.Default = name, "", nil, strings.Contains(name, "*"), false
	for i, old := range t.Sends {
		t.Sends[i].Topic, t.Sends[i].Carrier = name, ""
		sends[old] = t.Sends[i]
	}
}

// declare weighs the evidence about order in the same sequence as the rules do.
func (t *Topic) declare(config *policy.Config, was Topic) {
	declared := config.Entries(t.Name)
	inCode := strings.HasPrefix(t.Why, "because") // compacted, keyed by another send, or sent from an outbox
	if !strings.Contains(t.Why, evidence.ByDirective) && (declared.Order != policy.Undeclared || t.Name != was.Name && !inCode) {
		t.setOrder(evidence.OfName(t.Name, config))
	}
	t.DuplicatesOK = t.DuplicatesOK || declared.DuplicatesOK
	// An entry speaks for writers outside Go, so a service's own belief does not outrank it.
	t.Hash = cmp.Or(declared.Hash, t.Hash, config.Hash)

	unjudged := t.Findings == nil
	t.mustOrder = t.OrderSensitive && (!was.OrderSensitive || unjudged && declared.Order == policy.Ordered)
	if t.Hash == cmp.Or(declared.Hash, config.Hash) {
		t.mustHash = t.Hash
	}
}

// excuses reports whether a finding rested on something that the topic's new name or declarations take away.
func (t *Topic) excuses(f Finding, was Topic) bool {
	switch {
	case f.Rule == nokey.Rule.Name && t.Compacted, f.Rule == customhash.Rule.Name && isError(f):
		return false // a rejected message or a broken partitioner, whatever is declared
	case f.Rule == nokey.Rule.Name && was.OrderSensitive && !t.OrderSensitive:
		return true
	}
	return slices.ContainsFunc(analyzers.Rules, func(r *rule.Rule) bool {
		return r.Name == f.Rule && r.Excused != nil && r.Excused(t.declaredSince(was))
	})
}

// declaredSince returns what is newly declared of the topic. A hash counts only if all its sends keep to it.
func (t *Topic) declaredSince(was Topic) policy.Declaration {
	declared := policy.Declaration{DuplicatesOK: t.DuplicatesOK && !was.DuplicatesOK}
	if t.Unordered && !was.Unordered {
		declared.Order = policy.Unordered
	}
	if t.Hash != was.Hash && !slices.ContainsFunc(t.Sends, func(s Send) bool { return s.Placement != t.Hash && s.Placement != model.Manual }) {
		declared.Hash = t.Hash
	}
	return declared
}

// configured gives findings their configured severities, and drops those of rules that are off.
func configured(findings []Finding, config *policy.Config) []Finding {
	for i, f := range findings {
		findings[i].Severity = config.Severity(f.Rule, f.Severity)
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Severity == finding.Off })
}
