package flow

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file finds objects whose identity is lost, as it is in an entry point's
// parameters or through dependency injection, among the constructions of their type.

// maxInstances bounds the constructions of one type that are remembered.
const maxInstances = 16

// remember notes a struct, or a pointer to one, as a construction of its type.
func (m *machine) remember(a *value.Atom) {
	t := a.Type.Deref()
	if ref := t.Ref(); (len(m.index.ofType[ref]) > 0 || m.index.isProducer(t) || m.index.holdsProducer(a)) && len(m.instances[ref]) < maxInstances {
		m.instances[ref] = append(m.instances[ref], a)
	}
}

// holdsProducer reports whether a is one of the user's structs with a field that can send.
func (x *index) holdsProducer(a *value.Atom) bool {
	return a.Kind == value.Struct && x.packages[a.Type.Pkg] != nil && slices.ContainsFunc(a.Object.Entries, func(e value.Entry) bool {
		return e.Cell.Value().Any(func(field *value.Atom) bool {
			return x.isProducer(field.Type) || len(x.ofType[field.Type.Deref().Ref()]) > 0
		})
	})
}

func pointerTo(cell *value.Cell, at value.Origin) *value.Atom {
	cell.Private = false
	return &value.Atom{Kind: value.Pointer, Type: &ir.Type{Kind: reflect.Pointer, Elem: cell.Type}, Origin: at, Cell: cell}
}

// constructions returns the values of a named type that the program makes, as pointers
// if asked. If it has made none so far, the functions that would are run first.
func (m *machine) constructions(t *ir.Type, pointers bool) []value.Value {
	filled := func(a *value.Atom) bool {
		return a.Kind != value.Struct || a.Object.Handle != nil || slices.ContainsFunc(a.Object.Entries, func(e value.Entry) bool {
			return e.Cell.Value().Any(func(a *value.Atom) bool { return !a.IsZero() })
		})
	}
	if !slices.ContainsFunc(m.instances[t.Ref()], filled) {
		for _, fn := range m.index.builders[t.Ref()] {
			if fn = m.outermostBuilder(fn); !m.visited[fn] && len(fn.Results) > 0 && fn.At.Class != source.Dependency {
				m.enter(fn)
			}
		}
	}
	var all value.Value
	for _, a := range m.instances[t.Ref()] {
		all = append(all, value.Alt{Atom: a})
	}
	var out []value.Value
	for _, a := range all.Prefer(func(a value.Alt) bool { return filled(a.Atom) }) {
		v := value.Value{a}
		if pointers && a.Kind == value.Struct {
			cell := m.heap.NewCell(a.Type, v)
			cell.Born = a.Object.Born
			v = value.Of(pointerTo(cell, a.Origin))
		} else if !pointers && a.Kind == value.Pointer {
			v = m.pointees(v)
		}
		out = append(out, v)
	}
	return out
}

// outermostBuilder climbs from a constructor to the one constructor that calls it, as far as there is one.
func (m *machine) outermostBuilder(fn *ir.Func) *ir.Func {
	for range maxAsideDepth {
		callers := slices.DeleteFunc(slices.Clone(m.index.funcs[fn].callers), func(c *funcInfo) bool { return c.fn == nil })
		if len(callers) != 1 || callers[0].fn.Literal || len(callers[0].fn.Results) == 0 || m.visited[callers[0].fn] {
			break
		}
		fn = callers[0].fn
	}
	return fn
}

// receivers returns the objects on which an entry point that is a method may be called.
func (m *machine) receivers(receiver value.Value) value.Value {
	a := receiver[0].Atom
	if a.Kind != value.Unknown {
		return receiver
	}
	t := a.Type.Deref()
	if candidates := m.constructions(t, t != a.Type); len(candidates) > 0 {
		return m.guessAmong(candidates, false)
	}
	if t.Kind == reflect.Struct && t != a.Type { // the type's other methods should see what this one stores
		a = pointerTo(m.heap.Pointee(a), a.Origin)
		m.remember(a)
	}
	return value.Of(a)
}

// resolve replaces the unknown structs, pointers and channels in v, of the static type t, by what they may be.
func (m *machine) resolve(v value.Value, t *ir.Type) value.Value {
	return m.substitute(v, t, func(a *value.Atom) []value.Value {
		named := a.Type.Deref()
		if named.Kind == reflect.Struct && m.index.isProducer(named) {
			return m.producersOf(m.index.clients[named.Pkg], named, named != a.Type)
		}
		if named.Kind != reflect.Struct || len(m.index.ofType[named.Ref()]) == 0 && len(m.instances[named.Ref()]) == 0 {
			return nil
		}
		// Plain data, such as an order that can publish itself, is not taken for another of its kind.
		return slices.DeleteFunc(m.constructions(named, named != a.Type), func(v value.Value) bool { return !m.holdsMachinery(v) })
	})
}

func (m *machine) holdsMachinery(v value.Value) (found bool) {
	value.Reach(v, func(a *value.Atom, _ string, depth int) bool {
		t := a.Type.Deref()
		found = found || depth > 0 && (a.Kind == value.Chan || a.Kind == value.Func || m.index.clients[t.Pkg] != nil ||
			t.Kind == reflect.Interface && a.Kind == value.Unknown && len(t.Methods) > 0 && !t.IsError() || len(m.index.ofType[t.Ref()]) > 0)
		return !found && depth < 3
	})
	return found
}

