package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxCallers bounds the calls that the model lists for a producer or a send.
const maxCallers = 8

// describe writes what the run has shown into the model.
func (m *machine) describe(out *model.Program) {
	m.sends = slices.DeleteFunc(m.sends, (*send).superseded)
	lost := map[*client.Client]bool{}
	for _, s := range m.sends {
		if s.producer != nil {
			s.producer.sends = append(s.producer.sends, s)
		} else {
			lost[s.client] = true
		}
	}
	m.start(false, func() {
		for _, p := range m.producers {
			p.settle()
			if p.Finish != nil {
				p.Finish()
			}
		}
	})
	for _, p := range m.producers {
		if p.MayOnlyConsume && len(p.sends) == 0 {
			continue
		}
		p.number = len(out.Producers)
		described := p.Model
		described.At, described.Callers, described.PerMessage = p.Origin.Position(), callers(p.Origin), p.perMessage()
		described.Idle = len(p.sends) == 0 && !lost[p.Client] && (!p.Escapes || p.Model.Dormant && !m.library)
		out.Producers = append(out.Producers, &described)
	}
	m.describeSends(out)
	out.Admin = m.changes
	slices.SortFunc(m.gaps, func(a, b model.Gap) int { return cmp.Or(source.Compare(a.At, b.At), cmp.Compare(a.Reason, b.Reason)) })
	out.Gaps = slices.Compact(m.gaps)
}

// superseded reports whether s stands for what a channel might bring, and the real items have since been followed.
func (s *send) superseded() bool {
	return slices.ContainsFunc(slices.Concat(value.Value{s.topic}, s.Key), func(a value.Alt) bool {
		return a.Kind == value.Unknown && a.Opaque.Awaits != nil && len(a.Opaque.Awaits.Items) > 0
	})
}

// callers lists the calls in the user's code that lead to o.
func callers(o value.Origin) []source.Position {
	var out []source.Position
	for f := o.Frame; f != nil && f.Call.Node != nil && len(out) < maxCallers; f = f.Call.Frame {
		if at := f.Call.Position(); at.Class != source.Dependency {
			out = append(out, at)
		}
	}
	return out
}

func (m *machine) describeSends(out *model.Program) {
	type rivalry struct {
		choice *value.Choice
		site   *ir.Node
		made   *ir.Node
	}
	groups, seen := map[rivalry]int{}, map[string]bool{}
	keys := newKeyClassifier(m)
	for _, s := range m.sends {
		d := &model.Send{
			At: s.At.Position(), Message: s.Made.Position(), Entry: s.At.Entry().Position(), Callers: callers(s.At),
			Client: s.client.Name, Producer: -1, Rejections: s.Rejections, Dormant: s.task.dormant,
			Topic: describeTopic(s.topic, s.overrides), Partition: describePartition(s),
			Open: s.guess.open || value.Value{s.topic}.Open() || s.Key.Open() || s.Partition.Open(),
		}
		if s.producer != nil {
			d.Producer, d.Open = s.producer.number, d.Open || s.producer.Model.Open
		} else {
			d.Open = true
		}
		topicCall := s.supplier(s.topic)
		d.Topic.Supplier = topicCall.Position()
		d.Key, d.Repeats = keys.classify(s)
		d.Scopes = m.scopes(s, topicCall)
		if s.scope != nil && s.scope.retry && s.scope.loop && (s.producer == nil || s.producer.born < s.scope.born) {
			d.Retried = s.scope.at.Position()
		}
		if g := s.guess; g.Choice != nil {
			key := rivalry{choice: g.Choice, site: g.site}
			if g.site == nil || g.site == s.At.Node {
				key.made = s.Made.Node
			}
			if groups[key] == 0 {
				groups[key] = len(groups) + 1
			}
			d.Guess = model.Guess{Group: groups[key], Candidate: g.Option}
		}
		identity := fmt.Sprint(d.At, d.Message, d.Entry, d.Producer, d.Topic.ID, d.Topic.Supplier, d.Key, d.Partition, d.Repeats, d.Retried, d.Guess, d.Open, d.Dormant, len(d.Rejections))
		if !seen[identity] {
			seen[identity] = true
			out.Sends = append(out.Sends, d)
		}
	}
}

// scopes names the user's functions, receivers and packages from where the message is made out to the call that supplies its topic.
func (m *machine) scopes(s *send, topicCall value.Origin) []string {
	var out []string
	add := func(f *value.Frame) {
		if f == nil || f.Func.At.Class == source.Dependency {
			return
		}
		for _, name := range append(strings.Split(f.Func.Name, "."), m.index.packages[f.Func.Pkg].Name) {
			if !slices.Contains(out, name) {
				out = append(out, name)
			}
		}
	}
	add(topicCall.Frame)
	add(s.Made.Entry().Frame)
	if topicCall.Frame == nil {
		add(s.At.Entry().Frame)
	}
	return out
}

