package inventory

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Program is a model with the configuration that applies to it.
type Program struct {
	Model  *model.Program
	Module string // the module's path
	Config *policy.Config
}

// Build lists the programs together, with paths relative to dir.
func Build(programs []Program, dir string) *Inventory {
	b := builder{
		Inventory: newInventory(),
		tree:      report.NewTree(dir),
		live:      map[source.Position]bool{},
		producers: map[string]int{},
		topics:    map[string]int{},
	}
	for _, p := range programs {
		b.survey(p)
	}
	for _, p := range programs {
		b.addProducers(p)
	}
	for _, p := range programs {
		b.addSends(p)
		b.addGaps(p)
	}
	b.normalize()
	return b.Inventory
}

type builder struct {
	*Inventory
	tree *report.Tree

	// A library is analysed alone as well as under each program that uses it.
	// What it shows alone is left out at the places that a program reaches.
	live map[source.Position]bool

	producers, topics map[string]int // index, by content without sends
}

func (b *builder) survey(p Program) {
	for _, producer := range p.Model.Producers {
		if !producer.Dormant {
			b.live[producerPlace(producer)] = true
		}
	}
	for _, s := range p.Model.Sends {
		if !s.Dormant && p.lists(sendPlace(s)) {
			for _, at := range sendPlaces(s) {
				b.live[at] = true
			}
		}
	}
}

func (b *builder) addProducers(p Program) {
	for _, producer := range p.Model.Producers {
		at := producerPlace(producer)
		if !p.lists(at) && !(isOwn(at) && p.listsSendOf(producer)) || producer.Dormant && b.live[at] {
			continue
		}
		entry := describeProducer(producer, b.place(p, at))
		intern(&b.Producers, b.producers, entry)
		for _, custom := range entry.Custom {
			if !custom.Verified {
				b.unresolved(entry.Place, "partitioner "+custom.Name+" is "+custom.Verdict)
			}
		}
	}
}

func (b *builder) addSends(p Program) {
	needs := evidence.New(p.Model, p.Config)
	for _, s := range p.Model.Sends {
		at := sendPlace(s)
		if !p.lists(at) || s.Dormant && b.live[at] {
			continue
		}
		producer := p.Model.ProducerOf(s)
		send := describeSend(s, producer, b.place(p, at))
		topic := intern(&b.Topics, b.topics, describeTopic(s.Topic, needs.Of(s), p.Module))
		topic.Sends = append(topic.Sends, send)

		if producer == nil {
			b.unresolved(send.Place, "the producer of this "+s.Client+" send was not found")
		} else if i, ok := b.producers[content(describeProducer(producer, b.place(p, producerPlace(producer))))]; ok {
			b.Producers[i].Sends = append(b.Producers[i].Sends, send)
		}
		if send.Topic == "" {
			b.unresolved(send.Place, "the topic of this send is only known at run time")
		}
	}
}

func (b *builder) addGaps(p Program) {
	for _, gap := range p.Model.Gaps {
		if p.lists(gap.At) || !isOwn(gap.At) {
			b.unresolved(b.place(p, gap.At), gap.Reason)
		}
	}
}

func (b *builder) unresolved(at Place, reason string) {
	b.Unresolved = append(b.Unresolved, Unresolved{at, reason})
}

// intern returns the list's entry that began equal to this one, adding it if there is none.
func intern[T any](list *[]T, index map[string]int, entry T) *T {
	key := content(entry)
	if _, ok := index[key]; !ok {
		index[key] = len(*list)
		*list = append(*list, entry)
	}
	return &(*list)[index[key]]
}

func (b *builder) place(p Program, at source.Position) Place {
	switch {
	case !at.IsValid():
		return Place{Service: p.Module}
	case at.Class == source.Dependency:
		// Where the module cache lies differs from one machine to the next.
		return Place{p.Module, path.Join("(dependency)", filepath.Base(filepath.Dir(at.File)), filepath.Base(at.File)), at.Line}
	}
	return Place{p.Module, b.tree.Path(at.File), at.Line}
}

// lists reports whether code at that place belongs in the inventory.
func (p Program) lists(at source.Position) bool {
	return isOwn(at) && (at.Class == source.Written || p.Config.Tests)
}

// listsSendOf reports whether listed code sends with a producer, which may itself be made in a generated file.
func (p Program) listsSendOf(producer *model.Producer) bool {
	return slices.ContainsFunc(p.Model.Sends, func(s *model.Send) bool { return p.Model.ProducerOf(s) == producer && p.lists(sendPlace(s)) })
}

func isOwn(at source.Position) bool { return at.IsValid() && at.Class != source.Dependency }

func firstOwn(places []source.Position) source.Position {
	if i := slices.IndexFunc(places, isOwn); i >= 0 {
		return places[i]
	}
	return source.Position{}
}

func producerPlace(p *model.Producer) source.Position {
	return firstOwn(append([]source.Position{p.At}, p.Callers...))
}

// sendPlace is the wrapper call that supplies the topic or the key, or else the message.
func sendPlace(s *model.Send) source.Position { return firstOwn(sendPlaces(s)) }

func sendPlaces(s *model.Send) []source.Position {
	return append([]source.Position{s.Topic.Supplier, s.Key.Supplier, s.Message, cmp.Or(s.Entry, s.At)}, s.Callers...)
}
