package inventory

import (
	"maps"
	"slices"

	"github.com/kafkalint/kafkalint/internal/model"
)

// conflicts compares the services that write each topic. Only what is certain
// takes part: a whole name, a known key and placement, an unrivalled reading.
func conflicts(topics []Topic) []Conflict {
	views := map[string][]Topic{}
	for _, t := range topics {
		if t.Name != "" && !t.Partial {
			views[t.Name] = append(views[t.Name], t)
		}
	}
	found := []Conflict{}
	for _, name := range slices.Sorted(maps.Keys(views)) {
		if slices.ContainsFunc(views[name], func(t Topic) bool { return t.SinglePartition }) {
			continue
		}
		if sends := disagreeing(views[name], placementStance); sends != nil {
			found = append(found, Conflict{name, "hash",
				"services place one key on different partitions, so its messages can be read out of order; agree on one hash", sends})
		}
		if sends := disagreeing(views[name], keyStance); sends != nil {
			found = append(found, Conflict{name, "key",
				"one service keys its messages and another does not, so theirs can be read out of order; key them alike, or declare the topic unordered", sends})
		}
	}
	return found
}

// A stance is what a send does about one question; it is "" if the send takes no part.
type stance func(Topic, Send) string

func placementStance(t Topic, s Send) string {
	switch keyed := hasRealKey(s) || s.Key == model.KeyConstant || s.Key == model.KeyTopicName; {
	case keyed && (s.Placement.Hashes() || s.Placement == model.Other):
		return string(s.Placement)
	case keyed && s.Placement.Spreads() && !t.Unordered:
		return "spread"
	}
	return ""
}

func keyStance(t Topic, s Send) string {
	switch {
	case t.Unordered || s.Placement == model.Manual:
		return ""
	case hasRealKey(s):
		return "keyed"
	case s.Key == model.KeyMissing || s.Key == model.KeyFresh:
		return "keyless"
	}
	return ""
}

func hasRealKey(s Send) bool { return model.Key{Kind: s.Key}.IsReal() }

// disagreeing returns the sends that take a stance, if two of different services take different ones.
func disagreeing(views []Topic, of stance) []Send {
	var sends []Send
	services, stances := map[string]bool{}, map[string]bool{}
	for _, t := range views {
		for _, s := range t.Sends {
			if taken := of(t, s); taken != "" && !s.Guessed {
				sends = append(sends, s)
				services[t.Service], stances[taken] = true, true
			}
		}
	}
	// With two services and two stances, some pair of sends differs in both.
	if len(services) < 2 || len(stances) < 2 {
		return nil
	}
	return sortedSends(sends)
}
