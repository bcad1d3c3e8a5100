package describe

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Repeating returns the innermost scope that is more than a retry.
func (s *Scope) Repeating() *Scope {
	for s != nil && s.Retry {
		s = s.Parent
	}
	return s
}

// Recurs reports whether code in s, which may be nil, can run many times other than to try again after a failure.
func (s *Scope) Recurs() bool { return s.Repeating() != nil }

// is reports whether two scopes are the same loop or handler, perhaps in different passes.
func (s *Scope) is(other *Scope) bool {
	return s == other || s != nil && other != nil && s.At.Node == other.At.Node
}

// home returns the innermost loop or handler that makes p, or nil.
func (p *Producer) home() *Scope {
	home := p.Scope.Repeating()
	for home != nil && home.Callback {
		home = home.Parent.Repeating()
	}
	return home
}

// usedOnce reports whether p is sent with where it is made, and does not outlive what began at the given time.
func (p *Producer) usedOnce(since int) bool {
	// Code that has only found it by its type cannot really get at a producer that is not kept.
	sends := slices.DeleteFunc(slices.Clone(p.Sends), func(s *Send) bool { return s.Task.Root() != p.Task.Root() })
	elsewhere := func(s *Send) bool {
		scope := s.Scope.Repeating()
		for scope != nil && !scope.is(p.Scope.Repeating()) && !scope.Loop && scope.Handler == "" { // a batch, or a fixed list of things to do
			scope = scope.Parent.Repeating()
		}
		return !scope.is(p.Scope.Repeating())
	}
	return len(sends) > 0 && !slices.ContainsFunc(sends, elsewhere) && !p.Connectionless &&
		(p.KeptSince >= since || p.ClosedAtHome) && (p.Object == nil || p.Object.Born >= since)
}

// DependsOnCallers reports whether p would be made anew for each message if its task were run in a loop.
func (p *Producer) DependsOnCallers() bool { return p.home() == nil && p.usedOnce(p.Task.Root().Born) }

// perMessage returns the loop or handler that makes p anew for each message, or nil.
func (p *Producer) perMessage() *model.Repeat {
	home := p.home()
	if home == nil || !p.usedOnce(home.Born) ||
		slices.ContainsFunc(p.Sends, func(s *Send) bool { return home.visits(s.Destination) || home.Forwards && s.Made == s.At }) {
		return nil
	}
	return &model.Repeat{At: home.At.Entry().Position(), Handler: home.Handler}
}

// visits reports whether s is a loop over topics, of which this is one.
func (s *Scope) visits(topic value.Alt) bool {
	return calc.IsFresh(topic.Atom) || slices.ContainsFunc(topic.Sources(), func(from value.Alt) bool {
		return s.Item.Any(func(item *value.Atom) bool {
			return item.Kind == from.Kind && item.Origin == from.Origin && item.Opaque == from.Opaque && item.Text == from.Text
		})
	})
}
