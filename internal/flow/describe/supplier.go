package describe

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// supplier returns the call of a wrapper that supplies a topic or a key of s, or nowhere if the message's maker has it itself.
func (s *Send) supplier(a value.Alt) value.Origin {
	sources := a.Sources()
	for _, from := range sources { // an event may give it by a method
		if f := from.Origin.Frame; f != nil && s.Made.Frame.Calls(f) {
			sources = append(sources, f.Recv.Where(func(self value.Alt) bool { return self.Kind == value.Struct || self.Kind == value.Pointer }).Map(asWritten)...)
		}
	}
	call := s.handedDown(sources, s.Made.Frame)
	for loop := s.Scope; loop != nil; loop = loop.Parent {
		for _, sent := range loop.Feeds { // the wrapper may have queued it for a worker
			if queued := s.handedDown(sources, sent.Frame); queued.Node != nil && (call.Node == nil || call.Frame == loop.At.Frame) && sent.Frame != s.Made.Frame {
				return queued.Entry()
			}
		}
	}
	if call.Node == nil && s.isStoredEvent(a) {
		return s.Key[0].Origin
	}
	if call.Node != nil && call.Entry() == s.At.Entry() {
		return s.entry()
	}
	return call.Entry()
}

// withoutOptions returns the outermost of the calls that, one after another, leave the variadic options
// of the message's maker empty. That is the Publish(topic, body) where WithKey(id) could have been passed.
func (s *Send) withoutOptions() (call value.Origin) {
	for f := s.Made.Frame; f != nil && f.Call.Node != nil && f.Func.Variadic; f = f.Call.Frame {
		option := f.Func.Type.Params[len(f.Func.Type.Params)-1].Elem
		if option == nil || option.Kind != reflect.Func && option.Kind != reflect.Interface || !client.Empty(f.Args[len(f.Args)-1]) {
			break
		}
		call = f.Call
	}
	return call.Entry()
}

// asWritten returns an event as a source that matches every copy of it.
func asWritten(event value.Alt) *value.Atom {
	return &value.Atom{Kind: value.Const, Implicit: true, Origin: event.Origin}
}

// isStoredEvent reports whether a, the topic or the key, comes from a literal such as Event{Topic: "orders"}, which
// leaves out the key and waits in a list until a loop sends it. No call hands it down, so the literal is the supplier.
func (s *Send) isStoredEvent(a value.Alt) bool {
	literal := s.Key[0].Origin
	if len(s.Key) > 1 || !s.Key[0].Implicit || literal.Node == nil || literal == s.Made || literal.Node.Op != ir.Composite || !literal.Position().Editable() {
		return false
	}
	topic := s.Destination.Origin
	return (a.Atom == s.Key[0].Atom || a.Atom == s.Destination.Atom) && s.Scope != nil && topic.Frame == literal.Frame &&
		slices.ContainsFunc(literal.Node.Elements(), func(e *ir.Node) bool { return e.Value() == topic.Node })
}

// handedDown returns the outermost of the calls that, one after another, pass one of the sources down to a frame.
func (s *Send) handedDown(sources value.Value, to *value.Frame) (call value.Origin) {
	for f := to; f != nil && f.Call.Node != nil; f = f.Call.Frame {
		switch {
		case s.isVisit(f.Call): // the client passes the arguments
		case slices.ContainsFunc(f.Args, func(arg value.Value) bool { return s.carries(arg, sources, f) }),
			sources[0].Kind == value.Nil && s.carries(f.Recv, sources, f): // a builder that was given no key
			call = f.Call
		case f.Func.Literal || f.Func.At.Class == source.Dependency || s.carries(f.Recv, sources, f):
		default:
			return call
		}
	}
	return call
}

// isVisit reports whether a call on the way to s has a client run a function for each message, as EachRecord does.
func (s *Send) isVisit(call value.Origin) bool {
	for loop := s.Scope; loop != nil; loop = loop.Parent {
		if loop.Visits && loop.At == call {
			return true
		}
	}
	return false
}

// isPassedAsKey reports whether a call hands a key with few values to the wrapper as a key: as plain text, and apart from the topic.
func (k keyClassifier) isPassedAsKey(s *Send, key value.Alt, call value.Origin) bool {
	entry := func(a value.Alt) (first *ir.Node) {
		for hop := a.Via; hop != nil; hop = hop.Prev {
			if f := hop.At.Frame; f.Call == call || call.Frame.Calls(f) && f.Born > key.Origin.Frame.Born {
				first = hop.At.Node
			}
		}
		return first
	}
	if call.Node == nil || key.Origin.Frame == nil {
		return false
	}
	asKey, asTopic := entry(key), entry(s.Destination)
	return asKey != nil && k.Few(asKey.Type) == 0 && (asTopic == nil || asTopic.Sym != asKey.Sym)
}

// carries reports whether an argument of f is one of the sources, or is an event or a list that holds one.
func (s *Send) carries(arg, sources value.Value, f *value.Frame) (found bool) {
	value.Reach(arg, func(a *value.Atom, _ string, depth int) bool {
		if a.Kind == value.Struct && !s.isEvent(a, f) {
			return false
		}
		found = found || slices.ContainsFunc(sources, func(from value.Alt) bool {
			if from.Kind == value.Unknown || a.Kind == value.Unknown {
				return from.Opaque == a.Opaque
			}
			// A field that a literal leaves out is written where the literal is.
			return from.Origin == a.Origin && from.Origin.Node != nil && (a.Kind != value.Struct || from.Implicit) && a.Kind != value.List
		})
		// Functions in a list are options, which hold their arguments.
		return !found && depth < 2 && (a.Kind != value.Func || arg[0].Kind == value.List) && a.Kind != value.Map
	})
	return found
}

// isEvent reports whether a struct that is passed to f was written for the one message. It is
// a service or its configuration if f goes on to make the producer, or to send again and again.
func (s *Send) isEvent(a *value.Atom, f *value.Frame) bool {
	loop := s.Scope.Repeating()
	for loop != nil && (loop.Batch || loop.Item.Any(func(item *value.Atom) bool { return item.Origin == a.Origin })) {
		loop = loop.Parent.Repeating()
	}
	within := func(at value.Origin) bool { return at.Frame == f || f.Calls(at.Frame) }
	return a.Origin.Frame.Calls(f) && (s.Producer == nil || !within(s.Producer.Origin)) && (loop == nil || !within(loop.At))
}
