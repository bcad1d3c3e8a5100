// Package confluent gives the meaning of the API of confluent-kafka-go, and of the librdkafka properties behind it.
package confluent

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Client describes confluent-kafka-go.
var Client = client.Client{
	Name:       "confluent",
	Modules:    []string{"github.com/confluentinc/confluent-kafka-go", "gopkg.in/confluentinc/confluent-kafka-go.v1"},
	Package:    "kafka",
	Producers:  []string{"Producer", serializingProducer},
	Sends:      []string{"Produce", "ProduceChannel"},
	Uses:       []string{"Events", "Flush", "Len", "InitTransactions", "CommitTransaction", "Close"},
	Common:     []string{"Len", "Close"},
	Signatures: map[string]*ir.Type{"Flush": {Params: []*ir.Type{value.IntType}, Results: []*ir.Type{value.IntType}}},
	Polls:      []string{"Consumer.Poll", "Consumer.ReadMessage"},
	Admin:      []string{"CreateTopics", "CreatePartitions", "AlterConfigs", "IncrementalAlterConfigs"},
	Message:    "Message", Delivered: "Message", Report: "Event",
	CConstants: map[string]int{
		"RD_KAFKA_PARTITION_UA": -1, "RD_KAFKA_ALTER_CONFIG_OP_TYPE_DELETE": client.OpDelete, "RD_KAFKA_ALTER_CONFIG_OP_TYPE_SUBTRACT": client.OpSubtract,
	},
	Configs: []string{"ConfigMap"},
	Aspects: map[model.Aspect][]string{
		model.Partitioning: {"partitioner"}, model.Idempotence: {"enable.idempotence"},
		model.Acknowledgement: {"acks", "request.required.acks"}, model.Reporting: {"go.delivery.reports"},
	},
	Interpret: interpret,
	Advice:    advice,
	Caveat:    conflicts,
	Hashers:   hashers,
	Library:   imported,
	Fix:       fix,
}

const (
	readsEvents      = "Events"
	reportsToEvents  = "no delivery channel"
	initsTransaction = "InitTransactions"
)

// state is what a producer's sends need to know of it.
type state struct {
	batches        bool // go.batch.producer
	serializesKeys bool
	deliveries     []delivery
}

// delivery is a send with a channel for its report.
type delivery struct {
	channel value.Value
	call    *model.AsyncCall
}

func interpret(c *client.Call) value.Value {
	if c.Package() != "kafka" {
		return nil
	}
	switch p := c.Producer(); plainName(c) {
	case "NewProducer":
		return construct(c)
	case "ConfigMap.SetKey":
		c.Put(value.Value{c.Recv}, c.Arg(0), c.Arg(1), c.At)
	case "ConfigMap.Set":
		key, entry := c.Arg(0), c.Arg(0)
		if pair, ok := key.Constant(); ok {
			name, text, _ := strings.Cut(pair.Text, "=")
			key, entry = client.Text(name), value.Of(&value.Atom{Kind: value.Const, Type: pair.Type, Origin: pair.Origin, Text: text})
		}
		c.Put(value.Value{c.Recv}, key, entry, c.At)
	case "Producer.Produce":
		send(c, p, c.Field(c.Arg(1)), client.UnlessAny)
	case "Producer.ProduceChannel":
		return c.Handle(p)
	case client.SendMethod:
		binding := client.UnlessAny
		if s, ok := p.State.(*state); ok && s.batches {
			binding = client.Never
		}
		send(c, p, client.Unset(), binding)
	case "Producer.Events":
		c.Use(p, readsEvents, c.At)
	case "Producer.Flush", "Producer.CommitTransaction", "Producer.Len":
		c.Use(p, client.Flushed, c.At)
	case "Producer.Close":
		c.Use(p, client.Closed, c.At)
	case "Producer.InitTransactions":
		c.Use(p, initsTransaction, c.At)
	default:
		administer(c)
	}
	return nil
}

func send(c *client.Call, p *client.Producer, channel value.Value, binding client.Binding) {
	c.Each(c.Arg(0), func(msg value.Alt) {
		if msg.Kind == value.Nil {
			return
		}
		m := c.MessageOf(msg)
		if plainName(c) != c.Func.Name {
			m.Key = serializedKey(c, p, m.Key)
		}
		m.Retained = c.Func.Name == client.SendMethod // Produce copies
		target := c.Field(value.Value{msg}, "TopicPartition")
		m.Topic, m.Partition, m.Binding = c.Field(target, "Topic"), c.Partition(target), binding
		if c.LacksTopic(m.Topic) {
			m.Rejections = []model.Rejection{client.Rejection("the message has no topic, so Produce fails", "set TopicPartition.Topic", "", m.Made.Position())}
		}
		c.Send(p, m)
	})
	if client.Empty(channel) {
		p.SendAsync(c, c.Use(p, reportsToEvents, c.At)).Fate = model.Shared
	} else if s, ok := p.State.(*state); ok {
		s.deliveries = append(s.deliveries, delivery{channel, p.SendAsync(c, c.Use(p, client.Attended, c.At))})
	}
}

