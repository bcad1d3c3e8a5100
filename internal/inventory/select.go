package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/policy"
)

// Select keeps only what is about the topics that a checked glob matches, by name or else by carrier.
func (inv *Inventory) Select(glob string) error {
	other := func(name, carrier string) bool {
		carrier, _, _ = strings.Cut(carrier, carrierAt)
		return !policy.MatchesTopic(glob, name) && (carrier == "" || !policy.MatchesTopic(glob, carrier))
	}
	inv.Topics = slices.DeleteFunc(inv.Topics, func(t Topic) bool { return other(t.Name, t.Carrier) })
	if len(inv.Topics) == 0 {
		return fmt.Errorf("no topic matches %q", glob)
	}
	inv.Conflicts = slices.DeleteFunc(inv.Conflicts, func(c Conflict) bool { return other(c.Topic, c.Sends[0].Carrier) })

	places := map[Place]bool{}
	for i, p := range inv.Producers {
		inv.Producers[i].Sends = slices.DeleteFunc(p.Sends, func(s Send) bool { return other(s.Topic, s.Carrier) })
	}
	inv.Producers = slices.DeleteFunc(inv.Producers, func(p Producer) bool { return len(p.Sends) == 0 })
	for _, p := range inv.Producers {
		places[p.Place] = true
	}
	for _, t := range inv.Topics {
		for _, s := range t.Sends {
			places[s.Place] = true
		}
	}
	inv.Unresolved = slices.DeleteFunc(inv.Unresolved, func(u Unresolved) bool { return !places[u.Place] })
	inv.Findings, inv.selected = nil, true
	return nil
}
