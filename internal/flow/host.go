package flow

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file is what the clients see of the machine. What they read matters, so its questions are asked.

// callClient calls a client's function or method.
func (m *machine) callClient(name ir.Ref, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	if receiver.Atom != nil && receiver.Kind == value.Pointer && receiver.Cell.Value().All(calc.IsConst) { // such as UnmarshalText
		m.Decode(value.Value{receiver}, m.Heap.Unknown(ir.Invalid, at))
	}
	var v value.Value
	c := m.graph.Client(name.Pkg)
	m.takeItem(m.reads(name, 0))
	m.interpret(c, name, at, calc.FirstResult(t), func(call *client.Call) {
		call.Recv, call.Args, call.Discarded = receiver, args, m.frame.discards == at.Node
		v = c.Interpret(call)
	})
	if v != nil {
		// What is made from an unknown receiver, such as its input channel, is as unknown.
		if receiver.Atom != nil && v[0].Kind == value.Unknown && v[0].Opaque.Handle != nil {
			m.askForObject(value.Value{receiver}, at)
		}
		return []value.Value{v}
	}
	for i, arg := range args { // a consumer's handler, or a function that gathers what it has fetched
		if param := callgraph.ParameterType(at.Node, i); len(param.Methods) > 0 || param.Kind == reflect.Func {
			called := arg.Where(func(a value.Alt) bool {
				return producerIn(a.Atom) == nil && m.leadsToSite(a.Atom) || a.Kind == value.Func && m.matters(a.Closure)
			})
			m.escape(called, handover{at: at, methods: param.Methods, from: fromLibrary})
		}
	}
	return m.symbolic(&ir.Symbol{Ref: name}, receiver, args, at, t)
}

// interpret has a client act on a call, a literal or a channel send.
func (m *machine) interpret(c *client.Client, name ir.Ref, at value.Origin, result *ir.Type, act func(*client.Call)) {
	saved, sharpening := m.site, m.sharpening
	m.site = at
	// The topics that a framework manages for itself say little of the user's.
	m.sharpening = sharpening || at.Position().Class == source.Dependency && slices.Contains(c.Admin, name.Base())
	act(&client.Call{Host: m, Heap: m.Heap, Client: c, Func: name, At: at, Result: result})
	m.site, m.sharpening = saved, sharpening
}

// Field implements client.Host.
func (m *machine) Field(v value.Value, path ...string) value.Value {
	v = m.Peek(v, path...)
	m.inquire(v)
	return v
}

// Sharpen implements client.Host.
func (m *machine) Sharpen(read func()) {
	saved := m.sharpening
	m.sharpening = true
	read()
	m.sharpening = saved
}

// inquire asks about a value that a client reads.
func (m *machine) inquire(v value.Value) {
	for _, a := range v {
		if c := a.Closure; c != nil && c.Body == nil && !c.Lookup && m.graph.Followable(c.Sym.Pkg) {
			m.ask(m.site, bodyOf(c.Sym.Ref))
		}
	}
	m.ask(m.site, v.Questions()...)
}

// Key implements client.Host. A key is real unless the code nearby shows otherwise. But
// whether there is one at all, or it is always the same, is only claimed once all that could change it is known.
func (m *machine) Key(message value.Value, field string) value.Value {
	key := m.Peek(message, field)
	for _, a := range key {
		if a.Kind == value.Unknown && a.Opaque.Stale && key.Any(func(a *value.Atom) bool { return a.Kind != value.Unknown || a.Opaque.Fresh != nil }) {
			m.ask(m.site, a.Opaque.Questions...)
		}
	}
	varies := func(a value.Alt) bool {
		return a.Kind == value.Unknown && len(a.Parts) == 0 && len(a.Opaque.Questions) == 0 && a.Opaque.Fresh == nil && !a.Opaque.Setting && m.Few(a.Type) == 0
	}
	if len(key) > 1 || !slices.ContainsFunc(key[0].Sources(), varies) {
		mayBeConstant := key.Any(func(a *value.Atom) bool { return m.graph.MayReturnConstant(a.Origin.Node) })
		m.ask(m.site, value.Optionally(slices.DeleteFunc(slices.Clone(key.Questions()), func(q value.Question) bool {
			return q.Optional && q.About != value.Body && !mayBeConstant
		}))...)
	}
	return key
}

// Each implements client.Host.
func (m *machine) Each(v value.Value, visit func(value.Alt)) {
	m.inquire(v)
	m.each(v.Prefer(isDeliberate), func(a value.Alt) []value.Value {
		if m.Heap.Work += clientWork; m.Heap.Work > m.effort.lastNovel+maxIdleWork+maxClientWork {
			m.ask(m.site, value.Question{About: value.Bound})
			return nil
		}
		visit(a)
		return nil
	})
}

