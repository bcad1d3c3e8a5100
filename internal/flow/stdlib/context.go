package stdlib

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// derivedContext is the state of a context that is made from another, and of its cancel function.
type derivedContext struct {
	parent     value.Value
	key, entry value.Value // of one that carries a value

	made    *value.Frame // of one that can be cancelled
	inMain  bool
	detach  bool // it outlives its parent
	pending []func(cancel value.Origin)
}

func (l *Library) context(c Call) ([]value.Value, bool) {
	state := &derivedContext{}
	switch name := c.Func.Name; {
	case name == "Context.Value":
		return []value.Value{l.contextValue(value.Value{c.Recv}, c.Args[0], c)}, true
	case name == "Background" || name == "TODO":
	case name == "WithValue":
		state.key, state.entry = c.Args[1], c.Args[2]
		l.host.Callback(state.entry, c.At) // code that is not followed can take it out
	case name == "WithoutCancel":
		state.detach = true
	case hasPrefix(name, "WithCancel", "WithTimeout", "WithDeadline"):
		state.made = c.At.Frame
		state.inMain = l.Graph.IsMain(c.At.Frame.Func)
	default:
		return nil, false
	}
	if len(c.Args) > 0 {
		state.parent = c.Args[0]
	}
	var results []value.Value
	for _, t := range calc.ResultTypes(c.Type) {
		results = append(results, l.handle(state, t, c.At))
	}
	return results, true
}

// extend models a library's function that adds its own values to a context, as a tracer adds its span.
func (l *Library) extend(c Call) []value.Value {
	results := l.Unknowns(c.Type, c.At)
	for i, t := range calc.ResultTypes(c.Type) {
		if t.Pkg == "context" {
			results[i] = l.handle(&derivedContext{parent: c.Args[0]}, t, c.At)
		}
	}
	return results
}

// contextValue is Context.Value. A context that a library has made may hold anything.
func (l *Library) contextValue(contexts, key value.Value, c Call) value.Value {
	var out value.Value
	for _, ctx := range contexts {
		var found value.Value
		switch state, derived := ctx.Handle().(*derivedContext); {
		case derived && state.key != nil && sameKey(state.key, key):
			found = state.entry
		case derived && state.key != nil && mayBeSameKey(state.key, key):
			a := l.Heap.Unknown(c.result(), c.At)
			a.Opaque.Questions = value.Optionally(slices.Concat(state.key, key).Questions())
			found = value.Of(a)
		case derived && state.parent != nil:
			found = l.contextValue(state.parent, key, c)
		case derived || l.isNeverStored(key):
			found = value.Of(l.Heap.Zero(c.result(), c.At, 0))
		default:
			a := l.Heap.Unknown(c.result(), c.At)
			a.Opaque.Questions = value.Optionally(value.Of(ctx.Atom).Questions())
			found = value.Of(a)
		}
		out = append(out, found.Under(ctx.When)...)
	}
	return l.OrUnknown(l.Heap.Join(out), c.result(), c.At)
}

// isNeverStored is only certain in a command: a package's importers may store anything.
func (l *Library) isNeverStored(key value.Value) bool {
	return l.Graph.IsCommand() && len(key) == 1 && key[0].Origin.Node != nil && l.Graph.IsNeverStored(key[0].Origin.Node)
}

// mayBeSameKey reports whether two keys have one type and are not both known, as those in package variables may not be.
func mayBeSameKey(a, b value.Value) bool {
	isKnown := func(key value.Value) bool { return len(key) == 1 && key[0].Kind != value.Unknown }
	return a[0].Type.Ref() == b[0].Type.Ref() && !(isKnown(a) && isKnown(b))
}

func hasFields(a *value.Atom) bool { return a.Kind == value.Struct && len(a.Object.Entries) > 0 }

func sameKey(a, b value.Value) bool {
	x, y := a[0], b[0]
	if hasFields(x.Atom) && hasFields(y.Atom) && !slices.EqualFunc(x.Object.Entries, y.Object.Entries, func(p, q value.Entry) bool {
		return p.Name == q.Name && sameKey(p.Cell.Value(), q.Cell.Value())
	}) {
		return false
	}
	return len(a) == 1 && len(b) == 1 && x.Kind == y.Kind && x.Type.Ref() == y.Type.Ref() &&
		x.Text == y.Text && x.Int == y.Int && x.Cell == y.Cell && x.Opaque == y.Opaque
}

// OnCancel arranges for drop to be called when the function that made ctx, or one of its parents, cancels it.
// It returns the first of them whose making was not seen.
func OnCancel(ctx value.Value, drop func(cancel value.Origin)) (unseen value.Value) {
	for len(ctx) == 1 {
		state, ok := ctx[0].Handle().(*derivedContext)
		if !ok {
			return ctx
		}
		if state.pending, ctx = append(state.pending, drop), state.parent; state.detach {
			break
		}
	}
	return nil
}

// Call is the cancel function. When main returns the program ends, cancelled or not.
func (d *derivedContext) Call(at value.Origin, _ *ir.Type) []value.Value {
	if at.Frame == d.made && !d.inMain {
		for _, drop := range d.pending {
			drop(at)
		}
		d.pending = nil
	}
	return nil
}

// Endless implements client.Context.
func (d *derivedContext) Endless() bool {
	return d.detach || d.made == nil && (d.parent == nil || client.IsEndless(d.parent))
}
