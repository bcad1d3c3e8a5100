package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/stdlib"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file handles the calls of code that is not followed.

// unfollowed calls a function, or a method of a concrete type, that has no body in the plan.
func (m *machine) unfollowed(sym *ir.Symbol, receivers value.Value, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	if questions := m.Pending(bodyOf(sym.Ref)); len(questions) > 0 && m.graph.Followable(sym.Pkg) {
		m.noteUnseen(questions)
		if m.endLoans() || slices.ContainsFunc(args, m.borrows) { // it may wait for the result, release the buffer or copy the bytes
			m.askOptionally(at, questions...)
		}
		m.lend(args, at, questions)
		if receivers != nil {
			m.lend([]value.Value{receivers}, value.Origin{Frame: at.Frame}, questions)
		}
		if t.IsError() || t.Kind == reflect.Invalid && len(t.Results) == 0 {
			m.mayRefuseDefaults(append(slices.Clip(args), receivers), value.Optionally(questions))
		}
		return m.withQuestions(t, at, questions)
	}
	if m.graph.Client(sym.Pkg) != nil {
		return m.callClient(sym.Ref, value.Alt{}, args, at, t)
	}
	var receiver value.Alt
	if receivers = definite(receivers); len(receivers) == 1 {
		receiver.Atom = receivers[0].Atom
	} else if len(receivers) > 1 { // which one makes no difference, so there is no need to fork
		receiver.Atom = m.Heap.Unknown(receivers[0].Type, at)
		receiver.Opaque.Questions, receiver.Opaque.Operands = receivers.Questions(), []value.Value{receivers}
	}
	return m.libraryOnBytes(sym, receivers, args, m.callLibrary(sym, receiver, args, at, t), at, t)
}

// mayRefuseDefaults handles an unfollowed call that returns at most an error, such as cfg.Validate(). It may reject
// an empty setting, whose empty default is then never used. So whoever depends on that default gets the call's questions.
func (m *machine) mayRefuseDefaults(args []value.Value, questions []value.Question) {
	note := func(v value.Value) {
		for _, a := range v {
			for _, l := range a.When {
				if l.Choice.Strength == value.Declared && a.IsZero() {
					l.Choice.Questions = value.Also(l.Choice.Questions, questions...)
				}
			}
		}
	}
	for _, arg := range args {
		note(arg)
		value.Reach(arg, func(a *value.Atom, _ string, depth int) bool {
			if a.Kind == value.Struct {
				for _, e := range a.Object.Entries {
					note(e.Cell.Value())
				}
			}
			return depth < nearReach && (a.Kind == value.Struct || a.Kind == value.Pointer)
		})
	}
}

// callLibrary calls a library's function, by its model or else by what package known says of it.
func (m *machine) callLibrary(sym *ir.Symbol, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	call := stdlib.Call{Func: sym.Ref, Traits: known.Of(sym.Ref), Recv: receiver, Args: args, At: at, Type: t}
	m.noteLibraryCall(call)
	// An unknown library's object that other code can reach too may be a latch, so its methods may both wait and wake.
	mayMeet := call.Traits == 0 && receiver.Atom != nil && receiver.Kind == value.Pointer &&
		receiver.Cell.Value().Any(func(a *value.Atom) bool { return a.Kind == value.Struct && a.Object.Exposed })
	if mayMeet || call.Traits.Has(known.Wakes) {
		m.task.Signals++
	}
	if mayMeet || call.Traits.Has(known.Blocks) {
		m.Wait()
	}
	if results, ok := m.library.Interpret(call); ok {
		return results
	}
	m.dead = m.dead || call.Traits.Has(known.Exits)
	results := m.symbolic(sym, receiver, args, at, t)
	switch {
	case call.Traits.Has(known.Observes) && !slices.Contains(callgraph.ParameterType(at.Node, 0).Methods, "Write"): // logging an ID does not count as using it, but Fprintf(&buf, id) does
	case m.library.CarryFresh(call, results):
	case call.Traits.Has(known.Pure | known.Observes):
		for _, arg := range args {
			m.Share(arg)
		}
	default:
		m.handOver(call)
		m.maySetReceiver(receiver, at)
	}
	return results
}

