package flow

import (
	"hash/maphash"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// producer is what the machine knows of a client's producer.
type producer struct {
	*client.Producer
	born         int
	keptSince    int // the birth of the oldest cell that holds it
	scope        *scope
	closedAtHome bool // the scope that makes it also closes it, whatever happens
	held         bool // it has been put in a field, a map or a package variable, or handed out
	settled      bool
	sends        []*send
	number       int // in the model
}

// send is one message to one topic.
type send struct {
	client.Message
	client    *client.Client
	producer  *producer // nil if not resolved
	topic     value.Alt
	overrides value.Value // what can take the topic's place at run time
	scope     *scope
	task      *task
	guess     guess
}

// Heap implements client.Host.
func (m *machine) Heap() *value.Heap { return &m.heap }

// Each implements client.Host.
func (m *machine) Each(v value.Value, visit func(value.Alt)) {
	m.each(v, func(a value.Alt) []value.Value {
		visit(a)
		return nil
	})
}

// Invoke implements client.Host.
func (m *machine) Invoke(receiver value.Alt, method string, at value.Origin, args ...value.Value) {
	if body, embedded := m.index.method(receiver.Type, method); body != nil || embedded != nil {
		m.dispatch(&ir.Symbol{Ref: ir.Ref{Name: method}}, receiver, args, at, ir.Invalid)
	} else if receiver.Kind == value.Unknown && receiver.Opaque.Call == nil && receiver.Type.Kind == reflect.Interface {
		m.callUnknown(receiver.Atom, args, at, ir.Invalid)
	}
}

// Assigned implements client.Host.
func (m *machine) Assigned(variable ir.Ref) bool { return len(m.index.assigners[variable]) > 0 }

// Version implements client.Host.
func (m *machine) Version(pkg string) string { return m.program.Versions[pkg] }

// Wait implements client.Host.
func (m *machine) Wait() { m.task.waits++ }

// Register implements client.Host.
func (m *machine) Register(made *client.Producer) *client.Producer {
	identity := mix(mix(m.frame.path, m.iteration), maphash.Comparable(seed, made.Origin.Node))
	for _, arg := range m.frame.Args {
		identity = signature(identity, arg.Where(func(a value.Alt) bool { return a.Kind == value.Const }), 0)
	}
	made.Lost = m.Unresolved(made.Client)
	made.Model.Dormant, made.Model.Open = m.task.dormant, m.guess.open
	p := m.byIdentity[identity]
	if p == nil {
		p = &producer{Producer: made, born: m.heap.Now(), keptSince: math.MaxInt, scope: m.repeat}
		m.byIdentity[identity], m.records[made] = p, p
		m.producers = append(m.producers, p)
		m.novel()
	} else {
		made.Uses, made.Escapes, made.Model.Losses = p.Uses, p.Escapes, p.Model.Losses
		*p.Producer, p.settled = *made, false
	}
	return p.Producer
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
	use := &client.Use{
		What: what, At: at, Dormant: task.dormant && !m.library, Goroutine: task.born,
		Waits: func() bool { return task.waits > then.waits }, Signals: func() bool { return task.signals > then.signals },
	}
	p.Uses = append(p.Uses, use)
	if record := m.records[p]; record != nil && what == client.Closed && m.repeat != nil && m.repeat == record.scope && m.branches == m.repeat.branches {
		record.closedAtHome = true
	}
	return use
}

func (p *producer) settle() {
	if p.Settle != nil && !p.settled {
		p.settled = true
		p.Settle()
	}
}

// topics calls visit for each name that a topic may have on the default path, with the values that can override it.
func (m *machine) topics(v value.Value, visit func(topic value.Alt, overrides value.Value)) {
	v = v.Current().Prefer(func(a value.Alt) bool { return !a.IsZero() })
	lowest := v.Rank()
	usual := v.Usual(value.Declared).Prefer(func(a value.Alt) bool { return a.Kind != value.Unknown || a.When.Rank() == lowest })
	overrides := v.Where(func(a value.Alt) bool {
		return !slices.ContainsFunc(usual, func(u value.Alt) bool { return u.Atom == a.Atom })
	})
	m.Each(usual, func(a value.Alt) { visit(a, overrides) })
}

// Send implements client.Host.
func (m *machine) Send(p *client.Producer, msg client.Message) {
	record := m.records[p]
	if record != nil {
		record.settle()
	}
	m.topics(msg.Topic, func(topic value.Alt, overrides value.Value) {
		if !m.effort.topics[topic.Text] {
			m.effort.topics[topic.Text] = true
			m.novel()
		}
		s := &send{msg, p.Client, record, topic, overrides, m.repeat, m.task, m.guess}
		s.Key, s.Partition = msg.Key.Current(), msg.Partition.Current()
		m.sends = append(m.sends, s)
	})
}

// Change implements client.Host.
func (m *machine) Change(c client.Change) {
	m.topics(c.Topic, func(topic value.Alt, overrides value.Value) {
		partitions := c.Partitions.Current()
		cleanup, _ := c.Cleanup.Current().Constant()
		m.changes = append(m.changes, &model.TopicChange{
			At: c.At.Entry().Position(), Topic: describeTopic(topic, overrides), Grows: c.Grows,
			Compacted:       cleanup != nil && strings.Contains(cleanup.Text, "compact"),
			SinglePartition: partitions.All(func(a *value.Atom) bool { return a.Kind == value.Const && a.Int == 1 }),
			Open:            value.Value{topic}.Open(),
		})
	})
}
