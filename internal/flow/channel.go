package flow

import (
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxItems bounds the different things that are followed through one channel.
const maxItems = 128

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

func (m *machine) send(channels, item value.Value, at value.Origin) {
	m.task.signals++
	m.Each(m.resolve(channels, channels[0].Type), func(a value.Alt) {
		if p, ok := a.Handle().(*client.Producer); ok {
			call := m.clientCall(p.Client, ir.Ref{Pkg: m.index.packageOf(p.Client, a.Type), Name: client.SendMethod}, at, ir.Invalid)
			call.Recv, call.Args = a, []value.Value{item}
			p.Client.Interpret(call)
			return
		}
		if a.Kind != value.Chan {
			m.escape(item, nil, at)
			return
		}
		for _, result := range item {
			if use, ok := result.Handle().(*client.Use); ok && at.Frame.Func.At.Class == source.Dependency {
				use.Relays = append(use.Relays, a.Channel)
			}
		}
		state, key := m.channel(a.Channel), shape(item)
		if state.seen[key] || len(a.Channel.Items) == maxItems {
			return
		}
		state.seen[key] = true
		a.Channel.Items = append(a.Channel.Items, value.Item{Value: item, Sent: at})
		m.keep(item)
		for _, reader := range state.readers {
			m.deliver(state, reader, value.Item{Value: item, Sent: at})
		}
	})
}

// packageOf returns the package of a client in which the elements of a channel are declared.
func (x *index) packageOf(c *client.Client, channel *ir.Type) string {
	if channel.Elem != nil {
		return channel.Elem.Deref().Pkg
	}
	return c.Modules[0]
}

func (m *machine) deliver(state *channel, reader func(), item value.Item) {
	m.queue = append(m.queue, func() {
		state.next = &item
		reader()
		state.next = nil
	})
}

func (m *machine) receive(channels value.Value, t *ir.Type, at value.Origin) value.Value {
	m.task.waits++
	var items []value.Value
	for _, a := range m.resolve(channels, channels[0].Type) {
		if a.Kind == value.Chan {
			items = append(items, m.receiveFrom(a.Channel, t, at).Under(a.When))
		} else if a.Kind == value.Unknown {
			result := m.heap.Part(a.Atom, "<-", t)
			if use, ok := a.Handle().(*client.Use); ok {
				result.Opaque.Handle = use
			}
			items = append(items, value.Of(result).Under(a.When))
		}
	}
	if t.IsError() { // as with a call, failure is possible and not expected
		return m.unknown(t, at)
	}
	return m.heap.Copy(m.orUnknown(m.heap.Join(items...), t, at))
}

func (m *machine) receiveFrom(c *value.Channel, t *ir.Type, at value.Origin) value.Value {
	c.Read = true
	state := m.channel(c)
	if state.next != nil {
		return m.take(*state.next)
	}
	loop := m.repeat
	for loop != nil && loop.again == nil {
		loop = loop.parent
	}
	if loop != nil && !state.loops[loop.at.Node] {
		state.loops[loop.at.Node] = true
		state.readers = append(state.readers, loop.again)
		for _, item := range c.Items[min(1, len(c.Items)):] {
			m.deliver(state, loop.again, item)
		}
	}
	switch {
	case len(c.Items) == 0:
		nothingYet := m.heap.Unknown(t, at)
		nothingYet.Opaque.Awaits, nothingYet.Opaque.Open = c, true
		return value.Of(nothingYet)
	case loop != nil:
		return m.take(c.Items[0])
	}
	values := make([]value.Value, len(c.Items))
	for i, item := range c.Items {
		values[i] = item.Value
	}
	return m.heap.Join(value.Either(m.heap.NewChoice(len(values)), values...))
}

// take returns an item's value, and notes where the running loop has it from.
func (m *machine) take(item value.Item) value.Value {
	if m.repeat != nil {
		m.repeat.feeds = append(m.repeat.feeds, item.Sent)
	}
	return item.Value
}
