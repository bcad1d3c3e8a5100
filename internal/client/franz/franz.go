// Package franz gives the meaning of the API of franz-go's kgo and kadm packages.
package franz

import (
	"reflect"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Client describes franz-go.
var Client = client.Client{
	Name:      "franz-go",
	Modules:   []string{"github.com/twmb/franz-go"},
	Package:   "kgo",
	Producers: []string{"Client", "GroupTransactSession"},
	Sends:     []string{"Produce", "TryProduce", "ProduceSync"},
	Uses:      []string{"Flush", "BufferedProduceRecords", "Begin", "BeginTransaction", "End", "EndAndBeginTransaction", "Close", "CloseAllowingRebalance"},
	Common:    []string{"Begin", "End", "Close"},
	Signatures: map[string]*ir.Type{"Flush": {
		Params: []*ir.Type{{Kind: reflect.Interface, Pkg: "context", Name: "Context"}}, Results: []*ir.Type{{Kind: reflect.Interface, Name: "error"}},
	}},
	Polls:   []string{"Client.PollFetches", "Client.PollRecords", "Fetches.Records", "Fetches.RecordsAll", "FetchesRecordIter.Next", "FetchPartition.Records"},
	Visits:  []string{"EachRecord"},
	Admin:   []string{"CreateTopic", "CreateTopics", "CreatePartitions", "UpdatePartitions", "AlterTopicConfigs", "AlterTopicConfigsState"},
	Message: "Record", Delivered: "Record",
	Configs: []string{"Opt", "ProducerOpt"},
	Aspects: map[model.Aspect][]string{
		model.Partitioning: {"RecordPartitioner"}, model.Idempotence: {"DisableIdempotentWrite"}, model.Acknowledgement: {"RequiredAcks"}, model.Reporting: {"WithLogger"},
	},
	Keyers:    []string{"KeyStringRecord", "KeySliceRecord"},
	Interpret: interpret,
	Advice:    advice,
	Caveat:    func(remedy model.Remedy, p *model.Producer) string { return conflicts(remedy, p) + caveat(remedy, p) },
	Hashers:   hashers,
	Library:   imported,
	Fix:       fix,
}

const (
	beginsTransaction = "begin"
	sends             = "send"
)

func interpret(c *client.Call) value.Value {
	if c.Package() == "kadm" {
		return administer(c)
	}
	if c.Package() != "kgo" {
		return nil
	}
	switch c.Func.Name {
	case "NewClient", "NewGroupTransactSession":
		return construct(c)
	case "GroupTransactSession.Client":
		return c.Handle(c.Producer())
	case "NoAck":
		return acks(c, 0)
	case "LeaderAck":
		return acks(c, 1)
	case "AllISRAcks":
		return acks(c, client.AllReplicas)
	case "StringRecord", "SliceRecord":
		_, record := c.NewObject()
		c.Put(record, client.Text("Value"), c.Arg(0), c.At)
		return record
	case "KeyStringRecord", "KeySliceRecord":
		return keyedRecord(c)
	case "FirstErrPromise.Err":
		c.Wait()
	}
	if receiver := c.Func.Name[:len(c.Func.Name)-len(c.Func.Base())]; receiver == "Client." || receiver == "GroupTransactSession." {
		method(c, c.Producer())
	}
	return nil
}

func acks(c *client.Call, n int64) value.Value {
	return value.Of(&value.Atom{Kind: value.Const, Type: c.Result, Origin: c.At, Int: n})
}

func keyedRecord(c *client.Call) value.Value {
	key := c.Arg(0)
	if c.Func.Name == "KeyStringRecord" { // a literal "" becomes a nil key
		key = key.Map(func(a value.Alt) *value.Atom {
			if a.IsZero() {
				return &value.Atom{Kind: value.Nil, Type: a.Type, Origin: a.Origin, Parts: a.Parts}
			}
			return a.Atom
		})
	}
	_, record := c.NewObject()
	c.Put(record, client.Text("Key"), key, c.At)
	c.Put(record, client.Text("Value"), c.Arg(1), c.At)
	return record
}

func method(c *client.Call, p *client.Producer) {
	switch c.Func.Base() {
	case "ProduceSync":
		c.Elements(c.Arg(1), sender(c, p))
		noteBound(p, !client.IsEndless(c.Arg(0)))
	case "Produce", "TryProduce":
		c.Each(c.Arg(1), sender(c, p))
		noteBound(p, !client.IsEndless(c.Arg(0)))
		produceAsync(c, p)
	case "Flush", "End", "EndAndBeginTransaction":
		c.Use(p, client.Flushed, c.At)
		c.Wait()
	case "BufferedProduceRecords": // polling it until it is 0 is a flush by hand
		c.Use(p, client.Flushed, c.At)
	case "Close", "CloseAllowingRebalance":
		c.Use(p, client.Closed, c.At)
	case "BeginTransaction", "Begin":
		c.Use(p, beginsTransaction, c.At)
	}
}

func sender(c *client.Call, p *client.Producer) func(value.Alt) {
	return func(record value.Alt) {
		if record.Kind == value.Nil {
			return
		}
		if ctx := c.Held(value.Value{record}, "Context"); len(ctx) > 0 && !client.Empty(ctx) { // it takes the place of the call's
			noteBound(p, !client.IsEndless(ctx))
		}
		o, resolved := p.State.(options)
		if resolved {
			for _, hook := range o.hooks {
				c.Invoke(hook, "OnProduceRecordBuffered", c.At, value.Value{record})
			}
		}
		m := c.MessageOf(record)
		m.Retained = c.Func.Base() != "ProduceSync"
		if resolved {
			always := !client.Empty(o.get("DefaultProduceTopicAlways")) && o.get("DefaultProduceTopicAlways").All(isConstant)
			byDefault := o.get("DefaultProduceTopic")
			m.Topic = client.Or(m.Topic, byDefault, func(a value.Alt) bool {
				return a.IsZero() || (always || client.Inherited(a)) && !client.Empty(byDefault)
			})
			if c.LacksTopic(m.Topic) && c.LacksTopic(byDefault) {
				m.Rejections = []model.Rejection{client.Rejection("the record has no topic and the client no default one, so franz-go fails every send",
					"set Topic, or use kgo.DefaultProduceTopic", "", m.Made.Position(), p.Origin.Position())}
			}
		}
		c.Use(p, sends, c.At)
		c.Send(p, m)
	}
}

func isConstant(a *value.Atom) bool { return a.Kind == value.Const }

// produceAsync records what becomes of the result of Produce.
func produceAsync(c *client.Call, p *client.Producer) {
	promise := c.Field(c.Arg(2))
	c.Callback(promise, c.At)
	use, signals := client.Unattended, promise.Any(client.Signals)
	if signals {
		use = client.Attended
	}
	call := p.SendAsync(c, c.Use(p, use, c.At))
	call.Signals = signals
	if o, resolved := p.State.(options); resolved && promise.All(client.IgnoresError) {
		call.Fate, call.Taker, call.Open = model.Ignored, dropped(c, promise), promise.Open()
		p.Model.Results.Logged = !client.Empty(o.get("WithLogger")) || o.observes
	}
	c.OnCancel(c.Arg(0), func(cancel value.Origin) { call.Cancelled = cancel.Position() })
	c.OnRequestEnd(c.Arg(0), func(taken value.Origin) { call.Request = taken.Position() })
}

// dropped returns the call that drops a result: a wrapper's caller, if that is who passes no promise.
func dropped(c *client.Call, promise value.Value) source.Position {
	if written := promise[0].Origin; written.Frame.Calls(c.At.Frame) && !promise[0].Implicit {
		return written.Position()
	}
	return c.At.Position()
}

func administer(c *client.Call) value.Value {
	change := client.Change{At: c.At}
	each := func(topic value.Alt) {
		change.Topic = value.Value{topic}
		c.Change(change)
	}
	switch c.Func.Name {
	case "StringPtr":
		return value.Of(&value.Atom{Kind: value.Pointer, Type: c.Result, Origin: c.At, Cell: c.Heap.NewCell(value.StringType, c.Arg(0))})
	case "Client.CreateTopic":
		change.Partitions, change.Cleanup = c.Arg(1), c.Field(c.Arg(3), client.CleanupPolicy)
		c.Each(c.Arg(4), each)
	case "Client.CreateTopics":
		change.Partitions, change.Cleanup = c.Arg(1), c.Field(c.Arg(3), client.CleanupPolicy)
		c.Elements(c.Arg(4), each)
	case "Client.CreatePartitions", "Client.UpdatePartitions":
		change.Grows = true
		c.Elements(c.Arg(2), each)
	case "Client.AlterTopicConfigs", "Client.AlterTopicConfigsState":
		change.Cleanup = c.Cleanup(c.Arg(1), client.EntryFields{Name: "Name", Value: "Value", Op: "Op"})
		c.Elements(c.Arg(2), each)
	}
	return nil
}

func advice(remedy model.Remedy, _ string) string {
	switch remedy {
	case model.EnableIdempotence:
		return "remove kgo.DisableIdempotentWrite"
	case model.RouteByKey, model.UseMurmur2:
		return "use franz-go's default partitioner"
	case model.RequireAcks:
		return "use kgo.AllISRAcks()"
	case model.HonourPartition:
		return "add kgo.RecordPartitioner(kgo.ManualPartitioner())"
	}
	return ""
}

// conflicts adds to the advice for idempotence the options with which kgo would refuse it.
func conflicts(remedy model.Remedy, p *model.Producer) string {
	names := client.Unsound(p, acksOption, inFlightOption)
	if remedy != model.EnableIdempotence || len(names) == 0 {
		return ""
	}
	return ", together with kgo." + strings.Join(names, " and kgo.")
}
