package franz

import (
	"math"
	"slices"
	"time"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// producerOptions are the options that bear on producing.
var producerOptions = []string{
	"AllowIdempotentProduceCancellation", "DefaultProduceTopic", "DefaultProduceTopicAlways", "DisableIdempotentWrite",
	"MaxBufferedRecords", "MaxProduceRequestsInflightPerBroker", "ProduceRequestTimeout", "ProducerLinger",
	"RecordDeliveryTimeout", "RecordPartitioner", "RecordRetries", "RequiredAcks", "TransactionalID",
}

// options is the state that a list of options leaves: the argument of the last of each name.
type options struct {
	call     *client.Call
	p        *client.Producer
	state    value.Value
	hooks    value.Value
	unknown  bool // one of them could be anything
	observes bool // a hook may see failed records
}

func (o options) get(name string) value.Value { return o.call.Field(o.state, name) }

// number reads an option, which has the value byDefault where it is not given.
func (o options) number(name string, byDefault int64) model.Setting[int64] {
	v := client.Or(o.get(name), client.Default(byDefault), func(a value.Alt) bool { return a.Kind == value.Nil })
	return client.Read(o.p, v, func(a *value.Atom) (int64, bool) { return a.Int, a.Kind == value.Const || a.Kind == value.Struct })
}

// given returns where an option is given, and whether it is on the default path.
func (o options) given(name string) (source.Position, bool) {
	return client.Certainly(client.Read(o.p, o.get(name), func(a *value.Atom) (bool, bool) {
		return a.Kind != value.Nil, !client.Inherited(value.Alt{Atom: a}) || a.Type != ir.Invalid
	}), model.Is(true))
}

func (o *options) apply(option value.Alt) {
	c := o.call
	switch name := option.CallName(); {
	case option.Type.Name == "ConsumerOpt" || option.Type.Name == "GroupOpt":
		o.p.Consumes = true
	case name == "WithHooks":
		o.observes = true
		c.Elements(option.Opaque.Args[0], func(hook value.Alt) { o.hooks = append(o.hooks, hook) })
	case name == "WithLogger" || slices.Contains(producerOptions, name):
		argument := value.Of(value.Bool(true, option.Origin))
		if len(option.Opaque.Args) > 0 {
			argument = option.Opaque.Args[0]
			if name == "RequiredAcks" { // Acks{} is a choice, although it is zero
				argument = argument.Map(func(a value.Alt) *value.Atom {
					explicit := *a.Atom
					explicit.Implicit = false
					return &explicit
				})
			}
		}
		o.p.MayOnlyConsume = o.p.MayOnlyConsume && name == "WithLogger"
		c.Put(o.state, client.Text(name), argument, option.Origin)
	case option.Kind == value.Unknown && (name == "" || option.Opaque.Call.Pkg != c.Func.Pkg):
		o.observes, o.unknown = true, true
		for _, name := range producerOptions { // it could be any of them
			c.Put(o.state, client.Text(name), value.Of(c.Heap.Part(option.Atom, name, ir.Invalid)), option.Origin)
		}
	}
}

func construct(c *client.Call) value.Value {
	p := c.NewProducer()
	p.MayOnlyConsume = true
	_, state := c.NewObject()
	o := options{call: c, p: p, state: state}
	c.Elements(c.Arg(0), o.apply)
	// Consumers often share a producer's options. So a client without sends is a producer only
	// if it has such options and is also handed to code that cannot be seen.
	configured := !p.MayOnlyConsume
	p.MayOnlyConsume, p.State = true, o

	p.Topic = c.Held(state, "DefaultProduceTopic")
	m := &p.Model
	m.Idempotent = client.Convert(o.number("DisableIdempotentWrite", 0), model.Is[int64](0))
	m.Retries = client.Convert(o.number("RecordRetries", math.MaxInt64), client.Above(lastAttemptWithoutRetry(m.Version)))
	m.Acks = client.Convert(o.number("RequiredAcks", client.AllReplicas), client.Acks)
	byDefault := model.Partitioner{Scheme: model.Murmur2, Name: "franz-go's default partitioner", HashesEmptyKey: true}
	c.ReadPartitioner(p, o.get("RecordPartitioner"), Dialect, byDefault)
	transactionAt, transactional := o.given("TransactionalID")
	m.Transactional = transactional
	inFlight := o.number("MaxProduceRequestsInflightPerBroker", 1)
	_, m.Reorders = inFlight.Certainly(client.Above(1))
	m.KeepsOrder = !inFlight.Possibly(client.Above(1))
	if !o.unknown {
		c.Sharpen(func() {
			o.validate()
			o.noteOptions()
		})
	}
	p.Finish = func() {
		noteBound(p, p.Escapes || losesBound(&p.Lost.Model)) // by sends that are not traced to it
		p.MayOnlyConsume = !configured || !p.Escapes
		m.Results.Route = model.Promises
		p.NoteUnflushed()
		p.NoteMiddleware()
		if sent := p.All(sends); m.Transactional && len(sent) > 0 && !p.May(beginsTransaction) {
			m.Open = true
			p.Reject("the client is transactional but no transaction is begun, so franz-go fails every send", "produce between BeginTransaction and EndTransaction", "", transactionAt, sent[0].Position())
		}
	}
	return c.Handle(p)
}

// lastAttemptWithoutRetry is the largest RecordRetries that sends a record only once.
func lastAttemptWithoutRetry(version string) int64 {
	if client.Since(version, "v1.19.0") {
		return 0
	}
	return 1
}

const fails = ", so kgo.NewClient fails"

// validate mirrors the checks of kgo's configuration.
func (o options) validate() {
	p := o.p
	inFlight := o.number("MaxProduceRequestsInflightPerBroker", 1)
	disabledAt, disabled := client.Certainly(p.Model.Idempotent, model.Is(false))
	if _, idempotent := p.Model.Idempotent.Certainly(model.Is(true)); idempotent {
		if at, ok := client.Certainly(o.number("RequiredAcks", client.AllReplicas), client.Not(client.AllReplicas)); ok {
			p.Reject("idempotent writes, which are on by default, need acknowledgement by all replicas"+fails, "use kgo.AllISRAcks()", model.RequireAcks, at)
		}
		if at, ok := client.Certainly(inFlight, client.Not(1)); ok {
			p.Reject("MaxProduceRequestsInflightPerBroker cannot be set for idempotent writes"+fails, "remove the option", "", at)
		}
	} else if at, ok := client.Certainly(inFlight, client.Below(1)); ok {
		p.Reject("MaxProduceRequestsInflightPerBroker is below 1"+fails, "use 1 or more", "", at)
	}
	if transactionAt, ok := o.given("TransactionalID"); ok {
		if client.Empty(o.get("TransactionalID")) {
			p.Reject("TransactionalID is empty"+fails, "give an ID, or leave the option out", "", transactionAt)
		}
		if disabled {
			p.Reject("transactions need idempotent writes"+fails, advice(model.EnableIdempotence, ""), model.EnableIdempotence, disabledAt, transactionAt)
		}
		if at, ok := o.given("AllowIdempotentProduceCancellation"); ok {
			p.Reject("AllowIdempotentProduceCancellation cannot be used with transactions"+fails, "remove the option", "", at, transactionAt)
		}
	}
	if at, ok := o.given("DefaultProduceTopicAlways"); ok && client.Empty(o.get("DefaultProduceTopic")) {
		p.Reject("DefaultProduceTopicAlways needs a default topic"+fails, "add kgo.DefaultProduceTopic", "", at)
	}
	for _, limit := range []struct {
		option, problem string
		byDefault       time.Duration
		broken          func(int64) bool
	}{
		{"RecordDeliveryTimeout", "is under a second", 0, func(n int64) bool { return n != 0 && n < int64(time.Second) }},
		{"ProduceRequestTimeout", "is under 100 ms", time.Second, client.Below(int64(100 * time.Millisecond))},
		{"ProducerLinger", "is over a minute", 0, client.Above(int64(time.Minute))},
		{"MaxBufferedRecords", "is below 1", 1, client.Below(1)},
	} {
		if at, ok := client.Certainly(o.number(limit.option, int64(limit.byDefault)), limit.broken); ok {
			p.Reject(limit.option+" "+limit.problem+fails, "give a value within that limit", "", at)
		}
	}
}
