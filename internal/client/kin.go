package client

import (
	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Kin groups the producers of some programs by the code and the topics that they share,
// which is what an edit for one of them affects. The zero value has no programs.
type Kin struct {
	members []member
	indexed *kinIndex
}

type member struct {
	*model.Program
	Evidence
}

// Evidence is what the rules make of a program.
type Evidence interface {
	// SendsOf returns those that count for a producer, or for nil those whose producer was not found.
	SendsOf(*model.Producer) []*model.Send
	// HashOf returns the hash that a send's topic must have, or "".
	HashOf(*model.Send) model.Scheme
}

// Add takes in a program.
func (k *Kin) Add(program *model.Program, evidence Evidence) {
	k.members, k.indexed = append(k.members, member{program, evidence}), nil
}

type kinIndex struct {
	byCode, byConfig map[source.Position][]*model.Producer
	bySetting        map[setting][]*model.Producer
	mayTakeUnfitKey  map[*model.Producer]bool // from a send whose producer was not found

	sends     map[*model.Producer][]*model.Send
	byMessage map[source.Position][]*model.Send
	about     map[*model.Send]sendFacts
	placing   map[topic]map[model.Scheme]map[*model.Producer]bool // who places a topic's keys in each way
	onZero    map[string]map[source.Position]bool                 // the messages that go to partition 0, by their topic's name
	files     map[string]bool                                     // those with a producer or a message, which the run has therefore seen
	unseen    map[string][]*edit.File                             // see Repair.unseenProducers; by the file that asked
}

type sendFacts struct {
	producer *model.Producer
	topic    topic
	hash     model.Scheme
}

// topic is equal for topics that are the same: by name in any programs, or by ID in one.
type topic struct {
	name    string // empty unless it is known in full
	id      string
	program *model.Program
	send    *model.Send
}

func topicOf(program *model.Program, s *model.Send) topic {
	switch t := s.Topic; {
	case t.Name != "" && !t.Partial:
		return topic{name: t.Name}
	case t.ID != "":
		return topic{id: t.ID, program: program}
	}
	return topic{send: s}
}

// setting is where an option is given to the client.
type setting struct {
	option string
	spot
}

// spot is the part of a position that both the model and package edit know.
type spot struct {
	file         string
	line, column int
}

func spotOf(at source.Position) spot { return spot{at.File, at.Line, at.Column} }

func (k *Kin) index() *kinIndex {
	if k.indexed != nil {
		return k.indexed
	}
	x := &kinIndex{
		byCode: map[source.Position][]*model.Producer{}, byConfig: map[source.Position][]*model.Producer{},
		bySetting: map[setting][]*model.Producer{}, mayTakeUnfitKey: map[*model.Producer]bool{},
		sends: map[*model.Producer][]*model.Send{}, byMessage: map[source.Position][]*model.Send{},
		about: map[*model.Send]sendFacts{}, placing: map[topic]map[model.Scheme]map[*model.Producer]bool{},
		onZero: map[string]map[source.Position]bool{}, files: map[string]bool{},
		unseen: map[string][]*edit.File{},
	}
	called := map[source.Position]bool{}
	for _, m := range k.members {
		for _, p := range m.Producers {
			x.files[p.At.File] = true
			called[p.At] = called[p.At] || m.Command && !p.Dormant
		}
	}
	for _, m := range k.members {
		unfit := map[string]bool{} // by client
		for _, s := range m.SendsOf(nil) {
			x.addSend(m, nil, s)
			unfit[s.Client] = unfit[s.Client] || mayBePlaced(s) && hasUnfitKey(s)
		}
		for _, p := range m.Producers {
			if p.Dormant && p.Open && called[p.At] { // a stand-in for unknown callers, where a command shows the real ones
				continue
			}
			x.addProducer(p)
			x.mayTakeUnfitKey[p] = unfit[p.Client]
			for _, s := range m.SendsOf(p) {
				x.addSend(m, p, s)
			}
		}
	}
	k.indexed = x
	return x
}

func (x *kinIndex) addProducer(p *model.Producer) {
	x.byCode[p.At] = append(x.byCode[p.At], p)
	if p.Config.IsValid() {
		x.byConfig[p.Config] = append(x.byConfig[p.Config], p)
	}
	for _, o := range p.Options {
		at := setting{o.Name, spotOf(o.Sound.Set)}
		x.bySetting[at] = append(x.bySetting[at], p)
	}
}

func (x *kinIndex) addSend(m member, p *model.Producer, s *model.Send) {
	t := topicOf(m.Program, s)
	x.about[s] = sendFacts{p, t, m.HashOf(s)}
	x.sends[p], x.byMessage[s.Message] = append(x.sends[p], s), append(x.byMessage[s.Message], s)
	x.files[s.Message.File] = true
	if use := s.Partition.Use; s.Partition.Binding && (use == model.PartitionZero || use == model.PartitionUnset) {
		if x.onZero[t.name] == nil {
			x.onZero[t.name] = map[source.Position]bool{}
		}
		x.onZero[t.name][s.Message] = true
	}
	if p == nil || s.Key.IsAbsent() || !mayBePlaced(s) {
		return
	}
	if x.placing[t] == nil {
		x.placing[t] = map[model.Scheme]map[*model.Producer]bool{}
	}
	for _, choice := range p.Partitioner {
		if scheme := choice.Value.Scheme; !choice.OptIn {
			if x.placing[t][scheme] == nil {
				x.placing[t][scheme] = map[*model.Producer]bool{}
			}
			x.placing[t][scheme][p] = true
		}
	}
}

// SameCode returns the producers that are made by the same code as this one.
func (r Repair) SameCode() []*model.Producer { return r.Kin.index().byCode[r.Producer.At] }

// SameConfig returns the producers whose configuration is made by the same code as this one's.
func (r Repair) SameConfig() []*model.Producer { return r.Kin.index().byConfig[r.Producer.Config] }

// Affected returns the producers that change with this one's value of an option.
func (r Repair) Affected(option string) []*model.Producer {
	if choices := r.Producer.Option(option); len(choices) > 0 && choices[0].Explicit() {
		return r.setAt(option, choices[0].Set)
	}
	return r.SameCode()
}

// setAt returns the producers that get an option from the code at a position.
func (r Repair) setAt(option string, at source.Position) []*model.Producer {
	return r.Kin.index().bySetting[setting{option, spotOf(at)}]
}
