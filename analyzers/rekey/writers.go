package rekey

import (
	"cmp"
	"fmt"

	"github.com/kafkalint/kafkalint/internal/match"
	"github.com/kafkalint/kafkalint/internal/model"
)

// writer is a send that has a real key, with its producer.
type writer struct {
	*model.Send
	producer *model.Producer
}

func writersOf(program *model.Program) (writers []writer) {
	for _, s := range program.Sends {
		if p := program.ProducerOf(s); p != nil && s.Key.IsReal() && !s.Key.OptIn && !program.Tests {
			writers = append(writers, writer{s, p})
		}
	}
	return writers
}

// topic is equal for writers that may have one topic. Unless it is named, they must also be the same code.
func (w writer) topic() string {
	if w.Topic.Named() {
		return w.Topic.Name
	}
	return fmt.Sprintf("%q %q", w.Topic.Name, w.Topic.Carriers)
}

// conduct is equal for writers that agree in all that the rule compares.
func (w writer) conduct() string {
	p, _ := partitionerOf(w.producer)
	acks, _ := settled(w.producer.Acks)
	idempotent, _ := settled(w.producer.Idempotent)
	return fmt.Sprint(p.Value.Scheme, examples(p.Value), acks.Value, idempotent.Value, w.KeyFields)
}

// clue is something that a writer has in common with its earlier self.
type clue struct{ topic, place, conduct string }

// clues lists those of a writer, best first. The clues with its conduct come first, so that a writer
// which has only moved is paired with its earlier self, and not with whatever had its new line.
func (v Version) clues(w writer) []clue {
	at := func(line, conduct string) clue {
		if line == "" {
			return clue{}
		}
		return clue{w.topic(), line, conduct}
	}
	send := v.Line(cmp.Or(w.Topic.Supplier, w.Key.Supplier, w.Message))
	producer := v.Line(w.producer.Place())
	both, anywhere := "", ""
	if send != "" && producer != "" {
		both = send + " " + producer
	}
	if w.Topic.Named() {
		anywhere = "anywhere"
	}
	return []clue{
		at(both, w.conduct()), at(send, w.conduct()), at("anywhere", w.conduct()),
		at(both, ""), at(send, ""), at(producer, ""), at(anywhere, ""),
	}
}

// writers groups those of all the programs, since each program that imports a package has its own copy of the sends.
func (v Version) writers() (copies [][]writer, clues [][]clue) {
	index := map[string]int{}
	for _, program := range v.Programs {
		for _, w := range writersOf(program) {
			id := fmt.Sprint(w.topic(), w.Message, w.Topic.Supplier, w.Key.Supplier, w.producer.Place(), w.conduct())
			i, ok := index[id]
			if !ok {
				i, index[id] = len(copies), len(copies)
				copies, clues = append(copies, nil), append(clues, v.clues(w))
			}
			copies[i] = append(copies[i], w)
		}
	}
	return copies, clues
}

// predecessors gives, for each send of now that the change did not add, what it was before.
func predecessors(before, now Version) map[*model.Send]writer {
	old, oldClues := before.writers()
	current, clues := now.writers()
	usual := map[clue]bool{}
	for _, copies := range old {
		usual[clue{topic: copies[0].topic(), conduct: copies[0].conduct()}] = true
	}
	earlier := map[*model.Send]writer{}
	for i, j := range match.Pairs(clues, oldClues) {
		if j < 0 {
			continue
		}
		// A send that is added where another is deleted need not replace it, if it only does what a third did already.
		w := current[i][0]
		sameSend := now.Line(w.Message) != "" && now.Line(w.Message) == before.Line(old[j][0].Message)
		if !sameSend && usual[clue{topic: w.topic(), conduct: w.conduct()}] {
			continue
		}
		for _, w := range current[i] {
			earlier[w.Send] = old[j][0]
		}
	}
	return earlier
}
