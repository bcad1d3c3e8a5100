package stdlib

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// batcher is the state of a library's object that collects items, and hands them to a function in batches.
type batcher struct{ handler value.Value }

// Handler returns the function to which a batcher hands its items, or nil if a is not one.
func Handler(a *value.Atom) value.Value {
	if b, ok := a.Handle().(*batcher); ok {
		return b.handler
	}
	return nil
}

// batch makes a batcher, or adds an item to one. The item stands for all those of its batch.
func (l *Library) batch(c Call) ([]value.Value, bool) {
	if c.Recv.Atom == nil {
		i := slices.IndexFunc(c.Args, func(arg value.Value) bool { return arg[0].Type.Kind == reflect.Func })
		if i < 0 {
			return nil, false
		}
		return []value.Value{l.handle(&batcher{c.Args[i]}, c.result(), c.At)}, true
	}
	handler := Handler(c.Recv.Atom)
	if handler == nil || len(handler[0].Type.Params) != 1 {
		return nil, false
	}
	for i, item := range c.Args {
		if !callgraph.IsAny(callgraph.ParameterType(c.At.Node, i)) {
			continue
		}
		list := handler[0].Type.Params[0]
		if list.Kind != reflect.Slice { // it is made by reflection
			list = &ir.Type{Kind: reflect.Slice, Elem: item[0].Type}
		}
		l.host.Call(handler, []value.Value{l.manyOf(item, list, c.At)}, c.At, ir.Invalid)
	}
	return l.Unknowns(c.Type, c.At), true
}