func describeTopic(a value.Alt, overrides value.Value) model.Topic {
	t := model.Topic{Origin: a.Origin.Position()}
	switch a.Kind {
	case value.Const:
		t.Name, t.ID = a.Text, a.Text
	case value.Unknown:
		t.Name, t.ID, t.Partial = a.Opaque.Pattern, a.Opaque.ID, a.Opaque.Pattern != ""
	}
	t.Default = len(overrides) > 0 && t.Name != ""
	t.Carriers, t.Through = history(a)
	t.Holders = holders(a)
	if t.Default && len(overrides) == 1 && overrides[0].Kind == value.Unknown { // of several, it is not known which overrides this one
		t.Holders = append(t.Holders, slices.DeleteFunc(holders(overrides[0]), func(name string) bool { return slices.Contains(t.Holders, name) })...)
	}
	return t
}

// holders returns the names that a whole string has gone by, and not those of its pieces.
func holders(a value.Alt) []string {
	if len(a.Parts) > 1 {
		whole := *a.Atom
		whole.Parts = nil
		a.Atom = &whole
	}
	if slices.ContainsFunc(a.Sources(), func(part value.Alt) bool { return len(part.Parts) > 1 }) {
		return nil
	}
	names, _ := history(a)
	return names
}

// maxHistory bounds the names and places that the model lists for a topic.
const maxHistory = 24

// history returns the names that a string has gone by, and the places where it has them.
func history(a value.Alt) (names []string, places []source.Position) {
	addName := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	addPlace := func(at source.Position) {
		if at.IsValid() && !slices.Contains(places, at) {
			places = append(places, at)
		}
	}
	pieces := len(a.Parts.Where(func(part value.Alt) bool { return part.Kind == value.Unknown })) > 1
	for i, part := range a.Sources() {
		// Of several run-time pieces, one that is not named as a topic may be anything, such as a user or a status.
		telling := func(name string) bool { return i == 0 || !pieces || strings.Contains(strings.ToLower(name), "topic") }
		var hops []*ir.Node
		for hop := part.Via; hop != nil; hop = hop.Prev {
			hops = append(hops, hop.At.Node)
		}
		if len(hops) > maxHistory { // the middle of a long chain of wrappers says least
			hops = slices.Delete(hops, maxHistory/2, len(hops)-maxHistory/2)
		}
		for _, n := range hops {
			if name := qualified(n); telling(name) {
				addName(name)
			}
			addPlace(n.Sym.Decl)
		}
		if part.Kind == value.Unknown && telling(part.Opaque.Name) {
			addName(part.Opaque.Name)
		}
		addPlace(part.Origin.Position())
	}
	return names, places
}

// qualified returns the name of a variable, or that of a field together with the field that holds it: Orders.Topic.
func qualified(n *ir.Node) string {
	name := n.Sym.Name
	if n.Op != ir.Field || !strings.EqualFold(name, "topic") && !strings.EqualFold(name, "name") && !strings.EqualFold(name, "topicName") {
		return name
	}
	owner := n.Kids[0]
	if owner.Op == ir.Deref {
		owner = owner.Kids[0]
	}
	if owner.Op == ir.Field {
		return owner.Sym.Name + "." + name
	}
	return name
}

func describePartition(s *send) model.Partition {
	var p model.Partition
	is := func(n int64) bool {
		return s.Partition.All(func(a *value.Atom) bool { return (a.Kind == value.Const || a.Kind == value.Nil) && a.Int == n })
	}
	switch {
	case s.Partition.All(func(a *value.Atom) bool { return a.Implicit && a.IsZero() }):
		p.Use = model.PartitionUnset
	case is(0):
		p.Use = model.PartitionZero
	case is(-1):
		p.Use = model.PartitionAny
	}
	for _, a := range s.Partition.Usual(value.Declared) {
		if a.Set == nil {
			continue
		}
		p.At = a.Set.Position()
		if p.Use == model.PartitionUnknown && !a.IsZero() && a.Int != -1 && !(a.Kind == value.Unknown && a.Opaque.FromClient) {
			p.Use = model.PartitionChosen
			break
		}
	}
	p.Binding = s.Binding == client.Always || s.Binding == client.UnlessAny && p.Use != model.PartitionAny
	return p
}
