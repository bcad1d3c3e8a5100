package describe

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Topic describes a name, and what can take its place at run time.
func Topic(a value.Alt, overrides value.Value) model.Topic {
	t := model.Topic{Origin: a.Origin.Position()}
	switch a.Kind {
	case value.Const:
		t.Name, t.ID = a.Text, a.Text
	case value.Unknown:
		t.Name, t.ID, t.Partial = a.Opaque.Pattern, a.Opaque.ID, a.Opaque.Pattern != ""
	}
	t.Default = len(overrides) > 0 && t.Name != ""
	t.Carriers, t.Through = history(a)
	t.Holders = holders(a)
	if t.Default && len(overrides) == 1 && overrides[0].Kind == value.Unknown { // of several, it is not known which overrides this one
		t.Holders = append(t.Holders, slices.DeleteFunc(holders(overrides[0]), func(name string) bool { return slices.Contains(t.Holders, name) })...)
	}
	return t
}

// holders returns the names that a whole string has gone by, and not those of its pieces.
func holders(a value.Alt) []string {
	if len(a.Parts) > 1 {
		whole := *a.Atom
		whole.Parts = nil
		a.Atom = &whole
	}
	if slices.ContainsFunc(a.Sources(), func(part value.Alt) bool { return len(part.Parts) > 1 }) {
		return nil
	}
	names, _ := history(a)
	return names
}

// maxHistory bounds the names and places that the model lists for a topic.
const maxHistory = 24

// history returns the names that a string has gone by, and the places where it has them.
func history(a value.Alt) (names []string, places []source.Position) {
	addName := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	addPlace := func(at source.Position) {
		if at.IsValid() && !slices.Contains(places, at) {
			places = append(places, at)
		}
	}
	pieces := len(a.Parts.Where(func(part value.Alt) bool { return part.Kind == value.Unknown })) > 1
	for i, part := range a.Sources() {
		// Of several run-time pieces, one that is not named as a topic may be anything, such as a user or a status.
		telling := func(name string) bool { return i == 0 || !pieces || strings.Contains(strings.ToLower(name), "topic") }
		var hops []*ir.Node
		for hop := part.Via; hop != nil; hop = hop.Prev {
			hops = append(hops, hop.At.Node)
		}
		if len(hops) > maxHistory { // the middle of a long chain of wrappers says least
			hops = slices.Delete(hops, maxHistory/2, len(hops)-maxHistory/2)
		}
		for _, n := range hops {
			if name := qualified(n); telling(name) {
				addName(name)
			}
			addPlace(n.Sym.Decl)
		}
		if part.Kind == value.Unknown && telling(part.Opaque.Name) {
			addName(part.Opaque.Name)
		}
		addPlace(part.Origin.Position())
	}
	return names, places
}

// qualified returns the name of a variable, or that of a field together with the field that holds it: Orders.Destination.
func qualified(n *ir.Node) string {
	name := n.Sym.Name
	if n.Op != ir.Field || !strings.EqualFold(name, "topic") && !strings.EqualFold(name, "name") && !strings.EqualFold(name, "topicName") {
		return name
	}
	owner := n.Operand()
	if owner.Op == ir.Deref {
		owner = owner.Operand()
	}
	if owner.Op == ir.Field {
		return owner.Sym.Name + "." + name
	}
	return name
}
