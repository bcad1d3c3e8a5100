package kafkago

import (
	"cmp"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

func literal(c *client.Call, o *value.Object) {
	if c.Package() == "kafka-go" && c.Func.Name == "Writer" {
		register(c, o).Model.SharesConnections = true // only NewWriter makes a Transport for its Writer
	}
}

// newWriter copies a WriterConfig into a Writer, whose fields the program may still change.
func newWriter(c *client.Call) value.Value {
	config := c.Arg(0)
	writer, pointer := c.NewObject()
	for _, name := range []string{"Topic", "Balancer", "MaxAttempts", "Async", "BatchSize", "BatchTimeout", "Logger", "ErrorLogger"} {
		c.Preset(writer, c.Field(config, name), name)
	}
	c.Preset(writer, client.Or(c.Field(config, "RequiredAcks"), client.Default(client.AllReplicas), client.IsZero), "RequiredAcks")
	c.Preset(writer, client.Text("the brokers"), "Addr")
	p := register(c, writer)
	if config[0].Kind == value.Struct {
		p.Configured, p.Model.Config = config[0].Origin, config[0].Origin.Position()
	}
	if client.Empty(c.Field(config, "Brokers")) {
		p.Reject("the WriterConfig has no Brokers, so kafka.NewWriter panics", "list the brokers", "")
	}
	return pointer
}

// register makes a producer of a Writer. Its fields are read on every write,
// so they are not looked at until the first one.
func register(c *client.Call, writer *value.Object) *client.Producer {
	p := c.NewProducer()
	writer.Handle, p.Object, p.State = p, writer, value.Of(writer.Atom())
	p.Model.NoIdempotence, p.Model.Idempotent = true, model.Always(false)
	p.Settle = func() { settle(c, p) }
	p.Finish = func() {
		if p.Escapes && p.Model.Open { // whoever is handed the Writer can set its fields
			client.LeaveOpen(p.Model.Acks)
			client.LeaveOpen(p.Model.Lingers)
			client.LeaveOpen(p.Model.Retries)
			client.LeaveOpen(p.Model.Partitioner)
		}
	}
	return p
}

func settle(c *client.Call, p *client.Producer) {
	writer := p.State.(value.Value)
	acks := client.Read(p, c.Field(writer, "RequiredAcks"), client.Int)
	p.Model.Acks = client.Convert(acks, client.Acks)
	p.CheckAcks(acks)
	// Zero or less means the default of ten attempts, so it is no choice of the user's.
	attempts := client.Or(c.Field(writer, "MaxAttempts"), client.Default(10), func(a value.Alt) bool { return a.Kind != value.Unknown && a.Int <= 0 })
	p.Model.Retries = client.Convert(client.Read(p, attempts, client.Int), client.Above(1))
	byDefault := model.Partitioner{Scheme: model.RoundRobin, Name: "kafka-go's default balancer"}
	balancer := client.Or(c.Field(writer, "Balancer"), client.Unset(), func(a value.Alt) bool { return a.IsZero() && !a.Implicit })
	c.ReadPartitioner(p, balancer, Dialect, byDefault)
	noteOptions(p)

	async := client.Read(p, c.Field(writer, "Async"), client.Bool)
	p.Model.Results = model.Results{Route: model.Completion, Failures: model.Outlet{On: async}}
	if _, on := async.Certainly(model.Is(true)); on {
		p.Model.Results.Failures.Read = !c.Field(writer, "Completion").All(client.IgnoresError)
		p.Model.Results.Logged = !client.Empty(c.Field(writer, "ErrorLogger")) || !client.Empty(c.Field(writer, "Logger"))
	}
	p.Model.Lingers = lingers(c, writer, async)
}

// lingers joins the three settings that each put an end to the wait for a full batch. Zero or less means the default.
func lingers(c *client.Call, writer value.Value, async model.Setting[bool]) model.Setting[bool] {
	setting := client.Convert(async, model.Is(false))
	for _, name := range []string{"BatchSize", "BatchTimeout"} {
		if !setting.Possibly(model.Is(false)) { // otherwise the rest need not be traced
			v := c.Field(writer, name)
			unset := v.All(func(a *value.Atom) bool { n, ok := client.Int(a); return ok && n <= 0 })
			setting = append(setting, model.Choice[bool]{Value: unset, Known: !v.Any(isUnknown), Open: v.Open()})
		}
	}
	return setting
}

func isUnknown(a *value.Atom) bool { return a.Kind == value.Unknown }

// isOneMessage reports whether the messages of a call are written out in it, or in a wrapper's, and number one.
func isOneMessage(list value.Value) bool {
	return list.All(func(a *value.Atom) bool {
		return a.Kind == value.List && a.Origin.Node != nil && a.Origin.Node.Op == ir.Composite && !a.Growing && len(a.Elems) == 1 && !a.Elems[0].Many
	})
}

// writers returns the Writer structs that the receiver points to.
func writers(c *client.Call) value.Value {
	if c.Recv.Kind == value.Pointer {
		return c.Recv.Cell.Value()
	}
	return value.Value{c.Recv}
}

func producerOf(c *client.Call, writer value.Alt) *client.Producer {
	if writer.Kind != value.Struct {
		return c.Unresolved(c.Client)
	}
	if p, ok := writer.Object.Handle.(*client.Producer); ok {
		return p
	}
	if writer.Object.Rest.Value().Any(func(a *value.Atom) bool { return a.Kind == value.Unknown }) {
		return c.Unresolved(c.Client)
	}
	made := *c // a zero Writer, which no literal announced
	made.At, made.Result = cmp.Or(writer.Origin, c.At), writer.Type
	return register(&made, writer.Object)
}

func write(c *client.Call) {
	c.Each(writers(c), func(alt value.Alt) {
		p, writer := producerOf(c, alt), value.Value{alt}
		p.State = writer // this may be a copy of the literal
		topic := c.Field(writer, "Topic")
		async, known := c.Held(writer, "Async").Constant()
		c.Elements(c.Arg(1), func(msg value.Alt) {
			m := c.MessageOf(msg)
			m.Alone, m.Retained = isOneMessage(c.Arg(1)), known && async.Int != 0
			m.Rejections = refusals(c, writer, topic, m)
			if !takesMessageTopic(c) {
				m.Topic = topic
			} else if !client.Empty(topic) {
				m.Topic = client.Or(m.Topic, topic, func(a value.Alt) bool { return a.IsZero() || client.Inherited(a) })
			}
			c.Send(p, m)
		})
	})
}

// takesMessageTopic reports whether this version of the Writer lets a message name its topic.
func takesMessageTopic(c *client.Call) bool { return client.Since(c.Version(c.Func.Pkg), "v0.4.9") }

// oldRefusals is refusals for the versions in which only the Writer names the topic.
// They ignore the message's Topic, but before v0.4.1 it must be empty or the Writer's.
func oldRefusals(c *client.Call, topic value.Value, m client.Message, at source.Position) []model.Rejection {
	if client.Empty(topic) {
		return []model.Rejection{client.Rejection("the Writer has no Topic, which this version of kafka-go needs, so it cannot write", "set it, or upgrade to v0.4.9 or later", "", at)}
	}
	want, fixed := topic.Constant()
	if have, set := m.Topic.Constant(); fixed && set && have.Text != "" && have.Text != want.Text && !client.Since(c.Version(c.Func.Pkg), "v0.4.1") {
		return []model.Rejection{client.Rejection("the message's Topic is not the Writer's, so the write fails", "remove it", "", m.Made.Position(), at)}
	}
	return nil
}

// refusals mirrors the checks of WriteMessages.
func refusals(c *client.Call, writer, topic value.Value, m client.Message) []model.Rejection {
	const fails = ", so every write fails"
	made, at := m.Made.Position(), writer[0].Origin.Position()
	switch {
	case client.Empty(c.Field(writer, "Addr")):
		return []model.Rejection{client.Rejection("the Writer has no Addr"+fails, "set it with kafka.TCP", "", at)}
	case !takesMessageTopic(c):
		return oldRefusals(c, topic, m, at)
	case c.LacksTopic(topic) && c.LacksTopic(m.Topic):
		return []model.Rejection{client.Rejection("neither the Writer nor the message has a Topic"+fails, "set it on one of them", "", made, at)}
	case isSet(topic) && len(m.Topic) == 1 && client.Inherited(m.Topic[0]) && m.Topic[0].Opaque.NonNil:
		return []model.Rejection{client.Rejection("a consumed message still has its Topic, and the Writer has one too"+fails, "clear the message's Topic first", "", c.At.Position(), at)}
	case isSet(topic) && isSet(m.Topic) || sameUnknown(topic, m.Topic):
		return []model.Rejection{client.Rejection("Topic is set on both the Writer and the message"+fails, "set it on only one of them", "", m.Topic.Usual(value.Declared)[0].Set.Position(), topic.Usual(value.Declared)[0].Set.Position())}
	}
	return nil
}

// isSet reports whether the program gives a topic that is not empty on the default path.
func isSet(topic value.Value) bool {
	return !slices.ContainsFunc(topic.Usual(value.Declared), func(a value.Alt) bool {
		return a.Set == nil || a.IsZero() || a.Kind == value.Unknown && !a.Opaque.NonNil
	})
}

// sameUnknown reports whether one run-time topic is set in both places, which fails whether it is empty or not.
func sameUnknown(a, b value.Value) bool {
	return len(a) == 1 && len(b) == 1 && a[0].Kind == value.Unknown && b[0].Kind == value.Unknown &&
		a[0].Opaque.ID == b[0].Opaque.ID && a[0].Set != nil && b[0].Set != nil
}
