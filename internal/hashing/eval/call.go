package eval

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
)

// Native is the meaning of a function that has no summary. A method's receiver
// comes first, and a variadic call's arguments come as one slice. For a package
// variable, it is called without arguments to give the initial value.
type Native func(m *Machine, args []Value) Value

// Returns makes a native that ignores its arguments.
func Returns(v Value) Native { return func(*Machine, []Value) Value { return v } }

// function is a function value. With neither a body nor a native, nothing is known of it but its name.
type function struct {
	name     ir.Ref
	body     *ir.Func
	native   Native
	free     []*Value
	types    typeArguments
	receiver []Value // one, if it is a bound method
}

// Func returns a function value.
func Func(native Native) Value { return Value{Type: funcType, ref: &function{native: native}} }

func (w *World) function(name ir.Ref) *function {
	fn := w.functions[name]
	if fn == nil {
		fn = &function{name: name, native: w.natives(w.canonical(name))}
		if fn.native == nil && !known.Of(name).Has(known.Observes) {
			fn.body = w.prog.Func(name)
		}
		w.functions[name] = fn
	}
	return fn
}

func (fn *function) bind(receiver Value) *function {
	bound := *fn
	bound.receiver = []Value{receiver}
	return &bound
}

// function evaluates a FuncRef, Closure, Method or Dynamic node.
func (m *Machine) function(f *frame, n *ir.Node) Value {
	m.Spend(2 * cellSteps)
	var fn *function
	switch {
	case n.Op == ir.Closure:
		fn = &function{body: n.Func, types: f.types}
		for _, kid := range n.Kids {
			fn.free = append(fn.free, m.place(f, kid))
		}
	case n.Op == ir.Dynamic:
		fn = m.method(m.eval(f, n.Operand()), n.Sym.Base())
	case n.Op == ir.Method:
		fn = m.bindMethod(m.world.function(n.Sym.Ref), m.eval(f, n.Operand()))
	case strings.Contains(n.Sym.Name, "."): // a method expression
		return Func(func(m *Machine, args []Value) Value { return m.CallMethod(args[0], n.Sym.Base(), args[1:]...) })
	default:
		fn = m.world.function(n.Sym.Ref)
		if fn.body != nil && len(n.Kids) > 0 && len(n.Kids) == len(fn.body.TypeParams) {
			fn = &function{name: fn.name, body: fn.body, types: typeArguments{}}
			for i, name := range fn.body.TypeParams {
				fn.types[name] = f.types.resolve(n.TypeArgument(i))
			}
		}
	}
	return Value{Type: funcType, ref: fn}
}

// bindMethod binds a declared method, which for a native object may be one of the object's own.
func (m *Machine) bindMethod(fn *function, receiver Value) *function {
	if o, ok := receiver.ref.(*object); ok && fn.body == nil && o.methods[fn.name.Base()] != nil {
		return &function{native: o.methods[fn.name.Base()]}
	}
	return fn.bind(receiver)
}

// method finds a method by the receiver's dynamic type.
func (m *Machine) method(receiver Value, name string) *function {
	m.Spend(callSteps)
	if !receiver.Known() {
		return (&function{name: ir.Ref{Name: name}}).bind(receiver)
	}
	if receiver.Type == nil {
		m.Panic("nil pointer dereference")
	}
	fn := m.world.function(methodRef(receiver.Type, name))
	isPointer := receiver.Kind() == reflect.Pointer
	if fn.body != nil && isPointer && fn.body.Recv.Kind != reflect.Pointer {
		return fn.bind(*m.Deref(receiver))
	}
	if fn.body == nil && fn.native == nil {
		if _, embedded := m.world.prog.Method(receiver.Type, name); embedded != nil {
			cell := m.Field(m.Receiver(receiver), embedded.Sym.Name)
			if kind := embedded.Type.Kind; kind == reflect.Pointer || kind == reflect.Interface {
				return m.method(cell.As(embedded.Type), name)
			}
			return m.method(Pointer(cell).As(&ir.Type{Kind: reflect.Pointer, Elem: embedded.Type}), name)
		}
	}
	return m.bindMethod(fn, receiver)
}

