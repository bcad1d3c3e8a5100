package flow

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file finds objects whose identity is lost, as it is in the parameters of a function
// that is run by itself or through dependency injection, among the constructions of their type.

// The keys under which the schedule matches those who look for lost objects with those who make them.
type (
	instancesOf ir.Ref
	providersOf ir.Ref
)

// The bounds on the candidates for a lost object.
const (
	fewCandidates = 4   // beyond this, those that are made alike count as one
	maxCandidates = 48  // beyond this there is no guess, and the object is traced instead
	maxTwinParts  = 500 // larger objects are taken to differ
)

// isFoundByType reports whether all the places that make a value of type t are run.
func (m *machine) isFoundByType(t *ir.Type) bool {
	return t.Name != "" && m.plan.Answered(value.Question{About: value.Builders, Name: t.Ref()})
}

// remember notes a value, or a pointer to one, as a construction of its type.
func (m *machine) remember(a *value.Atom) {
	if t := a.Type.Deref(); m.isFoundByType(t) {
		m.instances[t.Ref()] = append(m.instances[t.Ref()], a)
		m.Announce(instancesOf(t.Ref()))
	}
}

// seek notes that the running task looks for a lost object among those that have been made so far, and whether that misses some.
func (m *machine) seek(key any, lost *value.Atom) {
	if m.schedule.Read(m.task, key, "", lost.Origin.Node, false) != order.Current {
		m.incomplete[m.task.Root()] = true
		m.askOptionally(lost.Origin, lost.Opaque.Questions...) // tracing it would make the search needless
	}
}

// constructions returns the values of a named type that the program makes, as pointers if asked. Zero
// ones only count if there is no other. If there is none at all, its methods share one that is unknown.
func (m *machine) constructions(t *ir.Type, pointers bool, lost *value.Atom) []value.Value {
	m.seek(instancesOf(t.Ref()), lost)
	if len(m.instances[t.Ref()]) == 0 {
		standIn := m.Heap.Unknown(t, lost.Origin)
		if standIn.Opaque.Open = true; t.Kind == reflect.Struct {
			o := m.Heap.NewObject(t, lost.Origin)
			o.Born, o.Rest = 0, m.Heap.NewCell(t, value.Of(standIn))
			o.Rest.Born, standIn = 0, o.Atom()
		}
		standIn.Implicit = true
		m.instances[t.Ref()] = []*value.Atom{standIn}
	}
	var all value.Value
	for _, a := range m.instances[t.Ref()] {
		all = append(all, value.Alt{Atom: a})
	}
	if all = all.Prefer(isFilled); len(all) > fewCandidates {
		all = m.withoutTwins(all)
	}
	if len(all) > maxCandidates {
		m.askOptionally(lost.Origin, lost.Opaque.Questions...)
		return nil
	}
	var out []value.Value
	for _, a := range all {
		v := value.Value{a}
		if pointers && a.Kind == value.Struct {
			if m.pointers[a.Atom] == nil {
				cell := m.Heap.NewCell(a.Type, v)
				cell.Born, m.pointers[a.Atom] = a.Object.Born, calc.PointerTo(cell, a.Origin)
			}
			v = value.Of(m.pointers[a.Atom])
		} else if !pointers && a.Kind == value.Pointer {
			v = m.pointees(v)
		}
		out = append(out, v)
	}
	return out
}

// withoutTwins keeps one of the objects that are made alike in every part. The others would only multiply the paths.
func (m *machine) withoutTwins(objects value.Value) value.Value {
	seen := map[uint64]bool{}
	return slices.DeleteFunc(objects, func(object value.Alt) bool {
		var h uint64
		parts := 0
		value.Reach(value.Value{object}, func(a *value.Atom, name string, _ int) bool {
			switch p := m.records[producerIn(a)]; {
			case p != nil && p.Object == nil:
				h = calc.Signature(calc.Mix(h, calc.Hash(p.Likeness())), p.Topic, 0)
			case a.Kind == value.Pointer || a.Kind == value.Map || a.Kind == value.Func || a.Kind == value.Unknown && a.Opaque.Handle != nil:
				h = calc.Mix(h, calc.Hash(a.Origin.Node))
			case m.isLibraryObject(a):
				h = calc.Mix(h, calc.Hash([...]string{name, a.Opaque.Path, a.Opaque.Name, a.CallName()}))
			default:
				h = calc.Signature(calc.Mix(h, calc.Hash(name)), value.Of(a), 0)
			}
			parts++
			return parts < maxTwinParts
		})
		m.spend(parts)
		isTwin := seen[h] && parts < maxTwinParts
		seen[h] = true
		return isTwin
	})
}