// isDeliberate reports whether a is more than a doubt, or a struct variable that is still waiting for its value.
func isDeliberate(a value.Alt) bool {
	return !(a.Kind == value.Unknown && a.Opaque.Stale) && !(a.Kind == value.Struct && a.Implicit && !isFilled(a))
}

// Elements implements client.Host.
func (m *machine) Elements(lists value.Value, visit func(value.Alt)) {
	m.Each(lists, func(list value.Alt) {
		for _, e := range m.ElemsOf(list.Atom) {
			m.when(e.When, func() {
				if !e.Many {
					m.Each(m.element(e.Cell, list.Origin), visit)
					return
				}
				m.within(&describe.Scope{At: list.Origin, Batch: true}, func() { m.Each(m.element(e.Cell, list.Origin), visit) })
			})
		}
	})
}

// Invoke implements client.Host.
func (m *machine) Invoke(receiver value.Alt, method string, at value.Origin, args ...value.Value) {
	if m.graph.HasMethod(receiver.Type, method) {
		m.dispatch(&ir.Symbol{Ref: ir.Ref{Name: method}}, receiver, args, at, ir.Invalid)
	} else if receiver.Kind == value.Unknown && receiver.Opaque.Call == nil && receiver.Type.Kind == reflect.Interface && !m.isFromClient(receiver.Origin.Node) {
		m.callUnknown(receiver.Atom, args, at, ir.Invalid)
	}
}

// isFromClient reports whether a node, which may be nil, calls a client. The hooks of a client's own plugins only observe.
func (m *machine) isFromClient(n *ir.Node) bool {
	return n != nil && n.Op == ir.Call && n.Callee().Sym != nil && m.graph.Client(n.Callee().Sym.Pkg) != nil
}

// Assigned implements client.Host.
func (m *machine) Assigned(variable ir.Ref) bool { return m.graph.Assigned(variable) }

// Version implements client.Host.
func (m *machine) Version(pkg string) string { return m.graph.Program.Versions[pkg] }

// Register implements client.Host.
func (m *machine) Register(made *client.Producer) *client.Producer {
	made.Lost = m.Unresolved(made.Client)
	made.Model.Dormant, made.Model.Open = m.task.Dormant, m.guess.Open
	m.judged[made.Origin.Node] = true
	identity := calc.Mix(calc.Mix(m.frame.path, m.iteration), calc.Hash(made.Origin.Node))
	for _, arg := range m.frame.Args {
		identity = calc.Signature(identity, arg.Where(func(a value.Alt) bool { return a.Kind == value.Const }), 0)
	}
	connecting := m.connecting()
	if p := cmp.Or(m.byIdentity[identity], m.connected(connecting, made.Origin)); p != nil {
		made.Model.Dormant = made.Model.Dormant && p.Model.Dormant
		p.Replace(made)
		return p.Producer
	}
	p := &describe.Producer{Producer: made, Born: m.Heap.Now(), KeptSince: math.MaxInt, Scope: m.repeat, Task: m.task, Root: m.root, Optional: m.guess.Driver != nil}
	if p.Optional {
		m.ask(made.Origin, m.guess.Driver.Questions...)
	}
	m.byIdentity[identity], m.records[made], m.seen.Producers = p, p, append(m.seen.Producers, p)
	m.novel()
	m.Announce(made.Client)
	m.askWhoElseCalls(made.Origin, connecting)
	return made
}

// connecting returns the innermost running method that takes nothing from its caller, and gives nothing
// back but an error. What it makes is its receiver's, and is the same whoever has it connect, or connect again.
func (m *machine) connecting() *frame {
	for f := m.frame; f != nil && f.closure != nil; f = f.caller {
		if t := f.Func.Type; f.Recv != nil && !slices.ContainsFunc(t.Params, isData) && !slices.ContainsFunc(t.Results, isData) {
			return f
		}
	}
	return nil
}

func isData(t *ir.Type) bool { return !t.IsError() && t.Pkg != "context" && t.Kind != reflect.Bool }

// connected returns the producer that the receiver of such a method, which may be nil, already has from the same calls.
func (m *machine) connected(f *frame, made value.Origin) (found *describe.Producer) {
	if f == nil {
		return nil
	}
	m.eachProducer(f.Recv, func(p *describe.Producer) {
		was, is := p.Origin, made
		for was.Node == is.Node && is.Frame != f.Frame && was.Node != nil {
			was, is = was.Frame.Call, is.Frame.Call
		}
		if was.Node == is.Node && was.Frame != f.Frame {
			found = p
		}
	})
	return found
}

