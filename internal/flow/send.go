package flow

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file records the sends and the changes to topics that clients report.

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
			m.noteProgress()
		}
		m.spend(sendWork)
		s := &describe.Send{Message: msg, Client: p.Client, Producer: record, Destination: topic, Overrides: overrides, Scope: m.repeat, Pass: m.madeIn[msg.Made], Task: m.task, Root: m.root, Guess: m.guess}
		s.Key, s.Partition = msg.Key.Current(), msg.Partition.Current()
		s.Circumstances = circumstances
		m.seen.Sends = append(m.seen.Sends, s)
		m.askOptionally(msg.At, m.Pending(m.seen.KeyQuestions(s)...)...)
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