// isLibraryObject reports whether a is an unknown object of a library that is not followed, such as a logger
// or a hasher. Which function has made it can matter to what is sent, but not where that was called.
func (m *machine) isLibraryObject(a *value.Atom) bool {
	t := a.Type.Deref()
	return a.Kind == value.Unknown && (t.Kind == reflect.Struct || t.Kind == reflect.Interface) &&
		t.Pkg != "" && !m.graph.Followable(t.Pkg) && m.graph.Client(t.Pkg) == nil
}

// isFilled reports whether a is anything but a struct whose fields are all zero.
func isFilled(a value.Alt) bool {
	return a.Kind != value.Struct || slices.ContainsFunc(a.Object.Entries, func(e value.Entry) bool {
		return e.Cell.Value().Any(func(a *value.Atom) bool { return !a.IsZero() })
	})
}

// resolve replaces the lost objects in v, of the static type t, by what they may be.
func (m *machine) resolve(v value.Value, t *ir.Type) value.Value {
	return m.substitute(v, t, func(a *value.Atom) []value.Value {
		switch named := a.Type.Deref(); {
		case named.Kind == reflect.Struct && m.graph.IsProducer(named):
			return m.producersOf(m.graph.Client(named.Pkg), named, a)
		case m.isFoundByType(named):
			return m.constructions(named, named != a.Type, a)
		}
		return nil
	})
}

// substitute replaces each lost alternative of v by the candidates that find gives.
func (m *machine) substitute(v value.Value, t *ir.Type, find func(*value.Atom) []value.Value) value.Value {
	if v = definite(v); v.All(calc.IsNil) && t.Kind != reflect.Chan { // it is set by reflection, or by another package
		lost := m.Heap.Unknown(t, v[0].Origin)
		lost.Opaque.Open, lost.Opaque.WasNil, v = true, true, value.Of(lost)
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
			if candidates := find(a.Atom); len(candidates) > 0 {
				found = m.guessAmong(candidates, a.Atom)
			} else {
				found = value.Of(a.Atom)
			}
			if a.Type.Kind != reflect.Interface && found[0].Atom != a.Atom { // an interface's candidates depend on the method
				m.resolved[a.Opaque] = found
			}
		}
		for _, candidate := range found.Under(a.When) {
			candidate.Via = a.Via
			out = append(out, candidate)
		}
	}
	return m.OrUnknown(out, t, v[0].Origin).Current()
}

// isLost reports whether a is an unknown object.
func isLost(a *value.Atom) bool {
	return a.Kind == value.Unknown && a.Opaque.Handle == nil && !isUnsettled(a)
}

// isUnsettled reports whether a stands for changes that have yet to be looked for.
func isUnsettled(a *value.Atom) bool {
	return a.Kind == value.Unknown && a.Opaque.Stale && len(a.Opaque.Questions) > 0
}

// receiversOf returns the receivers of a bound method. For a lost interface those are guesses:
// the producers of its type, or the constructions of each type whose method of that name leads to a site.
func (m *machine) receiversOf(c *value.Closure, at value.Origin) value.Value {
	static, signature, name := c.Recv[0].Type, ir.Invalid, c.Sym.Base()
	if call := at.Node; call != nil && call.Op == ir.Call {
		if signature = call.Callee().Type; call.Callee().Op == ir.Dynamic && static.Kind == reflect.Invalid {
			static = call.Callee().Operand().Type
		}
	}
	if m.graph.Client(c.Sym.Pkg) != nil && m.plan.IsSite(at.Node) || c.Lookup && m.graph.ClientServing(name, signature) != nil {
		m.askForObject(c.Recv, at)
		c = m.withoutDoubts(c, at)
	}
	if !c.Lookup {
		if m.plan.Wants(c.Body) {
			c = m.withoutDoubts(c, at)
		}
		if c.Body != nil && c.Recv.All(calc.IsNil) { // a method may expect that
			return c.Recv
		}
		return m.resolve(c.Recv, static)
	}
	serving := slices.DeleteFunc(slices.Clone(m.plan.MethodsNamed(name)), func(fn *ir.Func) bool {
		return !m.plan.Widened(fn) || static.Kind != reflect.Interface || !m.graph.Serves(fn, static, signature) || m.running(fn.Recv.Deref())
	})
	if len(serving) > 0 {
		c = m.withoutDoubts(c, at)
		if c.Recv.Any(isLost) && m.mayBeAnother(serving, static, signature) {
			m.guess.Unsure = value.Also(m.guess.Unsure, m.objectQuestions(c.Recv)...)
		}
	}
	guessed := c.Recv.Any(m.leadsToSite)
	return m.substitute(c.Recv, static, func(a *value.Atom) []value.Value {
		// One guess is enough, and none is needed beside an object that is known to be there.
		if a.Type.Kind != reflect.Interface || guessed {
			return nil
		}
		guessed = true
		if m.graph.IsProducer(a.Type) {
			return m.producersOf(m.graph.Client(a.Type.Pkg), a.Type, a)
		}
		var out []value.Value
		for _, fn := range serving {
			t := fn.Recv.Deref()
			if m.ask(at, m.buildersOf(t)...); m.isFoundByType(t) && !m.isUnused(t, a) {
				out = append(out, m.constructions(t, true, a)...)
			}
		}
		if serves := m.graph.ClientServing(name, signature); len(out) == 0 && serves != nil {
			return m.producersOf(serves, nil, a)
		}
		return out
	})
}

