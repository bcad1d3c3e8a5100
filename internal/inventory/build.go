package inventory

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/source"
)

const topicUnknown = "the topic of this send is only known at run time"

// program is a model with the configuration that applies to it.
type program check.Program

// Build lists the programs of a run together, with paths relative to dir.
func Build(result *check.Result, dir string) *Inventory {
	b := builder{
		Inventory: newInventory(),
		tree:      report.NewTree(dir),
		live:      map[source.Position]bool{},
		producers: map[string]int{},
		topics:    map[string]int{},
		listed:    map[sendID][]int{},
		keys:      newKeySurvey(),
	}
	for _, p := range result.Programs {
		b.survey(program(p))
	}
	for _, p := range result.Programs {
		b.addProducers(program(p))
		b.keys.add(program(p), b.sendsOf(program(p)))
	}
	for _, p := range result.Programs {
		b.addSends(program(p))
		b.addGaps(program(p))
	}
	b.addIdle()
	for _, c := range result.Concerns {
		b.addFinding(c)
	}
	for _, err := range result.Errors {
		b.Errors = append(b.Errors, err.Error())
	}
	b.normalize()
	b.Conflicts = conflicts(b.Topics)
	return b.Inventory
}

type builder struct {
	*Inventory
	tree *report.Tree

	// A library is analysed alone as well as under each program that uses it.
	// What it shows alone is left out at the places that a program reaches.
	live map[source.Position]bool

	producers, topics map[string]int   // index, by content without sends
	listed            map[sendID][]int // the topics that have a send
	keys              *keySurvey
}

// sendID is equal for the copies of a send that judging makes.
type sendID struct {
	at, message    source.Position
	topic, holders string
}

func idOf(s *model.Send) sendID {
	return sendID{sendPlace(s), s.Message, s.Topic.Name, strings.Join(s.Topic.Holders, " ")}
}

func (b *builder) survey(p program) {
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

func (b *builder) addProducers(p program) {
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

// sendsOf returns the sends of a program that are listed.
func (b *builder) sendsOf(p program) []*model.Send {
	return slices.DeleteFunc(slices.Clone(p.Model.Sends), func(s *model.Send) bool {
		return !p.lists(sendPlace(s)) || s.Dormant && b.live[sendPlace(s)]
	})
}

func (b *builder) addSends(p program) {
	sends := b.sendsOf(p)
	needs, carriers := evidence.New(p.Model, p.Config), newCarriers(sends)
	for _, s := range sends {
		producer := p.Model.ProducerOf(s)
		send := describeSend(s, producer, b.place(p, sendPlace(s)))
		send.KeyedElsewhere = b.keys.keyedElsewhere(p, s)
		send.Carrier = carriers.of(s.Topic)
		topic := describeTopic(s.Topic, b.keys.verdict(p, s, needs.Of(s)), p.Module)
		topic.Carrier = send.Carrier
		i := intern(&b.Topics, b.topics, topic)
		b.Topics[i].Sends, b.listed[idOf(s)] = append(b.Topics[i].Sends, send), append(b.listed[idOf(s)], i)

		if producer == nil {
			b.unresolved(send.Place, "the producer of this "+s.Client+" send was not found")
		} else if i, ok := b.producers[content(describeProducer(producer, b.place(p, producerPlace(producer))))]; ok {
			b.Producers[i].Sends = append(b.Producers[i].Sends, send)
		}
		if send.Topic == "" {
			b.unresolved(send.Place, topicUnknown)
		}
	}
}

// addFinding gives a finding to the topics that it concerns.
func (b *builder) addFinding(c check.Concern) {
	entry := Finding{Place{b.tree.Module(c.At.File), b.tree.Path(c.At.File), c.At.Line}, c.Rule, c.Severity, c.Message}
	var topics []int
	for _, s := range c.Sends {
		topics = append(topics, b.listed[idOf(s)]...)
	}
	// A rule that compares services has seen the sends of them all, but its finding is about one.
	if own := slices.DeleteFunc(slices.Clone(topics), func(i int) bool { return b.Topics[i].Service != entry.Service }); len(own) > 0 {
		topics = own
	}
	slices.Sort(topics)
	for _, i := range slices.Compact(topics) {
		b.Topics[i].Findings = append(b.Topics[i].Findings, entry)
	}
	if len(topics) == 0 {
		b.Findings = append(b.Findings, entry)
	}
}

// addIdle says of each producer for which no program has a send that it has none, unless a gap there explains it.
func (b *builder) addIdle() {
	explained := map[Place]bool{}
	for _, u := range b.Unresolved {
		explained[u.Place] = true
	}
	for _, p := range b.Producers {
		if len(p.Sends) == 0 && !explained[p.Place] {
			b.unresolved(p.Place, "no send was found for this producer")
		}
	}
}

func (b *builder) addGaps(p program) {
	for _, gap := range p.Model.Gaps {
		if p.lists(gap.At) || !isOwn(gap.At) {
			b.unresolved(b.place(p, gap.At), gap.Reason)
		}
	}
}

func (b *builder) unresolved(at Place, reason string) {
	b.Unresolved = append(b.Unresolved, Unresolved{at, reason})
}

// intern returns the index of the list's entry that began equal to this one, adding it if there is none.
func intern[T any](list *[]T, index map[string]int, entry T) int {
	key := content(entry)
	if _, ok := index[key]; !ok {
		index[key] = len(*list)
		*list = append(*list, entry)
	}
	return index[key]
}

func (b *builder) place(p program, at source.Position) Place {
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
func (p program) lists(at source.Position) bool {
	return isOwn(at) && (at.Class == source.Written || p.Config.Tests)
}

// listsSendOf reports whether listed code sends with a producer, which may itself be made in a generated file.
func (p program) listsSendOf(producer *model.Producer) bool {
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
