// Package kafkago gives the meaning of the API of segmentio/kafka-go.
package kafkago

import (
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Client describes kafka-go.
var Client = client.Client{
	Name:      "kafka-go",
	Modules:   []string{"github.com/segmentio/kafka-go"},
	Package:   "kafka-go",
	Producers: []string{"Writer"},
	Sends:     []string{"WriteMessages"},
	Uses:      []string{"Close"},
	Common:    []string{"Close"},
	Raw:       []string{"Conn.Write", "Conn.WriteMessages", "Conn.WriteCompressedMessages", "Conn.WriteCompressedMessagesAt", "Client.Produce", "Client.RawProduce"},
	Polls:     []string{"Reader.FetchMessage", "Reader.ReadMessage", "Conn.ReadMessage", "Batch.ReadMessage"},
	Admin:     []string{"CreateTopics", "CreatePartitions", "AlterConfigs", "IncrementalAlterConfigs"},
	Message:   "Message", Delivered: "Message",
	Configs: []string{"Writer", "WriterConfig"},
	Aspects: map[model.Aspect][]string{
		model.Partitioning: {"Balancer"}, model.Acknowledgement: {"RequiredAcks"},
		model.Batching: {"BatchTimeout", "BatchSize"}, model.Reporting: {"Completion", "Async"},
	},
	Interpret: interpret,
	Literal:   literal,
	Advice:    advice,
	Hashers:   hashers,
	Library:   imported,
	Fix:       fix,
}

func interpret(c *client.Call) value.Value {
	if c.Package() != "kafka-go" {
		return nil
	}
	switch c.Func.Name {
	case "NewWriter":
		return newWriter(c)
	case "Writer.WriteMessages":
		write(c)
	case "Writer.Close":
		c.Each(writers(c), func(w value.Alt) { c.Use(producerOf(c, w), client.Closed, c.At) })
	case "Reader.FetchMessage", "Reader.ReadMessage":
		fetched := c.Heap.Unknown(c.Result, c.At)
		c.Heap.Part(fetched, "Topic", value.StringType).Opaque.NonNil = true
		return value.Of(fetched)
	case "DialLeader", "Dialer.DialLeader":
		return dial(c, c.Arg(3))
	case "DialPartition", "Dialer.DialPartition":
		return dial(c, c.Field(c.Arg(3), "Topic"))
	case "NewConn":
		return dial(c, c.Arg(1))
	case "NewConnWith":
		return dial(c, c.Field(c.Arg(1), "Topic"))
	case "Conn.Write":
		writeConn(c, client.Message{At: c.At, Made: c.At, Topic: client.Unset(), Key: client.Unset(), Partition: client.Unset()})
	case "Conn.WriteMessages", "Conn.WriteCompressedMessages", "Conn.WriteCompressedMessagesAt":
		c.Elements(c.Args[len(c.Args)-1], func(msg value.Alt) { writeConn(c, c.MessageOf(msg)) })
	case "Conn.Close":
		c.Use(c.Producer(), client.Closed, c.At)
	case "Client.Produce", "Client.RawProduce":
		produce(c)
	case "Conn.CreateTopics", "Client.CreateTopics", "Client.CreatePartitions", "Client.AlterConfigs", "Client.IncrementalAlterConfigs":
		administer(c)
	}
	return nil
}

// unbatched registers a producer that writes straight to one partition, once.
func unbatched(c *client.Call) *client.Producer {
	p := c.NewProducer()
	p.MayOnlyConsume, p.Model.NoIdempotence = true, true
	p.Model.Partitioner = model.Always(model.Partitioner{Scheme: model.Manual, Name: "a fixed partition"})
	p.Model.Idempotent, p.Model.Retries, p.Model.Acks = model.Always(false), model.Always(false), model.Always(model.AcksAll)
	return p
}

func dial(c *client.Call, topic value.Value) value.Value {
	p := unbatched(c)
	p.Topic = topic
	return c.Handle(p)
}

func writeConn(c *client.Call, m client.Message) {
	p := c.Producer()
	if n, ok := m.Partition.Constant(); ok && n.Int != 0 {
		m.Rejections = append(m.Rejections, client.Rejection("Partition is set on a message for a Conn, so the write fails", "remove it; the Conn has its partition", "", m.Made.Position()))
	}
	if dialled := p.Topic; dialled != nil {
		want, fixed := dialled.Constant()
		if have, set := m.Topic.Constant(); fixed && set && have.Text != "" && have.Text != want.Text {
			m.Rejections = append(m.Rejections, client.Rejection("the message's Topic is not the one that the Conn was dialled for, so the write fails", "remove it", "", m.Made.Position(), p.Origin.Position()))
		}
		m.Topic = dialled
	}
	m.Binding, m.Partition = client.Always, value.Of(c.Heap.Unknown(value.IntType, c.At))
	c.Send(p, m)
}

// produce handles Client.Produce, each call of which has its own settings.
func produce(c *client.Call) {
	request := c.Arg(1)
	p := unbatched(c)
	p.Connectionless = true
	p.Model.Acks = client.Convert(client.Read(p, c.Field(request, "RequiredAcks"), client.Int), client.Acks)
	noteOptions(p)
	unknown := value.Of(c.Heap.Unknown(value.StringType, c.At))
	c.Send(p, client.Message{At: c.At, Made: c.At, Topic: c.Field(request, "Topic"), Key: unknown, Partition: unknown, Binding: client.Always})
}

func administer(c *client.Call) {
	each := func(list value.Value, read func(item value.Value, change *client.Change)) {
		c.Elements(list, func(item value.Alt) {
			change := client.Change{At: c.At}
			read(value.Value{item}, &change)
			c.Change(change)
		})
	}
	create := func(topic value.Value, change *client.Change) {
		change.Topic, change.Partitions = c.Field(topic, "Topic"), c.Field(topic, "NumPartitions")
		change.Cleanup = c.Cleanup(c.Field(topic, "ConfigEntries"), client.EntryFields{Name: "ConfigName", Value: "ConfigValue"})
	}
	if c.Func.Name == "Conn.CreateTopics" {
		each(c.Arg(0), create)
		return
	}
	request := c.Arg(1)
	if dry, ok := c.Field(request, "ValidateOnly").Constant(); ok && dry.Int != 0 {
		return
	}
	switch c.Func.Name {
	case "Client.CreateTopics":
		each(c.Field(request, "Topics"), create)
	case "Client.CreatePartitions":
		each(c.Field(request, "Topics"), func(topic value.Value, change *client.Change) {
			change.Topic, change.Grows = c.Field(topic, "Name"), true
		})
	case "Client.AlterConfigs", "Client.IncrementalAlterConfigs":
		each(c.Field(request, "Resources"), func(resource value.Value, change *client.Change) {
			change.Topic = c.Field(resource, "ResourceName")
			change.Cleanup = c.Cleanup(c.Field(resource, "Configs"), client.EntryFields{Name: "Name", Value: "Value", Op: "ConfigOperation"})
		})
	}
}

func advice(remedy model.Remedy, _ string) string {
	switch remedy {
	case model.EnableIdempotence:
		return "deduplicate in the consumer and declare //kafkalint:duplicates-ok, or use a client with idempotence"
	case model.RouteByKey, model.UseMurmur2:
		return hashers[0].Advice
	case model.RequireAcks:
		return "set RequiredAcks to kafka.RequireAll"
	case model.HonourPartition:
		return "use a Balancer that returns it"
	}
	return ""
}