// CallMethod calls a method of a value as if through an interface.
func (m *Machine) CallMethod(receiver Value, name string, args ...Value) Value {
	return m.Call(Value{ref: m.method(receiver, name)}, args...)
}

// call makes the call n, given the values of its kids.
func (m *Machine) call(f *frame, n *ir.Node, operands []Value) Value {
	if signature := n.Callee().Type; signature.Kind == reflect.Func && len(signature.Params) != len(operands)-1 && f.shared == nil {
		m.Need(Unknown("code with a type error"))
	}
	result := m.Call(operands[0], operands[1:]...)
	if results, ok := result.ref.(tuple); ok && len(results) == len(n.Type.Results) {
		typed := make(tuple, len(results))
		for i, t := range n.Type.Results {
			typed[i] = results[i].As(f.types.resolve(t))
		}
		result.ref = typed
	}
	return result
}

// Call calls a function value. Several results come as a tuple.
func (m *Machine) Call(callee Value, args ...Value) Value {
	fn, ok := callee.ref.(*function)
	if !ok {
		if callee.ref == nil {
			m.Panic("call of a nil function")
		}
		return m.unmodelled(ir.Ref{}, append([]Value{callee}, args...))
	}
	if fn.receiver != nil {
		args = slices.Concat([]Value{m.Clone(fn.receiver[0])}, args)
	}
	if fn.body == nil && fn.native == nil {
		return m.unmodelled(fn.name, args)
	}
	if m.depth++; m.depth > maxDepth {
		m.Exhaust()
	}
	var result Value
	if fn.native != nil {
		m.Spend(callSteps)
		result = m.Clone(fn.native(m, args)) // the native may keep it, as atomic.Value does
	} else {
		result = m.enter(fn, args)
	}
	m.depth--
	return result
}

func (m *Machine) enter(fn *function, args []Value) Value {
	body := fn.body
	if len(args) != len(body.Params) || len(fn.free) != len(body.Free) {
		m.Need(Unknown("code with a type error"))
	}
	m.Spend(callSteps + body.Slots/2)
	f := &frame{fn: body, slots: make([]*Value, body.Slots), types: fn.types}
	for i, param := range body.Params {
		m.declare(f, param, args[i])
	}
	for i, slot := range body.Free {
		f.slots[slot] = fn.free[i]
	}
	if len(m.stack) == 0 {
		m.Trace.Outermost = body
	}
	m.Trace.Calls++
	m.Entered[body] = true
	m.stack = append(m.stack, body)
	m.unwind(f, m.try(func() { m.exec(f, body.Body) }))
	m.stack = m.stack[:len(m.stack)-1]

	switch results := m.values(f, body.Results, len(body.Results)); len(results) {
	case 0:
		return Value{}
	case 1:
		return results[0]
	default:
		return Tuple(results...)
	}
}

func (m *Machine) deferCall(f *frame, n *ir.Node) {
	if n.Op == ir.Call && (observes(n) || prints(n)) {
		return
	}
	operands := m.operands(f, n)
	f.deferred = append(f.deferred, func() {
		if n.Op == ir.Builtin {
			m.builtin(f, n, operands)
		} else {
			m.call(f, n, operands)
		}
	})
}

// unwind runs the deferred calls, and passes on the failure unless one of them recovers from it.
func (m *Machine) unwind(f *frame, failure *Failure) {
	for _, deferred := range slices.Backward(f.deferred) {
		if failure != nil && failure.Kind < Panic {
			break
		}
		outer := m.panic
		m.panic = panicking{failure, len(m.stack) + 1}
		if failure = m.try(deferred); failure == nil {
			failure = m.panic.failure
		}
		m.panic = outer
	}
	if failure != nil {
		panic(failure)
	}
}
