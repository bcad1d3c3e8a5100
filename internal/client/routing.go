package client

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/model"
)

// Hasher is a built-in partitioner that hashes keys.
type Hasher struct {
	Scheme model.Scheme
	Name   string // of the library's member, or the property's value
	Since  string // the first version that has it
	Advice string // how to install it
}

// Hashers are those of one client, the best first.
type Hashers []Hasher

// For returns the best that a version has with the scheme, or with any if that is empty.
func (hashers Hashers) For(scheme model.Scheme, version string) (Hasher, bool) {
	i := slices.IndexFunc(hashers, func(h Hasher) bool { return (scheme == "" || h.Scheme == scheme) && Since(version, h.Since) })
	if i < 0 {
		return Hasher{}, false
	}
	return hashers[i], true
}

// Hasher returns the partitioner to put in the place of one that ignores keys. It returns
// false unless one suits every message that would then be hashed, in every program.
func (r Repair) Hasher(file *edit.File, option string, hashers Hashers) (Hasher, bool) {
	var sends []*model.Send
	x := r.Kin.index()
	for _, p := range r.Affected(option) {
		if x.mayTakeUnfitKey[p] {
			return Hasher{}, false
		}
		sends = append(sends, x.sends[p]...)
	}
	sends = slices.DeleteFunc(sends, func(s *model.Send) bool { return !mayBePlaced(s) })
	scheme, ok := r.Kin.HashFor(sends...)
	// If every key is made up on the spot, no later message has it, and the order is lost with or without a hash.
	recurs := slices.ContainsFunc(sends, func(s *model.Send) bool { return !s.Key.Generated })
	if !ok || !recurs || slices.ContainsFunc(sends, hasUnfitKey) || r.SendsVary(file, sends) || r.hasUnseenProducer(file, sends) {
		return Hasher{}, false
	}
	return hashers.For(scheme, r.Producer.Version)
}

// SuitsPartitioner reports whether the message, which now goes to partition 0, would be placed well by the partitioner in every program.
// It must be the only one of its topic there: fixes are applied one by one, and moving some would part the messages of a key.
// UnseenOnZero gives the topics of those in a file that the run has no model of, with "" for one that is not known.
func (r Repair) SuitsPartitioner(file *edit.File, unseenOnZero func(*edit.File) []string) bool {
	x := r.Kin.index()
	sends := x.byMessage[r.Send.Message]
	for _, s := range sends {
		p := x.about[s].producer
		want, ok := r.Kin.HashFor(s)
		if !ok || !want.Hashes() || p == nil || hasUnfitKey(s) || s.Key.Generated || !x.isAloneOnZero(s) ||
			p.Partitioner.Possibly(func(have model.Partitioner) bool { return have.Scheme != want }) {
			return false
		}
	}
	for _, other := range file.Importing(file.Library(), x.files) {
		for _, name := range unseenOnZero(other) {
			if slices.ContainsFunc(sends, func(s *model.Send) bool { return mayBeOneTopic(name, x.about[s].topic.name) }) {
				return false
			}
		}
	}
	return len(sends) > 0 && !r.SendsVary(file, sends) && !r.hasUnseenProducer(file, sends)
}

// isAloneOnZero reports whether no other message goes to partition 0 of what may be the topic of s.
func (x *kinIndex) isAloneOnZero(s *model.Send) bool {
	for name, messages := range x.onZero {
		if mayBeOneTopic(name, x.about[s].topic.name) && (len(messages) > 1 || !messages[s.Message]) {
			return false
		}
	}
	return true
}

// mayBeOneTopic compares two names, which are empty if they are only known at run time.
func mayBeOneTopic(a, b string) bool { return a == b || a == "" || b == "" }

// hasUnseenProducer reports whether a producer that the run has no model of may use a hash of its own for a topic
// of the sends that has none declared. Its program must spell out the topic, or any second command would rule out every fix.
func (r Repair) hasUnseenProducer(file *edit.File, sends []*model.Send) bool {
	x := r.Kin.index()
	return slices.ContainsFunc(sends, func(s *model.Send) bool {
		about := x.about[s]
		return about.hash == "" && about.topic.name != "" &&
			slices.ContainsFunc(r.unseenProducers(file), func(other *edit.File) bool { return other.ProgramSpells(about.topic.name) })
	})
}

// unseenProducers returns the files of a file's module that make a producer, of any client, and that the model has nothing of.
func (r Repair) unseenProducers(file *edit.File) []*edit.File {
	x := r.Kin.index()
	files, ok := x.unseen[file.Name]
	if !ok {
		for _, c := range r.Clients {
			files = append(files, slices.DeleteFunc(file.Importing(c.Library, x.files), func(other *edit.File) bool {
				return !slices.ContainsFunc(c.Producers, other.Makes)
			})...)
		}
		x.unseen[file.Name] = files
	}
	return files
}

// HashFor returns the hash that the topics of the sends need, or "" if any will do.
// It returns false if no one hash is known to agree with their declarations and all their producers.
func (k *Kin) HashFor(sends ...*model.Send) (model.Scheme, bool) {
	x := k.index()
	wanted, own := map[model.Scheme]bool{}, map[topic]map[*model.Producer]bool{}
	for _, s := range sends {
		about := x.about[s]
		if about.hash != "" {
			wanted[about.hash] = true
		}
		if own[about.topic] == nil {
			own[about.topic] = map[*model.Producer]bool{}
		}
		own[about.topic][about.producer] = true
	}
	othersSpread := false
	for t, producers := range own {
		for scheme, users := range x.placing[t] {
			switch {
			case scheme.Hashes():
				wanted[scheme] = true
			case scheme.Spreads():
				othersSpread = othersSpread || !isSubset(users, producers)
			case scheme != model.Manual:
				return "", false
			}
		}
	}
	for scheme := range wanted {
		return scheme, len(wanted) == 1
	}
	if othersSpread { // they will be put right too, and must come to the same hash
		return model.Murmur2, true
	}
	return "", true
}

func isSubset(some, all map[*model.Producer]bool) bool {
	for p := range some {
		if !all[p] {
			return false
		}
	}
	return true
}

// mayBePlaced reports whether the partitioner places s, or will once its missing partition is put right.
func mayBePlaced(s *model.Send) bool {
	return !s.Partition.Binding || s.Partition.Use == model.PartitionUnset
}

// hasUnfitKey reports whether hashing the key of s may keep nothing together, or too much.
func hasUnfitKey(s *model.Send) bool {
	return s.Key.Kind != model.KeyReal || s.Key.OptIn || s.Key.Untraced
}
