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
	Admin:      []string{"CreateTopics", "CreatePartitions", "AlterConfigs", "IncrementalAlterConfigs"},
	Message:    "Message", Delivered: "Message", Report: "Event",
	CConstants: map[string]int{"RD_KAFKA_PARTITION_UA": -1},
	Interpret:  interpret,
	Advice:     advice,
	Hashers:    hashers,
	Fix:        fix,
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
	use     *client.Use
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
		target := c.Field(value.Value{msg}, "TopicPartition")
		m.Topic, m.Partition, m.Binding = c.Field(target, "Topic"), c.Field(target, "Partition"), binding
		if client.Empty(m.Topic) {
			m.Rejections = []model.Rejection{client.Rejection("the message has no topic, so Produce fails", "set TopicPartition.Topic", "", m.Made.Position())}
		}
		c.Send(p, m)
	})
	if client.Empty(channel) {
		c.Use(p, reportsToEvents, c.At)
	} else if s, ok := p.State.(*state); ok {
		s.deliveries = append(s.deliveries, delivery{channel, c.Use(p, client.Attended, c.At)})
	}
}

// checkReports looks for delivery reports that nobody sees, and for messages that Close drops.
func checkReports(p *client.Producer, reports model.Setting[bool]) {
	silent := p.All(reportsToEvents)
	if p.Model.Transactional { // a failed send fails the commit, which also flushes
		return
	}
	if at, off := client.Certainly(reports, model.Is(false)); off && (len(silent) > 0 || len(p.State.(*state).deliveries) == 0) { // a send's own channel still gets its report
		p.Lose(model.Loss{
			At: p.Origin.Position(), Other: at, OtherNote: "the setting", Open: p.Model.Open,
			Problem: "go.delivery.reports is off, so failed sends go unseen", Advice: "leave it on and read Events()",
		})
	} else if len(silent) > 0 && !p.May(readsEvents) {
		loss := model.Loss{
			At: silent[0].At.Position(), OtherNote: "a message is sent here", Open: true,
			Problem: "the message has no delivery channel and nothing reads the producer's Events, so failures go unseen and reports pile up",
			Advice:  "read Events() in a goroutine, or pass a delivery channel",
		}
		if slices.ContainsFunc(silent, func(u *client.Use) bool { return u.At.Node != silent[0].At.Node }) {
			loss.At, loss.Other = p.Origin.Position(), loss.At
		}
		p.Lose(loss)
	}
	for _, d := range p.State.(*state).deliveries {
		if d.channel.All(func(a *value.Atom) bool { return a.Kind == value.Chan && !a.Channel.MayBeRead() }) {
			p.Lose(model.Loss{
				At: d.use.At.Position(), Open: true,
				Problem: "nothing reads the delivery channel, so failures go unseen and later reports stall", Advice: "receive the report from it",
			})
		}
	}
	if len(p.Model.Losses) > 0 { // reading the reports comes first, and may well wait for them
		return
	}
	for _, sent := range silent {
		sent.What = client.Unattended
		// A sender can wait for its report if it reads Events itself, or hears from the goroutine that does.
		if slices.ContainsFunc(p.All(readsEvents), func(read *client.Use) bool { return read.Goroutine == sent.Goroutine || read.Signals() }) {
			sent.What = client.Attended
		}
	}
	p.CheckFlushed("call Flush before Close")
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
			change := client.Change{Topic: c.Field(resource, "Name"), Cleanup: c.Entry(entries, "Name", "Value", client.CleanupPolicy)}
			if strings.HasPrefix(entries[0].CallName(), "StringMapTo") {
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
