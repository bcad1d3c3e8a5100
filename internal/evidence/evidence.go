// Package evidence decides what a program's topics need: whether order matters
// on them, whether duplicates do, and which hash they use.
package evidence

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Needs is what a topic asks of those who write to it.
type Needs struct {
	// Order is Unordered only by declaration, and Undeclared when there is no evidence.
	Order policy.Order
	Why   string          // completes "the topic is order-sensitive ..."
	At    source.Position // of that evidence, if it is in the code

	// Dropped names the key that the send is offered and drops, if that is the evidence.
	Dropped string

	Lossy           bool // by its name
	DuplicatesOK    bool
	Hash            model.Scheme // declared; empty if none is
	Compacted       bool
	SinglePartition bool
}

// ByDirective starts the Why of a verdict that a comment gives.
const ByDirective = "by the directive"

// Ordered reports whether the topic is order-sensitive.
func (n Needs) Ordered() bool { return n.Order == policy.Ordered }

// Index answers questions about the topics of one program.
type Index struct {
	program      *model.Program
	config       *policy.Config
	declarations map[string][]directive.Directive // by file
	changes      map[string][]*model.TopicChange  // by topic ID
	keyed        map[string][]*model.Send         // by topic ID
	needs        map[*model.Send]Needs
	lifecycles   map[string][]model.Mention // by topic ID
}

// New indexes a program under a configuration.
func New(program *model.Program, config *policy.Config) *Index {
	x := &Index{
		program: program, config: config,
		declarations: map[string][]directive.Directive{},
		changes:      map[string][]*model.TopicChange{},
		keyed:        map[string][]*model.Send{},
		needs:        map[*model.Send]Needs{},
		lifecycles:   lifecycles(program),
	}
	for _, d := range program.Directives {
		if d.Declares() {
			x.declarations[d.At.File] = append(x.declarations[d.At.File], d)
		}
	}
	for _, change := range program.Admin {
		x.changes[change.Topic.ID] = append(x.changes[change.Topic.ID], change)
	}
	for _, s := range program.Sends {
		// A key that an unknown caller may or may not give says nothing about the topic.
		if s.Key.IsReal() && s.Topic.ID != "" && s.Guess.Group == 0 && !s.Speculative() {
			x.keyed[s.Topic.ID] = append(x.keyed[s.Topic.ID], s)
		}
	}
	return x
}

// Of returns the needs of the topic that s writes.
func (x *Index) Of(s *model.Send) Needs {
	n, ok := x.needs[s]
	if ok {
		return n
	}
	n = x.topic(s.Topic, x.Places(s))
	if n.Order == policy.Undeclared && !n.Lossy && s.Topic.Name == "" {
		if i := slices.IndexFunc(s.Scopes, policy.NamesRelay); i >= 0 {
			n.Order, n.Why = policy.Ordered, "because it is sent from "+s.Scopes[i]
		}
	}
	x.needs[s] = n
	return n
}

// OfKeyed is Of, but also takes it as evidence of order that a different send gives the topic a real key.
func (x *Index) OfKeyed(s *model.Send) Needs {
	n := x.Of(s)
	if n.Order != policy.Undeclared || s.Dormant { // code that nothing calls may not be meant for this topic
		return n
	}
	for _, other := range x.keyed[s.Topic.ID] {
		if other.Message != s.Message || other.Key.Supplier != s.Key.Supplier {
			n.At = other.KeyPlace()
			n.Order, n.Why, n.Lossy = policy.Ordered, "because "+n.At.Short()+" gives it a key", false
			break
		}
	}
	return n
}

// Keyed returns a send that gives the topic a real key, or nil.
func (x *Index) Keyed(t model.Topic) *model.Send {
	if sends := x.keyed[t.ID]; len(sends) > 0 {
		return sends[0]
	}
	return nil
}

