package client

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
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
func (r Repair) Hasher(option string, hashers Hashers) (Hasher, bool) {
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
	if !ok || !recurs || slices.ContainsFunc(sends, hasUnfitKey) || r.SendsVary(sends) || r.hasUnseenProducer(sends) {
		return Hasher{}, false
	}
	return hashers.For(scheme, r.Producer.Version)
}

// SuitsPartitioner reports whether the message, which now bypasses the partitioner, would be placed well by it in every program,
// without parting it from others of its topic.
func (r Repair) SuitsPartitioner() bool {
	x := r.Kin.index()
	sends := x.byMessage[r.Send.Message]
	return len(sends) > 0 && !r.SendsVary(sends) && !r.hasUnseenProducer(sends) && !slices.ContainsFunc(sends, func(s *model.Send) bool {
		p := x.about[s].producer
		want, ok := r.Kin.HashFor(s)
		return !ok || x.pinned[x.about[s].topic] || p == nil || !want.Hashes() ||
			p.Partitioner.Possibly(func(have model.Partitioner) bool { return have.Scheme != want })
	})
}

// Companions returns the messages that share partition 0 of a topic with this one.
func (r Repair) Companions() (messages []source.Position) {
	x, seen := r.Kin.index(), map[topic]bool{}
	for _, s := range x.byMessage[r.Send.Message] {
		if t := x.about[s].topic; !seen[t] {
			seen[t], messages = true, append(messages, x.unset[t]...)
		}
	}
	return messages
}

// hasUnseenProducer reports whether code of the module that was not analysed may write,
// with a hash of its own, to a topic of the sends for which none is declared.
func (r Repair) hasUnseenProducer(sends []*model.Send) bool {
	x := r.Kin.index()
	return slices.ContainsFunc(sends, func(s *model.Send) bool {
		if x.about[s].hash != "" || s.Topic.Name == "" || s.Topic.Partial {
			return false
		}
		return slices.ContainsFunc(r.Files.ProducersNear(r.At, s.Topic.Name), func(file string) bool { return !x.files[file] })
	})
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
func hasUnfitKey(s *model.Send) bool { return s.Key.Kind != model.KeyReal || s.Key.OptIn }
