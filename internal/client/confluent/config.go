package confluent

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// properties reads the ConfigMap of one producer.
type properties struct {
	*client.Call
	p      *client.Producer
	config value.Value
}

// get returns a property that may go by several names, at the top level or as a topic property.
func (s properties) get(names ...string) value.Value {
	out := client.Unset()
	absent := func(a value.Alt) bool { return a.Atom == value.Absent }
	for _, name := range names {
		for _, path := range [][]string{{name}, {"topic." + name}, {"{topic}." + name}, {"default.topic.config", name}} {
			if v := s.Field(s.config, path...); !slices.ContainsFunc(v, func(a value.Alt) bool { return a.Set != nil }) {
				if len(path) == 1 && path[0] == names[0] {
					out = v
				}
			} else {
				out = client.Or(v, out, func(a value.Alt) bool { return absent(a) || a.Set == nil && a.Kind != value.Unknown })
			}
		}
	}
	return out
}

// number reads a numeric or boolean property, however it is spelt.
func (s properties) number(byDefault int64, names ...string) model.Setting[int64] {
	return client.Read(s.p, s.get(names...), func(a *value.Atom) (int64, bool) {
		if a.Kind == value.Nil {
			return byDefault, true
		}
		if a.Kind != value.Const || a.Type.Kind != reflect.String {
			return client.Int(a)
		}
		switch strings.ToLower(a.Text) {
		case "true", "t":
			return 1, true
		case "false", "f":
			return 0, true
		case "all":
			return -1, true
		}
		n, err := strconv.ParseInt(a.Text, 10, 64)
		return n, err == nil
	})
}

func (s properties) flag(byDefault int64, name string) model.Setting[bool] {
	return client.Convert(s.number(byDefault, name), client.Not(0))
}

func partitioner(a *value.Atom) (model.Partitioner, bool) {
	if a.Kind == value.Nil {
		return model.Partitioner{Scheme: model.CRC32, Name: "librdkafka's default partitioner"}, true
	}
	p := model.Partitioner{Name: fmt.Sprintf("partitioner %q", a.Text), HashesEmptyKey: a.Text != "consistent_random" && a.Text != "random"}
	switch a.Text {
	case "consistent", "consistent_random":
		p.Scheme = model.CRC32
	case "murmur2", "murmur2_random":
		p.Scheme = model.Murmur2
	case "fnv1a", "fnv1a_random":
		p.Scheme = model.FNV1a
	case "random":
		p.Scheme = model.Random
	}
	return p, p.Scheme != ""
}

func construct(c *client.Call) value.Value {
	p := c.NewProducer()
	s := properties{c, p, c.Arg(0)}
	m := &p.Model
	if maps := c.Field(s.config); maps[0].Kind == value.Map {
		p.Configured, m.Config = maps[0].Origin, maps[0].Origin.Position()
	}
	transactional := client.Read(p, s.get("transactional.id"), client.Given)
	given, ok := transactional.Certainly(model.Is(true))
	m.Transactional = ok && given.Set.IsValid() && !slices.ContainsFunc(s.get("transactional.id"), client.Inherited)
	// librdkafka takes an empty ID for none, so one that may be empty excuses findings but causes none.
	hasID := m.Transactional && !slices.ContainsFunc(s.get("transactional.id"), client.MayBeEmpty)
	m.Idempotent = s.flag(0, "enable.idempotence")
	if _, off := s.flag(1, "enable.idempotence").Certainly(model.Is(false)); m.Transactional && !off {
		m.Idempotent = model.Always(true)
	}
	m.Retries = client.Convert(s.number(math.MaxInt32, "retries", "message.send.max.retries"), client.Above(0))
	m.Acks = client.Convert(s.number(client.AllReplicas, "acks", "request.required.acks"), client.Acks)
	m.Partitioner = client.Read(p, s.get("partitioner"), partitioner)
	m.Reorders = true
	_, batches := s.flag(0, "go.batch.producer").Certainly(model.Is(true))
	p.State = &state{batches: batches, serializesKeys: serializes(c) && !client.Empty(c.Arg(1))}
	c.Sharpen(func() {
		s.validateIdempotence(hasID)
		s.validateTimeouts(hasID)
		s.validateEntries()
		s.noteOptions()
	})
	reports := s.flag(1, "go.delivery.reports")
	p.Finish = func() {
		if sent := append(p.All(reportsToEvents), p.All(client.Attended)...); hasID && len(sent) > 0 && !p.May(initsTransaction) {
			m.Open = true
			p.Reject("the producer is transactional but nothing calls InitTransactions, so every send fails", "call InitTransactions, then BeginTransaction", "", given.At, sent[0].Position())
		}
		noteReports(p, reports)
	}
	return c.Handle(p)
}

const fails = ", so kafka.NewProducer fails"

