package library

import (
	"fmt"
	"math/big"
	"reflect"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

// maxOperand bounds the bytes of each text or number that a real function is given, and so its time and memory.
const maxOperand = 4096

// pure turns real functions into natives. They may change nothing but their
// arguments, and take no more than quadratic time and memory.
func pure(functions map[string]any) natives {
	table := make(natives, len(functions))
	for name, function := range functions {
		table[name] = adapt(function)
	}
	return table
}

func adapt(function any) eval.Native {
	fn := reflect.ValueOf(function)
	return func(m *eval.Machine, args []eval.Value) eval.Value {
		m.Spend(realCallSteps)
		c := realCall{m: m, args: args}
		for i, arg := range args {
			c.in = append(c.in, c.toGo(arg, fn.Type().In(i)))
		}
		if !c.from.Known() {
			return c.abandon()
		}
		results := c.invoke(fn)
		c.writeBack()
		values := make([]eval.Value, len(results))
		for i, result := range results {
			values[i] = c.fromGo(result).With(c.from.Marks)
		}
		if len(values) == 1 {
			return values[0]
		}
		return eval.Tuple(values...)
	}
}

// realCall is one call of a real function.
type realCall struct {
	m    *eval.Machine
	args []eval.Value
	in   []reflect.Value
	from eval.Value // has the marks of all the arguments
}

// abandon gives up a call with an unknown argument. The first may have been its receiver or destination.
func (c *realCall) abandon() eval.Value {
	if c.in[0].Kind() == reflect.Pointer {
		*c.m.Receiver(c.args[0]) = c.from
	}
	return c.from
}

func (c *realCall) invoke(fn reflect.Value) []reflect.Value {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *eval.Failure:
			panic(r)
		default:
			if fmt.Sprint(r) == "division by zero" { // from math/big
				c.m.Divisor(eval.Int(0))
			}
			c.m.Panic(fmt.Sprint(r))
		}
	}()
	return fn.Call(c.in)
}

func (c *realCall) toGo(v eval.Value, t reflect.Type) reflect.Value {
	out := reflect.New(t).Elem()
	c.from = eval.Derive(c.from, v)
	switch {
	case !v.Known():
	case out.CanInt():
		out.SetInt(v.Int())
	case out.CanUint():
		out.SetUint(uint64(v.Int()))
	case out.CanFloat():
		out.SetFloat(v.Float())
	case t.Kind() == reflect.Bool:
		out.SetBool(v.Int() != 0)
	case t.Kind() == reflect.String:
		out.SetString(c.text(v))
	case t == reflect.TypeFor[[]byte]():
		if elems := v.Elems(); elems != nil { // with its capacity, for functions that append
			all := c.text(eval.Slice(elems[:cap(elems)]))
			out.SetBytes([]byte(all)[:len(elems):len(all)])
		}
	case t.Kind() == reflect.Slice:
		c.measure(len(v.Elems()))
		for _, elem := range v.Elems() {
			out = reflect.Append(out, c.toGo(elem, t.Elem()))
		}
	default:
		c.setHost(out, v)
	}
	return out
}

func (c *realCall) text(v eval.Value) string {
	v = c.m.Text(v)
	c.from = eval.Derive(c.from, v)
	c.measure(len(v.Text()))
	return v.Text()
}

func (c *realCall) measure(size int) {
	if size > maxOperand {
		c.m.Exhaust()
	}
	c.m.Spend(size)
}

// setHost gives out the real object that v stands for or points to.
func (c *realCall) setHost(out reflect.Value, v eval.Value) {
	cell := c.m.Receiver(v)
	if out.Type() == reflect.TypeFor[*big.Int]() && !v.IsNil() && cell.IsNil() {
		*cell = eval.Host(new(big.Int))
	}
	c.from = eval.Derive(c.from, *cell)
	if number, ok := cell.Host().(*big.Int); ok {
		c.measure(number.BitLen() / 8)
	}
	if host := cell.Host(); host != nil && reflect.TypeOf(host).AssignableTo(out.Type()) {
		out.Set(reflect.ValueOf(host))
	} else if !cell.IsNil() {
		c.from = eval.Derive(c.from, eval.Unknown("a value that a library function cannot be given"))
	}
}

// writeBack copies what the function changed in its arguments.
func (c *realCall) writeBack() {
	for i, in := range c.in {
		switch {
		case in.Kind() == reflect.Pointer && i == 0:
			cell := c.m.Receiver(c.args[0])
			*cell = cell.With(c.from.Marks)
		case in.Type() == reflect.TypeFor[[]byte]():
			elems := c.args[i].Elems()[:in.Cap()]
			for j, b := range in.Bytes()[:in.Cap()] {
				if elems[j].Int() != int64(b) {
					c.m.Store(&elems[j], eval.Int(int64(b)).With(c.from.Marks))
				}
			}
		}
	}
}

func (c *realCall) fromGo(v reflect.Value) eval.Value {
	switch kind := v.Kind(); {
	case v.CanInt():
		return eval.Int(v.Int())
	case v.CanUint():
		return eval.Int(int64(v.Uint()))
	case v.CanFloat():
		return eval.Float(v.Float())
	case kind == reflect.Bool:
		return eval.Bool(v.Bool())
	case kind == reflect.String:
		c.m.Spend(v.Len())
		return eval.String(v.String())
	case kind != reflect.Array && kind != reflect.Struct && v.IsNil():
		return eval.Value{}
	case kind == reflect.Array || kind == reflect.Slice:
		elems := c.m.Allocate(v.Len())
		for i := range elems {
			elems[i] = c.fromGo(v.Index(i)).With(c.from.Marks)
		}
		if kind == reflect.Array {
			return eval.Array(elems)
		}
		return eval.Slice(elems)
	case v.Type() == reflect.TypeFor[error]():
		return eval.Error()
	case kind == reflect.Struct:
		return eval.Host(v.Interface())
	case len(c.in) > 0 && c.in[0].Kind() == reflect.Pointer && c.in[0].Equal(v): // a method that returns its receiver
		return c.args[0]
	}
	return eval.Pointer(new(eval.Host(v.Interface()).With(c.from.Marks)))
}