// Unresolved implements client.Host.
func (m *machine) Unresolved(c *client.Client) *client.Producer {
	if m.unresolved[c] == nil {
		m.unresolved[c] = &client.Producer{Client: c}
	}
	return m.unresolved[c]
}

// Use implements client.Host.
func (m *machine) Use(p *client.Producer, what string, at value.Origin) *client.Use {
	task, then := m.task, *m.task
	if what == client.Closed || what == client.Flushed {
		m.repay()
	}
	// What happens before or after the task is up to its callers.
	askForCallers := func() {
		if fn, ok := task.Root().ID.(*ir.Func); ok && !task.Once {
			m.ask(at, callersOf(fn))
		}
	}
	use := &client.Use{
		What: what, At: at, Goroutine: task.Born, Repeats: m.repeat != nil || !task.Once,
		Dormant: func() bool { askForCallers(); return task.Dormant && m.graph.Top().Name == "main" },
		Signals: func() bool { return task.Signals > then.Signals },
		Waits: func() bool {
			if task.Waits == then.Waits && task.Parent == nil {
				askForCallers()
			}
			return task.Waits > then.Waits
		},
	}
	if p.Uses = append(p.Uses, use); m.incomplete[task.Root()] && p.Lost != nil { // it may be done to producers that it has missed
		p.Lost.Uses = append(p.Lost.Uses, use)
	}
	if record := m.records[p]; record != nil && what == client.Closed && m.repeat != nil && m.repeat == record.Scope && m.branches == m.repeat.Branches {
		record.ClosedAtHome = true
	}
	return use
}

// topics calls visit for each name that a topic may have on the default path, with the values that can override it.
func (m *machine) topics(v value.Value, visit func(topic value.Alt, overrides value.Value)) {
	m.inquire(v)
	v = v.Current().Prefer(func(a value.Alt) bool { return !a.IsZero() })
	lowest := v.Rank()
	usual := v.Usual(value.Declared).Prefer(func(a value.Alt) bool { return a.Kind != value.Unknown || a.When.Rank() == lowest })
	overrides := v.Where(func(a value.Alt) bool {
		return !slices.ContainsFunc(usual, func(u value.Alt) bool { return u.Atom == a.Atom })
	})
	m.each(usual, func(a value.Alt) []value.Value {
		visit(a, overrides)
		return nil
	})
}

// Send implements client.Host.
func (m *machine) Send(p *client.Producer, msg client.Message) {
	record := m.records[p]
	if record != nil {
		record.Settle()
	}
	m.seen.Unsent = m.seen.Unsent || m.incomplete[m.task.Root()]
	m.noteJudged(msg.At)
	circumstances := m.circumstances(msg)
	m.topics(msg.Topic, func(topic value.Alt, overrides value.Value) {
		if !m.effort.topics[topic.Text] {
			m.effort.topics[topic.Text] = true
			m.novel()
		}
		m.spend(sendWork)
		s := &describe.Send{Message: msg, Client: p.Client, Producer: record, Destination: topic, Overrides: overrides, Scope: m.repeat, Pass: m.madeIn[msg.Made], Task: m.task, Root: m.root, Guess: m.guess}
		s.Key, s.Partition = msg.Key.Current(), msg.Partition.Current()
		s.Circumstances = circumstances
		m.seen.Sends = append(m.seen.Sends, s)
	})
}

// noteJudged accounts for a send, and for those on a wrapper of the client that lead to it, by a call or through a channel.
func (m *machine) noteJudged(at value.Origin) {
	m.judged[at.Node] = true
	for f := at.Frame; f != nil; f = f.Call.Frame {
		m.judged[f.Call.Node] = true
	}
	for scope := m.repeat; scope != nil; scope = scope.Parent {
		for _, sent := range scope.Feeds {
			m.judged[sent.Node] = true
		}
	}
}

// Change implements client.Host.
func (m *machine) Change(c client.Change) {
	m.topics(c.Topic, func(topic value.Alt, overrides value.Value) {
		m.inquire(c.Partitions)
		partitions := c.Partitions.Current()
		cleanup, _ := c.Cleanup.Current().Constant()
		m.seen.Changes = append(m.seen.Changes, &model.TopicChange{
			At: c.At.Entry().Position(), Topic: describe.Topic(topic, overrides), Grows: c.Grows,
			Compacted:       cleanup != nil && strings.Contains(cleanup.Text, "compact"),
			SinglePartition: partitions.All(func(a *value.Atom) bool { return a.Kind == value.Const && a.Int == 1 }),
			Open:            value.Value{topic}.Open(),
		})
	})
}