func (s properties) validateIdempotence(transactional bool) {
	p := s.p
	idempotent := p.Model.Idempotent
	if !transactional {
		idempotent = s.flag(0, "enable.idempotence")
	}
	acks := s.number(client.AllReplicas, "acks", "request.required.acks")
	p.CheckAcks(acks)
	if enabled, on := client.Certainly(idempotent, model.Is(true)); on {
		if at, ok := client.Certainly(acks, client.Not(client.AllReplicas)); ok {
			p.Reject(`idempotence needs "acks" to be "all"`+fails, advice(model.RequireAcks, ""), model.RequireAcks, at, enabled)
		}
		if at, ok := client.Certainly(s.number(maxInFlight, "max.in.flight", "max.in.flight.requests.per.connection"), client.Above(maxInFlight)); ok {
			p.Reject("idempotence allows at most 5 requests in flight"+fails, "use 5 or fewer", "", at, enabled)
		}
		if at, ok := client.Certainly(p.Model.Retries, model.Is(false)); ok {
			p.Reject("idempotence needs retries"+fails, `remove the "retries" property`, "", at, enabled)
		}
	} else if disabled, off := client.Certainly(p.Model.Idempotent, model.Is(false)); off {
		if transactional {
			p.Reject(`"transactional.id" needs idempotence`+fails, advice(model.EnableIdempotence, ""), model.EnableIdempotence, disabled)
		}
		if at, ok := client.Certainly(s.flag(0, "enable.gapless.guarantee"), model.Is(true)); ok {
			p.Reject(`"enable.gapless.guarantee" needs idempotence`+fails, advice(model.EnableIdempotence, ""), model.EnableIdempotence, at)
		}
	}
}

func (s properties) validateTimeouts(transactional bool) {
	const deliveryByDefault, transactionByDefault = 300_000, 60_000 // in milliseconds
	p := s.p
	timeout, limited := s.number(deliveryByDefault, "delivery.timeout.ms", "message.timeout.ms").Certainly(client.Above(0))
	if at, ok := client.Certainly(s.number(0, "linger.ms", "queue.buffering.max.ms"), client.Above(timeout.Value-1)); limited && ok {
		p.Reject(`"linger.ms" is not below the delivery timeout`+fails, "lower it", "", at, timeout.At)
	}
	if at, ok := client.Certainly(s.number(transactionByDefault, "transaction.timeout.ms"), client.Below(timeout.Value)); transactional && timeout.Explicit() && ok {
		p.Reject("the delivery timeout is above the transaction timeout"+fails, "lower it", "", timeout.At, at)
	}
}

// javaOnly lists properties of the Java producer that librdkafka does not have.
var javaOnly = []string{
	"buffer.memory", "interceptor.classes", "key.serializer", "max.block.ms", "max.request.size", "metric.reporters",
	"partitioner.class", "partitioner.ignore.keys", "receive.buffer.bytes", "schema.registry.url", "send.buffer.bytes", "value.serializer",
}

// validateEntries finds entries that are refused whatever the others are.
func (s properties) validateEntries() {
	p, maps := s.p, s.Field(s.config)
	if at, ok := client.Certainly(s.flag(0, "delivery.report.only.error"), model.Is(true)); ok {
		p.Reject(`the Go client does not support "delivery.report.only.error"`+fails, "remove it", "", at)
	}
	if name, ok := s.get("partitioner").Constant(); ok {
		if _, known := partitioner(name); !known {
			p.Reject(fmt.Sprintf("librdkafka has no partitioner %q", name.Text)+fails, advice(model.RouteByKey, ""), "", p.Model.Partitioner[0].At)
		}
	}
	if len(maps) != 1 || maps[0].Kind != value.Map {
		return
	}
	for _, entry := range maps[0].Object.Entries {
		v := entry.Cell.Value().Usual(value.Implied)
		if entry.Key.Kind != value.Const || len(v) == 0 || slices.ContainsFunc(v, func(a value.Alt) bool { return a.Set == nil }) {
			continue
		}
		name, at := entry.Key.Text, v[0].Set.Position()
		switch {
		case slices.Contains(javaOnly, name) && !serializes(s.Call):
			p.Reject(fmt.Sprintf("%q is a property of the Java client that librdkafka does not have", name)+fails, "remove it", "", at)
		case name == "go.delivery.reports" && v.All(func(a *value.Atom) bool { return a.Type.Kind == reflect.String }):
			p.Reject(`"go.delivery.reports" is given as a string`+fails, "give a bool", "", at)
		case v.All(isUnsupported):
			p.Reject(fmt.Sprintf("the value of %q has type %s, which a ConfigMap does not take", name, v[0].Type.Kind)+fails, "give an int, bool or string", "", at)
		}
	}
}

// isUnsupported reports whether a is a number of a type other than int. A named type may be a Stringer.
func isUnsupported(a *value.Atom) bool {
	return a.Type.Name == "" && reflect.Int < a.Type.Kind && a.Type.Kind <= reflect.Float64
}