// noteReports records who reads the delivery reports, and the messages that Close drops.
func noteReports(p *client.Producer, reports model.Setting[bool]) {
	p.Model.Results.Route, p.Model.Results.Failures = model.EventReports, model.Outlet{On: reports, Read: p.May(readsEvents)}
	for _, d := range p.State.(*state).deliveries {
		switch first := d.channel[0]; {
		case d.channel.All(func(a *value.Atom) bool { return a.Kind == value.Chan && !a.Channel.MayBeRead() }):
			d.call.Fate = model.Ignored
		case d.channel.All(func(a *value.Atom) bool { return a.Kind == value.Chan && a.Channel.MayBeAbandoned() }):
			d.call.Fate, d.call.Taker, d.call.Leaves = model.Abandoned, first.Origin.Position(), first.Channel.Left.Position()
		}
	}
	for _, sent := range p.All(reportsToEvents) {
		sent.What = client.Unattended
		// A sender can wait for its report if it reads Events itself, or hears from the goroutine that does.
		if slices.ContainsFunc(p.All(readsEvents), func(read *client.Use) bool { return read.Goroutine == sent.Goroutine || read.Signals() }) {
			sent.What = client.Attended
		}
	}
	p.NoteUnflushed()
}

func administer(c *client.Call) {
	var read func(item value.Value) client.Change
	switch c.Func.Name {
	case "AdminClient.CreateTopics":
		read = func(topic value.Value) client.Change {
			return client.Change{Topic: c.Field(topic, "Topic"), Partitions: c.Field(topic, "NumPartitions"), Cleanup: c.Field(topic, "Config", client.CleanupPolicy)}
		}
	case "AdminClient.CreatePartitions":
		read = func(topic value.Value) client.Change {
			return client.Change{Topic: c.Field(topic, "Topic"), Grows: true}
		}
	case "AdminClient.AlterConfigs", "AdminClient.IncrementalAlterConfigs":
		read = func(resource value.Value) client.Change {
			entries := c.Field(resource, "Config")
			change := client.Change{Topic: c.Field(resource, "Name")}
			switch maker := entries[0].CallName(); {
			case !strings.HasPrefix(maker, "StringMapTo"):
				change.Cleanup = c.Cleanup(entries, client.EntryFields{Name: "Name", Value: "Value", Op: "IncrementalOperation"})
			case maker != "StringMapToIncrementalConfigEntries" || !client.Removes(c.Field(entries[0].Opaque.Args[1], client.CleanupPolicy)):
				change.Cleanup = c.Field(entries[0].Opaque.Args[0], client.CleanupPolicy)
			}
			return change
		}
	default:
		return
	}
	validateOnly := false
	c.Elements(c.Arg(2), func(option value.Alt) {
		validateOnly = validateOnly || option.CallName() == "SetAdminValidateOnly" && !client.Empty(option.Opaque.Args[0])
	})
	if !validateOnly {
		c.Elements(c.Arg(1), func(item value.Alt) {
			change := read(value.Value{item})
			change.At = c.At
			c.Change(change)
		})
	}
}

func advice(remedy model.Remedy, _ string) string {
	switch remedy {
	case model.EnableIdempotence:
		return `set "enable.idempotence" to true`
	case model.RouteByKey, model.UseMurmur2:
		return hashers[0].Advice
	case model.RequireAcks:
		return `set "acks" to "all"`
	case model.AnyPartition:
		return "set TopicPartition.Partition to kafka.PartitionAny"
	case model.HonourPartition:
		return `turn off "go.batch.producer"`
	}
	return ""
}

// conflicts adds to the advice for idempotence the properties with which librdkafka would refuse it.
func conflicts(remedy model.Remedy, p *model.Producer) string {
	names := client.Unsound(p, acksProperty, inFlightProperty)
	if remedy != model.EnableIdempotence || len(names) == 0 {
		return ""
	}
	return `, and remove the conflicting "` + strings.Join(names, `" and "`) + `"`
}
