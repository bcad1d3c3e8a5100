package flow

import (
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// sendFor makes the send that a framework does when one of its handlers calls a method of its context. It reports
// whether the method is such a one. Which of the framework's producers is behind the context is only a guess.
func (m *machine) sendFor(method *ir.Symbol, args []value.Value, at value.Origin) bool {
	delegate, ok := framework.DelegateOf(method.Ref)
	if !ok || len(args) <= max(delegate.Topic, delegate.Key) {
		return false
	}
	c, unknown := registry.Named(delegate.Client), m.Unknown(value.StringType, at)
	msg := client.Message{At: at, Made: at, Topic: unknown, Key: unknown, Partition: client.Unset(), WrapsKey: true}
	if delegate.Topic >= 0 {
		msg.Topic = args[delegate.Topic]
	}
	if delegate.Key >= 0 {
		msg.Key = args[delegate.Key].SetAt(at)
		m.askOptionally(at, msg.Key.Questions()...)
	}
	m.seek(c, unknown[0].Atom)
	var candidates []value.Value
	for _, p := range m.seen.Producers {
		if p.IsMadeIn(ir.Ref{Pkg: method.Pkg, Name: delegate.Maker}) {
			handle := m.Heap.Unknown(p.Type, p.Origin)
			handle.Opaque.Handle, candidates = p.Producer, append(candidates, value.Of(handle))
		}
	}
	m.interpret(c, method.Ref, at, ir.Invalid, func(*client.Call) {
		if len(candidates) == 0 {
			m.Send(m.Unresolved(c), msg)
			return
		}
		m.each(m.guessAmong(candidates, unknown[0].Atom), func(a value.Alt) []value.Value {
			m.Send(producerIn(a.Atom), msg)
			return nil
		})
	})
	return true
}
