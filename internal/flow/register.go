package flow

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file records the producers that clients make, and what is done with them besides sending.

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
	m.noteProgress()
	m.Announce(made.Client)
	m.askWhoElseCalls(made.Origin, connecting)
	return made
}

// connecting returns the innermost running method that is like func (s *Sink) Connect(ctx) error: no data goes in or out.
// The producer that it makes belongs to its receiver, so a reconnection makes the same one and not a second.
func (m *machine) connecting() *frame {
	for f := m.frame; f != nil && f.closure != nil; f = f.caller {
		if t := f.Func.Type; f.Recv != nil && !slices.ContainsFunc(t.Params, isData) && !slices.ContainsFunc(t.Results, isData) {
			return f
		}
	}
	return nil
}

// isData reports whether a parameter or a result is more than a context, a boolean or an error.
func isData(t *ir.Type) bool { return !t.IsError() && t.Pkg != "context" && t.Kind != reflect.Bool }

// connected returns the producer that an earlier call of such a method has made at the same place and left in its receiver, or nil. The frame may be nil.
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
		m.endLoans()
	}
	// What happens before or after the task is up to its callers.
	askForCallers := func() {
		if fn, ok := task.Root().ID.(*ir.Func); ok && !task.Once {
			m.ask(at, callersOf(fn))
		}
	}
	handled := m.handled[task.Root()].MayBePassed()
	use := &client.Use{
		What: what, At: at, Goroutine: task.Born, Repeats: m.repeat != nil || !task.Once,
		Dormant:      func() bool { askForCallers(); return task.Dormant && m.graph.IsCommand() },
		AfterHandler: func() bool { askForCallers(); return handled },
		Signals:      func() bool { return task.Signals > then.Signals },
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
