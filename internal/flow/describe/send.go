package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

func (r *Run) describeSends(out *model.Program) {
	type rivalry struct {
		choice *value.Choice
		site   *ir.Node
		made   *ir.Node
	}
	groups, seen := map[rivalry]int{}, map[string]*model.Send{}
	keys := newKeyClassifier(r)
	var described []*model.Send
	for _, s := range r.Sends {
		d := &model.Send{
			At: s.At.Position(), Message: s.Made.Position(), Entry: s.entry().Position(), Callers: callers(s.At),
			Wrapper: r.makerOf(s),
			Client:  s.Client.Name, Producer: -1, Rejections: s.Rejections, Dormant: s.Task.Dormant,
			Topic: Topic(s.Destination, s.Overrides), Partition: describePartition(s),
			Open: s.Guess.Open || value.Value{s.Destination}.Open() || s.Key.Open() || s.Partition.Open(),
		}
		if s.Producer != nil {
			d.Producer, d.Open = s.Producer.number, d.Open || s.Producer.Model.Open
		} else {
			d.Open = true
		}
		d.Unheard, d.Await = s.droppedPromise()
		topicCall := s.supplier(s.Destination)
		d.Topic.Supplier = topicCall.Position()
		d.Key, d.Repeats = keys.classify(s)
		if d.Key.Kind == model.KeyEmpty && s.Key.All(isOmitted) && s.ignoresEmptyKey() {
			d.Key.Kind = model.KeyMissing
		}
		d.Key.Generated = s.Key.All(calc.IsFresh)
		d.Key.Untraced = r.isUntraced(s)
		d.Scopes = r.scopes(s, topicCall)
		if s.Scope != nil && s.Scope.Retry && s.Scope.Loop && (s.Producer == nil || s.Producer.Born < s.Scope.Born) {
			d.Retried = s.Scope.At.Position()
		}
		if g := s.Guess; g.Choice != nil {
			key := rivalry{choice: g.Choice, site: g.Site}
			if g.Site == nil || g.Site == s.At.Node {
				key.made = s.Made.Node
			}
			if groups[key] == 0 {
				groups[key] = len(groups) + 1
			}
			d.Guess = model.Guess{Group: groups[key], Candidate: g.Option, Partial: r.Unfinished[g.Choice]}
		}
		identity := fmt.Sprint(d.At, d.Message, d.Entry, d.Producer, d.Topic.ID, d.Topic.Supplier, d.Key, d.Partition, d.Repeats, d.Retried, d.Guess, d.Open, d.Dormant, len(d.Rejections))
		if seen[identity] == nil {
			seen[identity] = d
			if d.Key.IsReal() {
				d.KeyFields = r.keyFields(s)
			}
			out.Sends = append(out.Sends, d)
		}
		s.addTiming(&seen[identity].Timing)
		described = append(described, seen[identity])
	}
	r.addHints(described)
}

func isOmitted(a *value.Atom) bool { return a.Implicit }

// ignoresEmptyKey reports whether the partitioner certainly takes an empty key for none.
func (s *Send) ignoresEmptyKey() bool {
	return s.Producer != nil && !s.Producer.Model.Partitioner.Possibly(func(p model.Partitioner) bool { return p.HashesEmptyKey || p.Custom != nil })
}

// scopes names the user's functions, receivers and packages from where the message is made out to the call that supplies its topic.
func (r *Run) scopes(s *Send, topicCall value.Origin) []string {
	var out []string
	add := func(f *value.Frame) {
		if f == nil || f.Func.At.Class == source.Dependency {
			return
		}
		for _, name := range append(strings.Split(f.Func.Name, "."), r.Graph.Package(f.Func.Pkg).Name) {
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

func describePartition(s *Send) model.Partition {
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