// isUnused reports whether a type is a dependency's, and the program makes none of it: a decorator that it does not install, say.
func (m *machine) isUnused(t *ir.Type, lost *value.Atom) bool {
	if role := m.graph.Package(t.Pkg).Role; role == ir.Own || role == ir.Wrapper && !m.graph.IsCommand() { // an importer may make it
		return false
	}
	m.seek(instancesOf(t.Ref()), lost)
	return len(m.instances[t.Ref()]) == 0
}

// withoutDoubts asks who may have changed the receiver of a call that leads to a site, and meanwhile goes on with what is known to be there.
func (m *machine) withoutDoubts(c *value.Closure, at value.Origin) *value.Closure {
	m.ask(at, c.Recv.Where(isDoubt).OwnQuestions()...)
	sure := *c
	sure.Recv = definite(c.Recv).Prefer(func(a value.Alt) bool { return !isDoubt(a) })
	return &sure
}

// mayBeAnother reports whether it is worth tracing what an interface holds: it is not if one object alone can be there.
func (m *machine) mayBeAnother(serving []*ir.Func, iface, signature *ir.Type) bool {
	return len(serving) > 1 || len(m.instances[serving[0].Recv.Deref().Ref()]) > 1 || m.graph.HasRival(serving[0], iface, signature)
}

// running reports whether a method of t is under way, in which case t is a decorator and not what it wraps.
func (m *machine) running(t *ir.Type) bool {
	for f := m.frame; f != nil; f = f.caller {
		if recv := f.Func.Recv; f.closure != nil && recv != nil && recv.Deref().Ref() == t.Ref() {
			return true
		}
	}
	return false
}

// noteHeld notes that a producer has been put where other code could get it from.
func (m *machine) noteHeld(v value.Value) {
	for _, a := range v {
		if m.graph.IsProducer(a.Type) {
			m.eachProducer(value.Value{a}, func(p *describe.Producer) { p.Held = true })
		}
	}
}

// producersOf returns the client's producers of type t, or of any type if t is nil, that a lost value may be.
func (m *machine) producersOf(c *client.Client, t *ir.Type, lost *value.Atom) []value.Value {
	if len(m.Pending(lost.Opaque.Questions...)) > 0 || m.isNeverSupplied(lost) {
		return nil
	}
	m.seek(c, lost)
	var out []value.Value
	for _, p := range m.seen.Producers {
		if p.Client != c || !p.Held && !p.Escapes || p.Connectionless || p.Consumes || t != nil && !strings.HasPrefix(t.Name, p.Type.Deref().Name) {
			continue
		}
		if p.Object == nil {
			handle := m.Heap.Unknown(p.Type, p.Origin)
			handle.Opaque.NonNil, handle.Opaque.Handle = true, p.Producer
			out = append(out, value.Of(handle))
		} else if a := p.Object.Atom(); lost.Type.Kind != reflect.Struct {
			out = append(out, value.Of(calc.PointerTo(m.Heap.NewCell(a.Type, value.Of(a)), p.Origin)))
		} else {
			out = append(out, value.Of(a))
		}
	}
	return out
}

// isNeverSupplied reports whether a lost value comes from a parameter of a function that a command never calls.
// It is then none of the command's objects. A method does not count, since a library may call it.
func (m *machine) isNeverSupplied(lost *value.Atom) bool {
	f := lost.Origin.Frame
	return m.graph.IsCommand() && f != nil && f.Func != nil && f.Func.Recv == nil && !f.Func.Literal &&
		slices.Contains(f.Func.Params, lost.Origin.Node) && m.plan.Uncalled(f.Func)
}
