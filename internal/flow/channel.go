package flow

import (
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxItems bounds the different things that are followed through one channel.
const maxItems = 4096

// channel hands each item that is sent on a channel to each loop that reads it.
// The order of the two does not matter: a loop is run again for an item that it has missed.
type channel struct {
	seen    map[uint64]bool
	readers []func()
	loops   map[*ir.Node]bool
	next    *value.Item // what a loop that is being run again receives
}

func (m *machine) channel(c *value.Channel) *channel {
	if m.channels[c] == nil {
		m.channels[c] = &channel{seen: map[uint64]bool{}, loops: map[*ir.Node]bool{}}
	}
	return m.channels[c]
}

// sendOn runs a send statement. On a producer's input channel, that sends a message.
func (m *machine) sendOn(channels, item value.Value, at value.Origin) {
	m.task.Signals++
	m.noteSend(channels, item, at)
	if m.plan.IsSite(at.Node) || m.plan.Answered(sendersOn(at.Node.Operand().Type)) {
		m.askForObject(channels, at)
	}
	m.each(definite(channels), func(a value.Alt) []value.Value {
		if p, ok := a.Handle().(*client.Producer); ok {
			m.interpret(p.Client, ir.Ref{Pkg: at.Node.Operand().Type.Elem.Deref().Pkg, Name: client.SendMethod}, at, ir.Invalid, func(call *client.Call) {
				call.Recv, call.Args = a, []value.Value{item}
				p.Client.Interpret(call)
			})
		} else if a.Kind == value.Chan {
			m.enqueue(a.Channel, value.Item{Value: item, Sent: at})
		} else if questions := m.Pending(value.Of(a.Atom).Questions()...); len(questions) > 0 {
			m.noteKeptForGood(item)
			m.lend([]value.Value{item}, at, questions)
		} else {
			m.escape(item, handover{at: at, from: fromLibrary})
		}
		return nil
	})
}

func sendersOn(channel *ir.Type) value.Question {
	return value.Question{About: value.Senders, Name: callgraph.ElementName(channel)}
}

// enqueue adds an item to a channel, unless it has one like it, and has the loops that read the channel run again for it.
func (m *machine) enqueue(c *value.Channel, item value.Item) {
	for _, result := range item.Value {
		if use, ok := result.Handle().(*client.Use); ok && item.Sent.Frame.Func.At.Class == source.Dependency {
			use.Relays, c.Relays = append(use.Relays, c), true
			m.seekListeners(c, item.Sent)
		}
	}
	m.noteKeptForGood(item.Value)
	state, key := m.channel(c), calc.Shape(item.Value)
	if state.seen[key] || len(c.Items) > maxItems {
		return
	}
	if len(c.Items) == maxItems {
		item.Value = value.Of(m.CutShort(item.Value[0].Type, item.Sent))
	}
	state.seen[key], c.Items = true, append(c.Items, item)
	m.exposeToProgram(item.Value)
	m.Announce(c)
	for _, reader := range state.readers {
		m.deliver(state, reader, item)
	}
}

// seekListeners asks who uses the fields that hold a channel, if a wrapper passes its producer's results on to it.
func (m *machine) seekListeners(c *value.Channel, at value.Origin) {
	if c.Relays {
		c.Doubts = value.Also(c.Doubts, m.Pending(c.Holders...)...)
		m.ask(at, c.Doubts...)
	}
}

func (m *machine) deliver(state *channel, reader func(), item value.Item) {
	m.schedule.Add(nil, order.Certain, func() bool {
		state.next = &item
		reader()
		state.next = nil
		return true
	})
}

func (m *machine) receive(channels value.Value, t *ir.Type, at value.Origin) value.Value {
	m.noteReceive(channels, t, at)
	m.await()
	if m.plan.IsSite(at.Node) {
		m.askForObject(channels, at)
	}
	var items []value.Value
	for _, a := range definite(channels) {
		if a.Kind == value.Chan {
			items = append(items, m.receiveFrom(a.Channel, t, at).Under(a.When))
		} else if a.Kind == value.Unknown {
			result := m.Heap.Part(a.Atom, "<-", t)
			result.Opaque.Item = result.Opaque.Item || m.repeat != nil
			if use, ok := a.Handle().(*client.Use); ok {
				result.Opaque.Handle = use
			}
			items = append(items, value.Of(result).Under(a.When))
		}
	}
	if t.IsError() { // as with a call, failure is possible and not expected
		return m.Unknown(t, at)
	}
	return m.Heap.Copy(m.OrUnknown(m.Heap.Join(items...), t, at))
}

// receiveFrom returns what a known channel gives. A loop gets the first item now, and
// is run again for each of the others. Code outside a loop gets any one of them.
func (m *machine) receiveFrom(c *value.Channel, t *ir.Type, at value.Origin) value.Value {
	c.Read = true
	if questions := m.Pending(value.Also(c.Doubts, sendersOn(at.Node.Operand().Type))...); len(questions) > 0 {
		return m.withQuestions(t, at, questions)[0]
	}
	state := m.channel(c)
	if state.next != nil {
		return m.take(*state.next)
	}
	loop := m.rerunnable()
	if loop != nil && !state.loops[loop.At.Node] {
		state.loops[loop.At.Node] = true
		state.readers = append(state.readers, loop.Again)
		for _, item := range c.Items[min(1, len(c.Items)):] {
			m.deliver(state, loop.Again, item)
		}
	}
	if loop == nil {
		m.Recall(c, at)
	}
	switch {
	case len(c.Items) == 0:
		nothingYet := m.Heap.Unknown(t, at)
		nothingYet.Opaque.Awaits, nothingYet.Opaque.Open = c, true
		return value.Of(nothingYet)
	case loop != nil:
		return m.take(c.Items[0])
	}
	values := make([]value.Value, len(c.Items))
	for i, item := range c.Items {
		values[i] = item.Value
	}
	return m.Heap.Join(value.Either(m.Heap.NewChoice(len(values)), values...))
}

// take returns an item's value, and notes where the running loop has it from.
func (m *machine) take(item value.Item) value.Value {
	if m.repeat != nil {
		m.repeat.Feeds = append(m.repeat.Feeds, item.Sent)
	}
	return item.Value
}