// substitute replaces each unknown alternative of v by what a framework provides for it, or else by the candidates that find gives.
func (m *machine) substitute(v value.Value, t *ir.Type, find func(*value.Atom) []value.Value) value.Value {
	if v = definite(v); v.All(isNil) && t.Kind != reflect.Chan { // it is set by code that has not been followed
		v = m.unknown(t, v[0].Origin)
	}
	if !v.Any(isLost) {
		return v
	}
	var out value.Value
	for _, a := range v {
		if !isLost(a.Atom) {
			out = append(out, a)
			continue
		}
		if a.Type.Kind == reflect.Invalid {
			a.Atom = a.Retyped(t)
		}
		found := m.resolved[a.Opaque]
		if found == nil {
			if found = m.provided(a.Atom); found == nil {
				if candidates := find(a.Atom); len(candidates) > 0 {
					found = m.guessAmong(candidates, true)
				}
			}
			if found != nil {
				m.resolved[a.Opaque] = found
			}
		}
		if found == nil {
			found = value.Value{a}
		}
		out = append(out, found.Under(a.When)...)
	}
	return m.orUnknown(out, t, v[0].Origin).Current()
}

func isLost(a *value.Atom) bool {
	return a.Kind == value.Unknown && (a.Opaque.Handle == nil || a.Opaque.Handle == rewritten{})
}

// receiversOf returns the receivers of a bound method.
func (m *machine) receiversOf(c *value.Closure, at value.Origin) value.Value {
	static := c.Recv[0].Type
	if !c.Lookup {
		if c.Body != nil && c.Recv.All(isNil) { // a method may expect that
			return c.Recv
		}
		return m.resolve(c.Recv, static)
	}
	if callee := at.Node; callee != nil && callee.Op == ir.Call && callee.Kids[0].Op == ir.Dynamic && static.Name == "" {
		static = callee.Kids[0].Kids[0].Type
	}
	return m.substitute(c.Recv, static, func(a *value.Atom) []value.Value {
		if a.Type.Kind != reflect.Interface {
			return nil
		}
		return m.implementations(a.Type, c.Sym.Base())
	})
}

// implementations returns the objects that an unknown value of an interface type may be, and that matter when the method is called.
func (m *machine) implementations(iface *ir.Type, method string) []value.Value {
	if m.index.isProducer(iface) {
		return m.producersOf(m.index.clients[iface.Pkg], iface, true)
	}
	if iface.Name != "" && m.index.packages[iface.Pkg] == nil && !strings.Contains(iface.Pkg, ".") { // the standard library's are too general
		return nil
	}
	var out []value.Value
	for _, fn := range m.index.methods[method] {
		if t := fn.Recv.Deref(); m.index.implements(t, iface) && !m.running(t) {
			out = append(out, m.constructions(t, true)...)
		}
	}
	if len(out) > 0 {
		return out
	}
	for _, p := range m.producers {
		if slices.ContainsFunc(iface.Methods, func(name string) bool { return slices.Contains(p.Client.Methods, name) }) && m.fitsClient(p.Client) {
			return m.producersOf(p.Client, nil, true)
		}
	}
	return nil
}

// fitsClient reports whether the method being called could be the client's: it mentions the client's types, or carries no message.
func (m *machine) fitsClient(c *client.Client) bool {
	if m.frame.calling == nil {
		return false
	}
	signature := m.frame.calling.Kids[0].Type
	return m.index.clientIn(signature) == c || m.index.clientIn(signature) == nil && len(signature.Params) < 2
}

// running reports whether a method of t is under way, in which case t is a decorator and not what it wraps.
func (m *machine) running(t *ir.Type) bool {
	for f := m.frame; f != nil; f = f.caller {
		if recv := f.Func.Recv; recv != nil && recv.Deref().Ref() == t.Ref() {
			return true
		}
	}
	return false
}

// hold notes that a producer has been put where other code could get it from.
func (m *machine) hold(v value.Value) {
	for _, a := range v {
		if m.index.isProducer(a.Type) {
			m.eachProducer(value.Value{a}, func(p *producer) { p.held = true })
		}
	}
}

// producersOf returns the client's producers of type t, or of any type if t is nil.
func (m *machine) producersOf(c *client.Client, t *ir.Type, pointers bool) []value.Value {
	var out []value.Value
	for _, p := range m.producers {
		named := p.Type.Deref()
		if p.Client != c || !p.held && !p.Escapes || p.Connectionless || p.Consumes || t != nil && !strings.HasPrefix(t.Name, named.Name) || len(out) == maxInstances {
			continue
		}
		if p.Object == nil {
			handle := m.heap.Unknown(p.Type, p.Origin)
			handle.Opaque.NonNil, handle.Opaque.Handle = true, p.Producer
			out = append(out, value.Of(handle))
		} else if a := p.Object.Atom(); pointers {
			out = append(out, value.Of(pointerTo(m.heap.NewCell(a.Type, value.Of(a)), p.Origin)))
		} else {
			out = append(out, value.Of(a))
		}
	}
	return out
}

// provided returns what a dependency-injection framework would pass for a, or nil:
// the results of the callbacks that return its type.
func (m *machine) provided(a *value.Atom) value.Value {
	if kind := a.Type.Kind; !a.Opaque.Injected || kind == reflect.Array || a.Type.IsBytes() { // an ID is data, even if a function that makes one was handed over
		return nil
	}
	var candidates []value.Value
	for _, provider := range m.providers[a.Type.Deref().Ref()] {
		provider.run()
		for i, result := range provider.results {
			if t := provider.closure.Body.Results[i].Type; t.Deref().Ref() == a.Type.Deref().Ref() && t.Kind == a.Type.Kind {
				candidates = append(candidates, result)
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	return m.guessAmong(candidates, false)
}
