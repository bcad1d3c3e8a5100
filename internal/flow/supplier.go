package flow

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// supplier returns the call of a wrapper that supplies a topic or a key of s, or nowhere if the message's maker has it itself.
func (s *send) supplier(a value.Alt) value.Origin {
	sources := a.Sources()
	call := handedDown(sources, s.Made.Frame)
	for loop := s.scope; loop != nil; loop = loop.parent {
		for _, sent := range loop.feeds { // the wrapper may have queued it for a worker
			if queued := handedDown(sources, sent.Frame); queued.Node != nil && (call.Node == nil || call.Frame == loop.at.Frame) && sent.Frame != s.Made.Frame {
				return queued.Entry()
			}
		}
	}
	return call.Entry()
}

// handedDown returns the outermost of the calls that, one after another, pass one of the sources down to a frame.
func handedDown(sources value.Value, to *value.Frame) (call value.Origin) {
	for f := to; f != nil && f.Call.Node != nil; f = f.Call.Frame {
		switch {
		case slices.ContainsFunc(f.Args, func(arg value.Value) bool { return carries(arg, sources, f) }),
			sources[0].Kind == value.Nil && carries(f.Recv, sources, f): // a builder that was given no key
			call = f.Call
		case f.Func.Literal || f.Func.At.Class == source.Dependency || carries(f.Recv, sources, f):
		default:
			return call
		}
	}
	return call
}

// takesKey reports whether the function that a call enters, on its way to a frame, has a parameter for the key.
func takesKey(call value.Origin, to *value.Frame) bool {
	for to != nil && to.Call != call {
		to = to.Call.Frame
	}
	return to != nil && slices.ContainsFunc(to.Func.Params, func(param *ir.Node) bool { return strings.Contains(strings.ToLower(param.Sym.Name), "key") })
}

// carries reports whether an argument of f is one of the sources, or is an event or a list that holds one.
func carries(arg, sources value.Value, f *value.Frame) (found bool) {
	value.Reach(arg, func(a *value.Atom, _ string, depth int) bool {
		if a.Kind == value.Struct && !isEvent(a, f) {
			return false
		}
		found = found || slices.ContainsFunc(sources, func(s value.Alt) bool {
			if s.Kind == value.Unknown || a.Kind == value.Unknown {
				return s.Opaque == a.Opaque
			}
			// A field that a literal leaves out is written where the literal is.
			return s.Origin == a.Origin && s.Origin.Node != nil && (a.Kind != value.Struct || s.Implicit) && a.Kind != value.List
		})
		// Functions in a list are options, which hold their arguments.
		return !found && depth < 2 && (a.Kind != value.Func || arg[0].Kind == value.List) && a.Kind != value.Map
	})
	return found
}

// isEvent reports whether a struct that is passed to f was written for the occasion, and is not a service or its configuration.
func isEvent(a *value.Atom, f *value.Frame) bool {
	name := strings.ToLower(a.Type.Name)
	return a.Origin.Frame.Calls(f) && !slices.ContainsFunc([]string{"config", "conf", "cfg", "settings", "configuration"}, func(suffix string) bool {
		return strings.HasSuffix(name, suffix)
	})
}
