package describe

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file finds the calls in the user's code that stand for what a library does on their behalf.

// constructor returns the user's call that makes a library's object, if o is reached through a method of that
// object which gives nothing back but an error: one that connects, runs or sends. Otherwise it returns nowhere.
func constructor(o value.Origin) value.Origin {
	frames := libraryFrames(o)
	if len(frames) == 0 || slices.ContainsFunc(frames[len(frames)-1].Func.Type.Results, func(t *ir.Type) bool { return !t.IsError() }) {
		return value.Origin{}
	}
	for _, f := range slices.Backward(frames) {
		for _, self := range f.Recv {
			made := self.Origin
			if self.Kind == value.Pointer && len(self.Cell.Value()) > 0 {
				made = self.Cell.Value()[0].Origin
			}
			if made = made.Entry(); self.Kind != value.Unknown && made.Position().Editable() {
				return made
			}
		}
	}
	return value.Origin{}
}

// IsMadeIn reports whether a library's function is among those that make p.
func (p *Producer) IsMadeIn(fn ir.Ref) bool {
	return slices.ContainsFunc(libraryFrames(p.Origin), func(f *value.Frame) bool { return callgraph.NameOf(f.Func) == fn })
}

// entry returns the user's call that brings about s. Where a library sends from a loop of its own, that
// is not the call which starts the loop, but the one that queues the message or else hands over the topic.
func (s *Send) entry() value.Origin {
	entry := s.At.Entry()
	for loop := s.Scope; loop != nil; loop = loop.Parent {
		if !loop.FromChannel || loop.At.Entry() != entry || loop.At == entry {
			continue
		}
		for _, sent := range loop.Feeds {
			if sent.Entry() != entry {
				return sent.Entry()
			}
		}
		for hop := s.Destination.Via; hop != nil; hop = hop.Prev { // the last is the earliest
			if at := hop.At.Entry(); at != hop.At {
				entry = at
			}
		}
		break
	}
	return entry
}

// droppedPromise returns the call by which the user has a framework send s, if they drop the promise that it returns.
func (s *Send) droppedPromise() (at source.Position, await string) {
	frames := libraryFrames(s.At)
	if len(frames) == 0 {
		return at, ""
	}
	called := frames[len(frames)-1]
	f, call := framework.Of(called.Func.Pkg), called.Call
	if f == nil || call.Node == nil || !slices.Contains(f.Promises, called.Func.Name) {
		return at, ""
	}
	drops := func(n *ir.Node) bool {
		switch n.Op {
		case ir.Block:
			return slices.Contains(n.Statements(), call.Node)
		case ir.Go, ir.Defer:
			return n.Postponed() == call.Node
		}
		return false
	}
	dropped := false
	ir.Walk(call.Frame.Func.Body, func(n *ir.Node) bool {
		if n.Op == ir.Assign || n.Op == ir.Define {
			dropped = dropped || slices.Contains(n.Values(), call.Node) && n.Assigned()[0] == nil
			return false
		}
		dropped = dropped || drops(n)
		return n.Op >= ir.Block
	})
	if !dropped {
		return at, ""
	}
	return call.Position(), f.Await
}
