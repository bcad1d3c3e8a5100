// Package flow works out what a program does with Kafka, by running its
// summaries on abstract values.
//
// It starts at init and main, goes on with the callbacks that they hand to
// unknown code, and ends with the functions that nothing was seen to call. Each
// call is followed in its own context, both sides of each undecided branch are
// run and merged, and a loop's body is run once. Every search is bounded, and
// beyond a bound the value is unknown.
package flow

import (
	"cmp"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Analyze models a program.
func Analyze(program *ir.Program) *model.Program {
	m := newMachine(program)
	top := program.Packages[len(program.Packages)-1]
	if m.index.mentionsClient() {
		m.run(top)
	}
	out := &model.Program{Package: top.Path, Command: top.Name == "main", Tests: program.Tests}
	m.describe(out)
	for _, pkg := range program.Packages {
		for _, d := range pkg.Directives {
			if program.Tests || d.At.Class != source.Test {
				out.Directives = append(out.Directives, d)
			}
		}
	}
	return out
}

func (m *machine) run(top *ir.Package) {
	m.library = top.Name != "main"
	m.start(false, func() {
		for _, pkg := range m.program.Packages {
			for _, fn := range pkg.Inits {
				if m.index.includes(fn) {
					m.invoke(&value.Closure{Body: fn}, nil, value.Origin{}, ir.Invalid)
					m.dead = false
				}
			}
		}
	})
	if main := m.program.Func(ir.Ref{Pkg: top.Path, Name: "main"}); main != nil && top.Name == "main" {
		m.start(false, func() { m.invoke(&value.Closure{Body: main}, nil, value.Origin{}, ir.Invalid) })
	}
	m.drain()
	for _, fn := range m.index.entryPoints() {
		if !m.visited[fn] {
			m.enter(fn)
			m.drain()
		}
	}
	for i := 0; i < len(m.closures); i++ { // those that were made, and then lost
		if c := m.closures[i]; !m.visited[c.closure.Body] {
			m.queue = append(m.queue, c.run)
			m.drain()
		}
	}
	if m.library {
		for _, cell := range m.exported {
			m.expose(cell.Value(), value.Origin{})
		}
	}
}

// drain runs the work that was put off: callbacks, and readers of channels that have new items.
func (m *machine) drain() {
	for i := 0; i < len(m.queue); i++ {
		m.queue[i]()
	}
	m.queue = nil
}

// enter runs a function that nothing was seen to call, as a caller outside the program would.
func (m *machine) enter(fn *ir.Func) {
	top := m.program.Packages[len(m.program.Packages)-1]
	live := m.library && fn.Pkg == top.Path || fn.At.Class == source.Test
	m.visited[fn] = true
	m.start(!live, func() {
		m.maybe(func() {
			m.frame = &frame{Frame: &value.Frame{Func: fn}}
			args := m.parameters(fn, false)
			call := func(receiver ...value.Value) []value.Value {
				return m.handle(&value.Closure{Body: fn}, append(receiver, args[len(receiver):]...), false)
			}
			var results []value.Value
			if fn.Recv == nil {
				results = call()
			} else {
				results = m.each(m.receivers(args[0]), func(receiver value.Alt) []value.Value { return call(value.Of(receiver.Atom)) })
			}
			for _, result := range results {
				m.expose(result, value.Origin{})
			}
		})
	})
}

// parameters returns arguments for fn about which nothing is known.
func (m *machine) parameters(fn *ir.Func, injected bool) []value.Value {
	args := make([]value.Value, len(fn.Params))
	for i, param := range fn.Params {
		a := m.heap.Unknown(param.Type, value.Origin{Frame: &value.Frame{Func: fn}, Node: param})
		a.Opaque.Open, a.Opaque.Injected = !injected, injected
		a.Opaque.Optional = fn.Variadic && i == len(args)-1
		args[i] = value.Of(a)
		if provided := m.provided(a); provided != nil {
			args[i] = provided
		}
	}
	return args
}

// entryPoints lists the user's functions that may reach a client: first those that
// nothing refers to, and among equals first those that make producers, so that there is one to send with.
func (x *index) entryPoints() []*ir.Func {
	var out []*ir.Func
	for _, pkg := range slices.Backward(x.program.Packages) {
		for _, fn := range pkg.Funcs {
			if pkg.Role == ir.Own && x.relevant(fn) {
				out = append(out, fn)
			}
		}
	}
	rank := func(fn *ir.Func) int {
		rank, info := 0, x.funcs[fn]
		if slices.ContainsFunc(info.callers, func(caller *funcInfo) bool { return caller != info }) {
			rank = 2
		}
		if !info.constructs {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(out, func(a, b *ir.Func) int { return cmp.Compare(rank(a), rank(b)) })
	return out
}