// OfChange returns the needs of the topic that an administrative call changes.
func (x *Index) OfChange(c *model.TopicChange) Needs {
	return x.topic(c.Topic, append([]source.Position{c.At}, c.Topic.Through...))
}

// OfProducer returns what is declared for all the topics of p.
func (x *Index) OfProducer(p *model.Producer) Needs {
	return x.topic(model.Topic{}, producerPlaces(p))
}

// OfName returns what a topic's name and a configuration say, where there is no program to ask.
func OfName(name string, config *policy.Config) Needs {
	return New(new(model.Program), config).topic(model.Topic{Name: name}, nil)
}

// Places lists where a directive would apply to s, the most specific first.
func (x *Index) Places(s *model.Send) []source.Position {
	places := []source.Position{s.Key.Supplier, s.Topic.Supplier, s.Message, s.Entry, s.At}
	places = append(places, s.Topic.Through...)
	if p := x.program.ProducerOf(s); p != nil {
		places = append(places, producerPlaces(p)...)
	}
	return append(places, s.Callers...)
}

func producerPlaces(p *model.Producer) []source.Position {
	return append([]source.Position{p.At, p.Config}, p.Callers...)
}

func (x *Index) topic(t model.Topic, places []source.Position) Needs {
	n := x.declared(places)
	configured := x.config.Topic(t)
	if n.Order == policy.Undeclared && configured.Order != policy.Undeclared {
		n.Order, n.Why = configured.Order, "by configuration"
	}
	n.DuplicatesOK = n.DuplicatesOK || configured.DuplicatesOK
	n.Hash = cmp.Or(n.Hash, configured.Hash)
	if t.ID != "" {
		x.created(t, &n)
	}
	meaning, why := byWords(t)
	if n.Order == policy.Undeclared && meaning == policy.OrderSensitive {
		n.Order, n.Why, n.At = policy.Ordered, why, t.Origin
	}
	n.Lossy = meaning == policy.Lossy && !n.Ordered()
	return n
}

// declared returns what the directives on some places say. The first place decides, unless its directive encloses another.
func (x *Index) declared(places []source.Position) Needs {
	var (
		n           Needs
		order, hash directive.Directive
	)
	for _, place := range places {
		for _, d := range x.declarations[place.File] {
			switch {
			case !d.Covers(place):
			case d.Kind == directive.DuplicatesOK:
				n.DuplicatesOK = true
			case d.Kind == directive.Hash:
				if n.Hash == "" || hash.Encloses(d) {
					hash, n.Hash = d, model.Scheme(d.Hash)
				}
			case n.Order == policy.Undeclared || order.Encloses(d):
				order = d
				n.Order, n.Why, n.At = policy.Unordered, ByDirective+" at "+d.At.Short(), d.At
				if d.Kind == directive.Ordered {
					n.Order = policy.Ordered
				}
			}
		}
	}
	return n
}

// created adds what the program's own administrative calls say.
func (x *Index) created(t model.Topic, n *Needs) {
	grown := false
	for _, change := range x.changes[t.ID] {
		grown = grown || change.Grows
		n.SinglePartition = n.SinglePartition || change.SinglePartition
		n.Compacted = n.Compacted || change.Compacted
		if change.Compacted && n.Order == policy.Undeclared {
			n.Order, n.Why, n.At = policy.Ordered, "because "+change.At.Short()+" makes it compacted", change.At
		}
	}
	n.SinglePartition = n.SinglePartition && !grown
}

func byWords(t model.Topic) (policy.Meaning, string) {
	if t.Name != "" {
		meaning, _ := policy.Words(t.Name)
		if t.Default {
			return meaning, "by its default name"
		}
		return meaning, "by its name"
	}
	meaning, why := policy.Neutral, ""
	for _, name := range t.Carriers {
		switch carried, _ := policy.Words(name); {
		case carried == policy.Lossy:
			return carried, ""
		case meaning == policy.Neutral:
			meaning, why = carried, fmt.Sprintf("by the name %s", name)
		}
	}
	return meaning, why
}