// handOver lets a library call, keep and change what it is given. One that knows no client can only change a client's structs by reflection.
func (m *machine) handOver(call stdlib.Call) {
	at, traits := call.At, call.Traits
	for i, arg := range call.Args {
		param := callgraph.ParameterType(at.Node, i)
		h := handover{at: at, methods: param.Methods, from: fromLibrary}
		if isOpaque(param) && !traits.Has(known.Keeps) {
			h.from = fromContainer
		}
		if m.escape(arg, h); i == 0 && traits.Has(known.Fills) {
			m.changeInPlace(arg)
		}
		if traits.Has(known.Supplies) {
			m.Elements(arg, func(a value.Alt) { m.provide(value.Value{a}, a.Type) })
		} else if !traits.Has(known.Keeps) && (len(param.Methods) == 0 || !arg.Any(m.leadsToSite) || traits.Has(known.Decodes)) {
			written := m.Heap.Unknown(ir.Invalid, at)
			if traits.Has(known.Decodes) {
				written.Opaque.Operands = decodedFrom(call, i)
			}
			m.overwrite(arg, overwriting{written, traits.Has(known.Decodes) || isOpaque(param)}, 0)
		}
	}
}

// decodedFrom returns what a call reads to fill in one of its arguments. For Unmarshal(data, &v) that is data,
// for NewDecoder(r).Decode(&v) it is r, and for a decoder of unknown make the decoder itself.
func decodedFrom(call stdlib.Call, target int) []value.Value {
	switch decoder := call.Recv; {
	case len(call.Args) > 1 || decoder.Atom == nil:
		return slices.Delete(slices.Clone(call.Args), target, target+1)
	case decoder.CallName() != "":
		return decoder.Opaque.Args
	}
	return []value.Value{{call.Recv}}
}

// symbolic returns unknown results, of which the first remembers the call.
func (m *machine) symbolic(sym *ir.Symbol, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	results := m.Unknowns(t, at)
	if len(results) == 0 {
		return nil
	}
	first, ofClient := results[0][0], m.graph.Client(sym.Pkg) != nil
	if receiver.Atom == nil {
		first.Opaque.Call, first.Opaque.Args = sym, append([]value.Value{}, args...)
	}
	first.Opaque.NonNil = ofClient && receiver.Atom == nil && !first.Type.IsError() || known.Of(sym.Ref).Has(known.NonNil)
	var operands []value.Value
	if computes(known.Of(sym.Ref), receiver, first.Type) {
		operands = append([]value.Value{}, args...)
		if receiver.Atom != nil {
			operands = append(operands, value.Value{receiver})
		}
	}
	for _, result := range results {
		result[0].Opaque.Open = !ofClient && value.IsText(result[0].Type) && slices.ContainsFunc(args, value.Value.Open)
		result[0].Opaque.Operands = operands
	}
	return results
}

// computes reports whether a library's call brings in no input beyond its operands. Input comes through the methods of
// connections and the like, and not through a function that returns a plain value, as sha256.Sum256 and os.Hostname do.
func computes(traits known.Trait, receiver value.Alt, result *ir.Type) bool {
	switch {
	case traits.Has(known.Inputs | known.Files):
		return false
	case traits.Has(known.Pure) || traits.Has(known.Buffers) && receiver.Atom == nil:
		return true
	case receiver.Atom != nil:
		return calc.IsFresh(receiver.Atom)
	}
	return value.IsText(result) || result.IsInteger() || result.Kind == reflect.Array
}

// callUnknown calls a function value, or a method of the user's own interface, that could be anything.
func (m *machine) callUnknown(fn *value.Atom, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	open, questions := value.Of(fn).Open(), m.Pending(value.Of(fn).Questions()...)
	if len(questions) > 0 {
		m.lend(args, at, questions)
	}
	for i, arg := range args {
		cause := m.Heap.Unknown(ir.Invalid, at)
		cause.Opaque.Open, cause.Opaque.Questions = open, questions
		if len(questions) == 0 {
			m.escape(arg, handover{at: at, methods: callgraph.ParameterType(at.Node, i).Methods, from: fromLibrary})
		} else {
			arg = arg.Where(func(a value.Alt) bool { return a.Kind == value.Pointer && m.graph.ClientIn(a.Type) != nil })
		}
		m.overwrite(arg, overwriting{cause, true}, 0)
	}
	if fn.Type.Kind != reflect.Func { // finding out what implements a method can lead through the whole program
		questions = value.Optionally(questions)
	}
	results := m.withQuestions(t, at, questions)
	for _, result := range results {
		result[0].Opaque.Open = open && !result[0].Type.IsError()
	}
	return results
}
