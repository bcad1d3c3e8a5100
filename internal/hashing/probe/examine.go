// Package probe finds out what a partitioner does, by evaluating it on chosen
// keys and comparing the results with the reference partitioners.
package probe

import (
	"fmt"
	"slices"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

// probeTopic is the topic of probe messages, unless the code asks for another by name.
const probeTopic = "events"

// examiner holds what the sessions with one partitioner have in common.
type examiner struct {
	world   *eval.World
	dialect *Dialect
	recipe  *ir.Node

	function   *ir.Func          // the user's, that the client calls
	topics     []string          // probeTopic, then those that the code names
	compared   []eval.Comparison // with the key
	fieldsUsed map[string]bool   // of the message
	exhausted  *eval.Failure
}

// Examine says what the partitioner does that the recipe makes. The recipe is
// a closed expression for the value that the user installed, in which a node
// that appears twice is one object. Known is false if that value is unknown.
func Examine(prog *ir.Program, dialect *Dialect, recipe *ir.Node) (p model.Partitioner, known bool) {
	aliases := map[string]string{}
	if dialect.FormerPackage != "" {
		aliases[dialect.FormerPackage] = dialect.Package
	}
	e := &examiner{
		world:   eval.NewWorld(prog, dialect.native, aliases),
		dialect: dialect, recipe: recipe, topics: []string{probeTopic}, fieldsUsed: map[string]bool{},
	}
	defer func() {
		if r := recover(); r != nil {
			p, known = e.unverified(fmt.Sprint(InternalError, r)), true
		}
	}()
	first := e.open(variant{topic: probeTopic}, typicalCount, surveySeed)
	o := first.send(ordinaryKeys()[0])
	if first.installed.Type == nil && first.installed.IsNil() {
		return model.Partitioner{}, false
	}
	if len(first.machine.Entered) == 0 {
		if c := o.choice(); c != nil && c.scheme != "" {
			return model.Partitioner{Scheme: c.scheme, Name: string(c.by), HashesEmptyKey: c.scheme.Hashes() && first.hashesEmptyKey()}, true
		}
		if o.status == crashed || o.status == undecided && o.trace.Hash == "" && hasUnknown(recipe) {
			return model.Partitioner{}, false
		}
	}
	return e.examineTopics(), true
}

// InternalError starts Custom.Unverified if the evaluator itself failed.
const InternalError = "meets an internal error in kafkalint: "

func hasUnknown(recipe *ir.Node) (found bool) {
	ir.Walk(recipe, func(n *ir.Node) bool {
		found = found || n.Op == ir.Unknown
		return !found
	})
	return found
}

// examineTopics gives a verdict that holds for each topic that the code tells apart and routes by key.
func (e *examiner) examineTopics() model.Partitioner {
	p := e.examineTopic(probeTopic)
	for i := 1; i < len(e.topics) && !isUnverified(p); i++ {
		switch other := e.examineTopic(e.topics[i]); {
		case isUnverified(other):
			return other
		case readsKey(p) && readsKey(other) && p.Scheme != other.Scheme,
			readsKey(p) != readsKey(other) && (p.Scheme.Spreads() || other.Scheme.Spreads()):
			return e.unverified("treats keys differently from one topic to another")
		case readsKey(other) && !readsKey(p):
			p = other
		case !readsKey(p) && p.Scheme != other.Scheme:
			p = e.custom(model.Other)
		}
	}
	return p
}

func isUnverified(p model.Partitioner) bool { return p.Custom != nil && p.Custom.Unverified != "" }

func readsKey(p model.Partitioner) bool {
	return p.Scheme.Hashes() || p.Custom != nil && p.Custom.ReadsKey
}

// examineTopic looks for a kind of message that is routed by its key. A partitioner
// may expect one form of key, or pass over the key unless Partition is -1.
func (e *examiner) examineTopic(topic string) model.Partitioner {
	var surveys []*survey
	for _, partition := range []int64{0, -1} {
		for keyForm := range max(1, len(e.dialect.KeyForms)) {
			s := e.survey(variant{topic, partition, keyForm})
			if s.readsKey {
				return e.examineKeyed(s)
			}
			surveys = append(surveys, s)
		}
		if !e.fieldsUsed["Partition"] {
			break
		}
	}
	for _, s := range surveys {
		if o, ok := find(s.outcomes, isUndecided); ok {
			return e.undecided(o)
		}
	}
	for _, s := range surveys {
		if !slices.ContainsFunc(s.outcomes, isRejected) {
			return e.examineKeyless(s)
		}
	}
	o, _ := find(surveys[0].outcomes, isRejected)
	if o.failure != nil {
		return e.unverified(o.failure.Reason + " " + o.example())
	}
	return e.unverified("returns an error " + o.example())
}

// examineKeyless judges a partitioner that takes no notice of keys.
func (e *examiner) examineKeyless(s *survey) model.Partitioner {
	c := delegate(s.outcomes)
	switch {
	case s.steady && e.fieldsUsed["Partition"] && e.isManual(s.session.variant):
		if c != nil && c.scheme == model.Manual {
			return model.Partitioner{Scheme: c.scheme, Name: string(c.by)}
		}
		return e.custom(model.Manual)
	case s.steady || e.usesOptionalFields():
		// What it does with a bare message may be only its fallback.
		return e.custom(model.Other)
	case c != nil && c.scheme.Spreads():
		return model.Partitioner{Scheme: c.scheme, Name: string(c.by)}
	case !slices.ContainsFunc(s.outcomes, func(o outcome) bool { return o.trace.Draws > 0 }):
		return e.custom(model.RoundRobin)
	}
	return e.custom(model.Random)
}

// usesOptionalFields reports whether the code looks at headers, metadata or the like.
func (e *examiner) usesOptionalFields() bool {
	for name := range e.fieldsUsed {
		if name != "Key" && name != "Value" && name != "Topic" {
			return true
		}
	}
	return false
}

func (e *examiner) isManual(v variant) bool {
	for _, v.partition = range []int64{0, 5, 7} {
		if o := e.open(v, typicalCount, surveySeed).send(ordinaryKeys()[0]); !isPlaced(o) || int64(o.partition) != v.partition {
			return false
		}
	}
	return true
}

// delegate returns a choice of the built-in partitioner that decided all the outcomes, or nil.
func delegate(outcomes []outcome) (first *choice) {
	for _, o := range outcomes {
		if !isPlaced(o) {
			continue
		}
		c := o.choice()
		if c == nil || first != nil && (c.by != first.by || c.scheme != first.scheme) {
			return nil
		}
		first = c
	}
	return first
}

func (s *session) hashesEmptyKey() bool {
	outcomes := s.sendAll(make([]string, repeats))
	return !slices.ContainsFunc(outcomes, func(o outcome) bool { return !isPlaced(o) }) && !varies(outcomes)
}

// custom returns the verdict on user code, as yet without claims about keys.
func (e *examiner) custom(scheme model.Scheme) model.Partitioner {
	p := model.Partitioner{Scheme: scheme, Name: "custom partitioner", Custom: &model.Custom{ReadsPartition: e.fieldsUsed["Partition"]}}
	if fn := e.function; fn != nil {
		if p.Name = fn.Name; fn.Literal {
			p.Name = "func literal in " + fn.Name
		}
		if fn.At.Class != source.Dependency {
			p.Custom.At = fn.At
		}
	}
	return p
}

func (e *examiner) unverified(why string) model.Partitioner {
	p := e.custom(model.Other)
	p.Custom.Unverified = why
	return p
}

// undecided claims only that a result which comes from one hash of the key is not another hash's.
func (e *examiner) undecided(o outcome) model.Partitioner {
	p := e.unverified(o.failure.Reason)
	if o.failure.Marks&eval.FromHash == 0 || o.trace.Hash == "" {
		return p
	}
	p.Custom.ReadsKey = true
	for _, ref := range references() {
		if ref.hashName != o.trace.Hash {
			p.Custom.Mismatches = append(p.Custom.Mismatches, model.Mismatch{Reference: ref.scheme, Cause: o.trace.Hash})
		}
	}
	return p
}
