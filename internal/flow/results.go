package flow

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file notes who waits on the channels that carry a producer's messages and results.

// exchange is a send on a producer's input channel, or a receive from one of its result channels.
type exchange struct {
	at        value.Origin
	producer  *client.Producer // of a send
	use       *client.Use      // of a receive: the call that gave the channel
	loop      *describe.Scope
	goroutine *describe.Goroutine
	reached   value.Milestone
	before    []*exchange // those of the same pass that may have come first
}

func (m *machine) noteExchange(e *exchange) {
	e.loop, e.goroutine = m.repeat, m.goroutine
	others := m.receipts
	if e.use != nil {
		others, m.receipts = m.exchanges, append(m.receipts, e)
	}
	for _, other := range others { // only the order of a send and a receive matters
		if other.loop != nil && e.loop.Within(other.loop) && other.reached.MayBePassed() {
			e.before = append(e.before, other)
		}
	}
	m.Heap.Pass(&e.reached)
	m.exchanges = append(m.exchanges, e)
}

// noteInput notes a channel send, if it gives a producer a message.
func (m *machine) noteInput(channels value.Value, at value.Origin) {
	for _, a := range channels {
		if p, ok := a.Handle().(*client.Producer); ok {
			m.noteExchange(&exchange{at: at, producer: p})
		}
	}
}

// noteReceipt notes a receive, and reports whether it is from one of a producer's result channels.
func (m *machine) noteReceipt(channels value.Value, at value.Origin) (isResult bool) {
	for _, a := range channels {
		if use, ok := a.Handle().(*client.Use); ok {
			isResult = true
			m.noteExchange(&exchange{at: at, use: use})
		} else if c := a.Channel; c != nil && c.Size == 0 && !c.Awaited {
			// A select only gives up for good on a channel that was made in the same task, and in the same pass of a loop.
			choice := selectOf(at)
			if c.Awaited = choice == nil || m.pace.queues[c] == nil || m.pace.queues[c].Made != m.repeat || a.Origin.Frame.Born < m.task.Root().Born; !c.Awaited {
				c.Left = value.Origin{Frame: at.Frame, Node: choice}
			}
		}
	}
	return isResult
}

// Stall implements client.Host.
func (m *machine) Stall(p *client.Producer, what string) value.Origin {
	var reads, sends []*exchange
	for _, use := range p.All(what) {
		before := len(reads)
		for _, e := range m.exchanges {
			if e.use == use {
				reads = append(reads, e)
			}
		}
		if before == len(reads) { // the channel goes to code that is not followed
			return value.Origin{}
		}
	}
	if len(reads) == 0 || p.Escapes || p.Lost.May(what) || !reads[0].loop.IsLoop() {
		return value.Origin{}
	}
	inLoop := func(e *exchange) bool {
		loop := e.loop
		for loop != nil && loop.At.Node != reads[0].loop.At.Node {
			loop = loop.Parent
		}
		return loop != nil && loop.Goroutine == e.goroutine
	}
	for _, e := range m.exchanges {
		if e.producer == p {
			sends = append(sends, e)
		}
	}
	if slices.ContainsFunc(reads, func(e *exchange) bool { return !inLoop(e) }) {
		return value.Origin{}
	}
	alone := !slices.ContainsFunc(sends, func(e *exchange) bool { return !inLoop(e) && e.loop != nil })
	for _, send := range sends {
		// A loop that takes one result for each message never has many on their way.
		inStep := slices.ContainsFunc(reads, func(read *exchange) bool {
			return slices.Contains(read.before, send) || alone && slices.Contains(send.before, read)
		})
		if inLoop(send) && !inStep && selectOf(send.at) == nil {
			return send.at
		}
	}
	return value.Origin{}
}
