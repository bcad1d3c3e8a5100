package inventory

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/model"
)

// dispute is a kind of conflict.
type dispute struct {
	kind, brief, message string
	// sends returns those that are involved, among the entries of one topic, or nil.
	sends func([]Topic) []Send
}

const declaredHash = "declared-hash"

// Only what is certain takes part: a known key and placement, an unrivalled reading.
var disputes = []dispute{
	{"hash", "hashes differ", "services place one key on different partitions, so its messages can be read out of order; agree on one hash",
		func(views []Topic) []Send { return disagreeing(views, placementStance) }},
	{"key", "keyed and keyless", "one program keys its messages and another does not, so theirs can be read out of order; key them alike, or declare the topic unordered",
		func(views []Topic) []Send { return disagreeing(views, keyStance) }},
	{declaredHash, "not the declared hash", "keys are not placed by the declared hash, so the topic's other writers put them on other partitions; use that hash once the topic is drained or replaced",
		func(views []Topic) []Send { return certainSends(views, breaksHash) }},
	{"declared-order", "order not kept", "the configuration makes the topic order-sensitive, but its messages have no key, or one that is ignored; give them a key and hash it",
		func(views []Topic) []Send { return certainSends(views, breaksOrder) }},
}

// conflicts compares the programs that write each topic. It returns nil if they all agree.
func conflicts(topics []Topic) (found []Conflict) {
	for _, views := range bySubject(topics) {
		if slices.ContainsFunc(views, func(t Topic) bool { return t.SinglePartition }) {
			continue
		}
		for _, d := range disputes {
			if sends := d.sends(views); len(sends) > 0 {
				found = append(found, Conflict{views[0].Name, d.kind, d.message, sortedSends(sends)})
			}
		}
	}
	return found
}

func breaksHash(t Topic, s Send) bool {
	hashed := s.Placement.Hashes() || s.Placement == model.Other
	return t.mustHash != "" && !isKeyless(s.Key) && (hashed && s.Placement != t.mustHash || placementStance(t, s) == spread)
}

func breaksOrder(t Topic, s Send) bool {
	return t.mustOrder && (keyStance(t, s) == keyless || s.Placement.Spreads())
}

// A stance is what a send does about one question; it is "" if the send takes no part.
type stance func(Topic, Send) string

const spread, keyless = "spread", "keyless"

func placementStance(t Topic, s Send) string {
	switch keyed := hasRealKey(s) || s.Key == model.KeyConstant || s.Key == model.KeyTopicName; {
	case keyed && (s.Placement.Hashes() || s.Placement == model.Other):
		return string(s.Placement)
	case keyed && s.Placement.Spreads() && !t.Unordered:
		return spread
	}
	return ""
}

func keyStance(t Topic, s Send) string {
	switch {
	case t.Unordered || s.Placement == model.Manual:
		return ""
	case hasRealKey(s):
		return "keyed"
	case isKeyless(s.Key):
		return keyless
	}
	return ""
}

func hasRealKey(s Send) bool { return model.Key{Kind: s.Key}.IsReal() }

func isKeyless(key model.KeyKind) bool { return key == model.KeyMissing || key == model.KeyFresh }

// disagreeing returns the sends that take a stance, if two of different programs take different ones.
func disagreeing(views []Topic, of stance) []Send {
	// A service's rules have compared its own sends, unless they took them for different topics.
	services, stances, commands := map[[2]string]bool{}, map[string]bool{}, false
	sends := certainSends(views, func(t Topic, s Send) bool {
		taken := of(t, s)
		if taken != "" {
			services[[2]string{t.Service, t.alias}], stances[taken], commands = true, true, commands || s.KeyedElsewhere
		}
		return taken != ""
	})
	// With two services and two stances, some pair of sends differs in both.
	if len(services) < 2 && !commands || len(stances) < 2 {
		return nil
	}
	return sends
}

// certainSends returns the sends that rest on no guess and pass a test.
func certainSends(views []Topic, test func(Topic, Send) bool) (sends []Send) {
	for _, t := range views {
		for _, s := range t.Sends {
			if !s.Guessed && test(t, s) {
				sends = append(sends, s)
			}
		}
	}
	return sends
}
