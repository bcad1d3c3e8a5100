// Package sarama gives the meaning of Sarama's API, under the IBM and Shopify paths.
package sarama

import (
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Client describes Sarama.
var Client = client.Client{
	Name:      "sarama",
	Modules:   []string{"github.com/IBM/sarama", "github.com/Shopify/sarama", "gopkg.in/Shopify/sarama.v1"},
	Package:   "sarama",
	Producers: []string{"SyncProducer", "AsyncProducer", "SyncProducerContext"},
	Sends:     []string{"SendMessage", "SendMessages", "SendMessageContext", "SendMessagesContext", "Input"},
	Uses:      []string{"Errors", "Successes", "BeginTxn", "Close", "AsyncClose"},
	Common:    []string{"Close"},
	Raw:       []string{"ProduceRequest.AddMessage"},
	Admin:     []string{"CreateTopic", "CreatePartitions", "AlterConfig", "IncrementalAlterConfig"},
	Message:   "ProducerMessage", Delivered: "ConsumerMessage",
	Configs: []string{"Config"},
	Aspects: map[model.Aspect][]string{
		model.Partitioning: {"Partitioner"}, model.Idempotence: {"Idempotent"}, model.Acknowledgement: {"RequiredAcks"}, model.Reporting: {"Errors"},
	},
	Interpret: interpret,
	Advice:    advice,
	Caveat:    caveat,
	Hashers:   hashers,
	Library:   imported,
	Fix:       fix,
}

// soundIdempotence is the first version whose idempotent producer recovers from a gap in its sequence numbers.
const soundIdempotence = "v1.61.1"

// connection is a sarama.Client, which lends its configuration to producers.
type connection struct{ config value.Value }

// The uses of an asynchronous producer's result channels.
const (
	readsErrors    = "Errors"
	readsSuccesses = "Successes"
	collectsErrors = "errors from Close"
)

func interpret(c *client.Call) value.Value {
	if pkg := c.Package(); pkg != "sarama" && pkg != "sarama.v1" {
		return nil
	}
	switch c.Func.Name {
	case "NewConfig":
		return newConfig(c, false)
	case "NewClient":
		return c.Handle(&connection{configOrDefault(c, c.Arg(1), false)})
	case "Client.Config":
		return configOf(c, value.Value{c.Recv})
	case "NewSyncProducer":
		return construct(c, configOrDefault(c, c.Arg(1), true), true)
	case "NewAsyncProducer":
		return construct(c, configOrDefault(c, c.Arg(1), false), false)
	case "NewSyncProducerFromClient":
		return construct(c, configOf(c, c.Arg(0)), true)
	case "NewAsyncProducerFromClient":
		return construct(c, configOf(c, c.Arg(0)), false)
	case "AsyncProducer.Input":
		return c.Handle(c.Producer())
	case "AsyncProducer.Errors", "AsyncProducer.Successes":
		return c.Handle(c.Use(c.Producer(), c.Func.Base(), c.At))
	case "ProduceRequest.AddMessage":
		partition := value.Of(c.Heap.Unknown(value.IntType, c.At)) // an argument, so chosen even if it is zero
		c.Send(c.Unresolved(c.Client), client.Message{
			At: c.At, Made: c.At, Topic: c.Arg(0), Partition: partition, Key: c.Key(c.Arg(2), "Key"), Binding: client.Always,
		})
	case client.SendMethod:
		c.Each(c.Arg(0), sender(c))
	}
	switch c.Func.Base() {
	case "SendMessage", "SendMessageContext":
		c.Each(c.Args[len(c.Args)-1], sender(c))
	case "SendMessages", "SendMessagesContext":
		c.Elements(c.Args[len(c.Args)-1], sender(c))
	case "Close", "AsyncClose":
		c.Use(c.Producer(), client.Closed, c.At)
		if c.Func.Name == "AsyncProducer.Close" && !c.Discarded {
			c.Use(c.Producer(), collectsErrors, c.At)
		}
	case "BeginTxn":
		c.Use(c.Producer(), beginsTransaction, c.At)
	default:
		administer(c)
	}
	return nil
}

func configOf(c *client.Call, clients value.Value) value.Value {
	var out value.Value
	for _, a := range clients.Prefer(func(a value.Alt) bool { return a.Kind != value.Nil }) {
		if conn, ok := a.Handle().(*connection); ok {
			out = append(out, conn.config.Under(a.When)...)
		} else {
			out = append(out, c.Field(value.Value{a}, "config")...)
		}
	}
	return out
}

func sender(c *client.Call) func(value.Alt) {
	p := c.Producer()
	return func(msg value.Alt) {
		if msg.Kind == value.Nil {
			return
		}
		if config, ok := p.State.(value.Value); ok {
			given := c.Field(config, "Producer", "Interceptors").Where(func(list value.Alt) bool { return !client.Inherited(list) })
			c.Elements(given, func(interceptor value.Alt) { c.Invoke(interceptor, "OnSend", c.At, value.Value{msg}) })
		}
		m := c.MessageOf(msg)
		m.WrapsKey, m.Retained = true, c.Func.Name == client.SendMethod
		if c.LacksTopic(m.Topic) {
			m.Rejections = []model.Rejection{client.Rejection("the message has no topic, so Sarama fails every send", "set Topic", "", m.Made.Position())}
		}
		c.Use(p, client.Attended, c.At)
		c.Send(p, m)
	}
}

func administer(c *client.Call) {
	change := client.Change{At: c.At, Topic: c.Arg(0)}
	var validateOnly value.Value
	switch c.Func.Name {
	case "ClusterAdmin.CreateTopic":
		change.Partitions, change.Cleanup = c.Field(c.Arg(1), "NumPartitions"), c.Field(c.Arg(1), "ConfigEntries", client.CleanupPolicy)
		validateOnly = c.Arg(2)
	case "ClusterAdmin.CreatePartitions":
		change.Grows, validateOnly = true, c.Arg(3)
	case "ClusterAdmin.AlterConfig":
		change.Topic, change.Cleanup, validateOnly = c.Arg(1), c.Field(c.Arg(2), client.CleanupPolicy), c.Arg(3)
	case "ClusterAdmin.IncrementalAlterConfig":
		change.Topic, validateOnly = c.Arg(1), c.Arg(3)
		if entry := c.Field(c.Arg(2), client.CleanupPolicy); !client.Removes(c.Field(entry, "Operation")) {
			change.Cleanup = c.Field(entry, "Value")
		}
	default:
		return
	}
	if dry, ok := validateOnly.Constant(); !ok || dry.Int == 0 {
		c.Change(change)
	}
}

func advice(remedy model.Remedy, version string) string {
	switch remedy {
	case model.EnableIdempotence:
		const set = "set Producer.Idempotent, with Producer.RequiredAcks = sarama.WaitForAll and Net.MaxOpenRequests = 1"
		if client.Since(version, soundIdempotence) {
			return set
		}
		return "first upgrade to github.com/IBM/sarama " + soundIdempotence + " or later, since before that an idempotent producer loses messages after a failure, and then " + set
	case model.RepairIdempotence:
		if !client.Since(version, soundIdempotence) {
			return "upgrade to github.com/IBM/sarama " + soundIdempotence + " or later"
		}
	case model.RouteByKey:
		h, _ := hashers.For("", version)
		return h.Advice
	case model.UseMurmur2:
		if h, ok := hashers.For(model.Murmur2, version); ok {
			return h.Advice
		}
		return "upgrade Sarama to v1.50.0 and use sarama.NewMurmur2Partitioner"
	case model.RequireAcks:
		return "set Producer.RequiredAcks to sarama.WaitForAll"
	case model.HonourPartition:
		return "set Producer.Partitioner to sarama.NewManualPartitioner"
	}
	return ""
}
