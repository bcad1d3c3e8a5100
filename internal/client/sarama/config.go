package sarama

import (
	"reflect"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

const beginsTransaction = "BeginTxn"

// newConfig returns what sarama.NewConfig does, as far as it is not zero.
func newConfig(c *client.Call, successes bool) value.Value {
	made := *c
	made.Result = &ir.Type{Kind: reflect.Pointer, Elem: &ir.Type{Kind: reflect.Struct, Pkg: c.Func.Pkg, Name: "Config"}}
	config, pointer := made.NewObject()
	c.Preset(config, client.Default(1), "Producer", "RequiredAcks")
	c.Preset(config, client.Default(3), "Producer", "Retry", "Max")
	c.Preset(config, client.Default(1), "Producer", "Return", "Errors")
	c.Preset(config, client.Default(5), "Net", "MaxOpenRequests")
	if successes {
		c.Preset(config, client.Default(1), "Producer", "Return", "Successes")
	}
	for _, fields := range [][]string{{"Producer", "Partitioner"}, {"Version"}} {
		preset := c.Heap.Unknown(ir.Invalid, value.Origin{})
		preset.Implicit, preset.Opaque.NonNil = true, true
		c.Preset(config, value.Of(preset), fields...)
	}
	return pointer
}

func configOrDefault(c *client.Call, config value.Value, successes bool) value.Value {
	// A nil beside a real configuration is one that has not been set up yet.
	config = config.Prefer(func(a value.Alt) bool { return a.Kind != value.Nil || !a.Implicit })
	return client.Or(config, newConfig(c, successes), client.IsZero)
}

// settings reads the configuration of one producer.
type settings struct {
	*client.Call
	p      *client.Producer
	config value.Value
}

func (s settings) field(path string) value.Value {
	return s.Field(s.config, strings.Split(path, ".")...)
}

func (s settings) number(path string) model.Setting[int64] {
	return client.Read(s.p, s.field(path), client.Int)
}

func (s settings) flag(path string) model.Setting[bool] {
	return client.Read(s.p, s.field(path), client.Bool)
}

func construct(c *client.Call, config value.Value, sync bool) value.Value {
	p := c.NewProducer()
	s := settings{c, p, config}
	p.State = config
	if config[0].Kind == value.Pointer && config[0].Origin != c.At {
		p.Configured, p.Model.Config = config[0].Origin, config[0].Origin.Position()
	}
	p.Model.Idempotent = s.flag("Producer.Idempotent")
	p.Model.Retries = client.Convert(s.number("Producer.Retry.Max"), client.Above(0))
	transactionAt, transactional := client.Certainly(client.Read(p, s.field("Producer.Transaction.ID"), client.Given), model.Is(true))
	p.Model.Transactional = transactional && !slices.ContainsFunc(s.field("Producer.Transaction.ID"), client.MayBeEmpty)
	version := p.Model.Version
	p.Model.Reorders = reorders(version)
	p.Model.KeepsOrder = !p.Model.Reorders && version != ""
	s.readLive()
	// Sarama keeps the pointer, so later writes count, and are not validated.
	p.Settle = func() {
		s.readLive()
		c.Sharpen(func() { s.noteOptions(sync) })
		_, wasOff := p.Model.Idempotent.Certainly(model.Is(false))
		if at, on := client.Certainly(s.flag("Producer.Idempotent"), model.Is(true)); wasOff && on {
			p.Model.Idempotent = s.flag("Producer.Idempotent")
			p.Reject("Producer.Idempotent is turned on after the producer is made, so Sarama panics at the next send", "set it before making the producer, in a Config that no other producer uses", "", at)
		}
	}
	c.Sharpen(func() {
		s.validate(sync)
		s.noteOptions(sync)
	})
	errors, successes := s.flag("Producer.Return.Errors"), s.flag("Producer.Return.Successes")
	p.Finish = func() {
		if !sync {
			s.noteResults(errors, successes)
		}
		if p.Model.Transactional && len(p.All(client.Attended)) > 0 && !p.May(beginsTransaction) {
			p.Model.Open = true
			p.Reject("the producer is transactional but nothing calls BeginTxn, so Sarama fails every send", "send between BeginTxn and CommitTxn", "", transactionAt, p.All(client.Attended)[0].Position())
		}
	}
	return c.Handle(p)
}

// reorders reports whether retries without idempotence can reorder messages in a version. From v1.48.0 a
// partition has one batch in flight; the connection retries of v1.60.0 broke the order again, until v1.62.0.
func reorders(version string) bool {
	return !client.Since(version, "v1.48.0") || client.Since(version, "v1.60.0") && !client.Since(version, "v1.62.0")
}

// readLive reads the settings that Sarama looks up again as it sends.
func (s settings) readLive() {
	byDefault := model.Partitioner{Scheme: model.FNV1a, Name: "Sarama's default partitioner", HashesEmptyKey: true}
	s.ReadPartitioner(s.p, s.field("Producer.Partitioner"), Dialect, byDefault)
	s.p.Model.Acks = client.Convert(s.number("Producer.RequiredAcks"), client.Acks)
}

// protocol decodes Config.Version to its first two numbers. Above v2.1 no check tells versions apart, so a default may be given as that.
func (s settings) protocol(a *value.Atom) (string, bool) {
	if a.Implicit && a.Kind == value.Unknown || a.CallName() == "DefaultVersion" {
		switch version := s.p.Model.Version; {
		case client.Since(version, "v1.41.0"):
			return "v2.1", true
		case client.Since(version, "v1.27.1"):
			return "v1.0", true
		}
		return "v0.8", true
	}
	if a.CallName() == "MinVersion" {
		return "v0.8", true
	}
	if a.CallName() == "MaxVersion" && client.Since(s.p.Model.Version, "v1.20.0") {
		return "v2.1", true // at least
	}
	if a.CallName() == "ParseKafkaVersion" {
		text, ok := a.Opaque.Args[0].Constant()
		if !ok || strings.Count(text.Text, ".") < 2 {
			return "", false
		}
		version := "v" + strings.Join(strings.Split(text.Text, ".")[:2], ".")
		return version, semver.IsValid(version)
	}
	parts := strings.Split(strings.TrimPrefix(a.CallName(), "V"), "_") // as in V2_8_0_0
	if len(parts) != 4 {
		return "", false
	}
	version := "v" + parts[0] + "." + parts[1]
	return version, semver.IsValid(version)
}

func before(first string) func(string) bool {
	return func(version string) bool { return semver.Compare(version, first) < 0 }
}

const fails = ", so Sarama refuses to make the producer"

// validate mirrors Config.Validate and the checks of NewSyncProducer.
func (s settings) validate(sync bool) {
	p := s.p
	if partitioner := s.field("Producer.Partitioner"); client.Empty(partitioner) {
		if partitioner[0].Implicit {
			p.Reject("the Config is not made by sarama.NewConfig"+fails, "start from sarama.NewConfig()", "", p.Model.Config)
			p.Model.Acks, p.Model.Partitioner = model.Setting[model.Acks]{{}}, model.Setting[model.Partitioner]{{}}
			p.Settle = nil
		} else {
			p.Reject("Producer.Partitioner is nil"+fails, "leave it at its default", "", client.Chosen(partitioner[0]))
		}
		return
	}
	acks, retries, requests := s.number("Producer.RequiredAcks"), s.number("Producer.Retry.Max"), s.number("Net.MaxOpenRequests")
	protocol := client.Read(p, s.field("Version"), s.protocol)
	s.validateIdempotence(acks, retries, requests, protocol)
	p.CheckAcks(acks)
	if sync {
		if at, ok := client.Certainly(s.flag("Producer.Return.Successes"), model.Is(false)); ok {
			p.Reject("a sync producer needs Producer.Return.Successes"+fails, "set it to true", model.ReturnSuccesses, at)
		}
		if at, ok := client.Certainly(s.flag("Producer.Return.Errors"), model.Is(false)); ok {
			p.Reject("a sync producer needs Producer.Return.Errors"+fails, "leave it true", "", at)
		}
	}
	if at, ok := client.Certainly(retries, client.Below(0)); ok {
		p.Reject("Producer.Retry.Max is negative"+fails, "use 0 or more", "", at)
	}
	if at, ok := client.Certainly(requests, client.Below(1)); ok {
		p.Reject("Net.MaxOpenRequests is below 1"+fails, "use 1 or more", "", at)
	}
	const zstd = 4
	if at, ok := client.Certainly(s.number("Producer.Compression"), model.Is[int64](zstd)); ok {
		if version, old := client.Certainly(protocol, before("v2.1")); old {
			p.Reject("zstd compression needs Version 2.1 or later"+fails, "set Version to sarama.V2_1_0_0 or later", "", at, version)
		}
	}
	if most, ok := s.number("Producer.Flush.MaxMessages").Certainly(client.Above(0)); ok {
		if at, ok := client.Certainly(s.number("Producer.Flush.Messages"), client.Above(most.Value)); ok {
			p.Reject("Producer.Flush.MaxMessages is below Producer.Flush.Messages"+fails, "raise it", "", most.At, at)
		}
	}
}

func (s settings) validateIdempotence(acks, retries, requests model.Setting[int64], protocol model.Setting[string]) {
	p := s.p
	if _, off := p.Model.Idempotent.Certainly(model.Is(false)); off && p.Model.Transactional {
		at := client.Chosen(s.field("Producer.Transaction.ID")[0])
		p.Reject("Producer.Transaction.ID needs Producer.Idempotent"+fails, advice(model.EnableIdempotence, ""), model.EnableIdempotence, at)
	}
	enabled, on := client.Certainly(p.Model.Idempotent, model.Is(true))
	if !on {
		return
	}
	acksAt, weakAcks := client.Certainly(acks, client.Not(client.AllReplicas))
	requestsAt, pipelined := client.Certainly(requests, client.Above(1))
	retriesAt, noRetries := client.Certainly(retries, model.Is[int64](0))
	versionAt, old := client.Certainly(protocol, before("v0.11"))
	var missing []string
	for _, need := range []struct {
		unmet bool
		text  string
	}{
		{weakAcks, "Producer.RequiredAcks = sarama.WaitForAll"},
		{pipelined, "Net.MaxOpenRequests = 1"},
		{noRetries, "Producer.Retry.Max of at least 1"},
		{old, "Version 0.11 or later"},
	} {
		if need.unmet {
			missing = append(missing, need.text)
		}
	}
	if len(missing) > 0 {
		p.Reject("Producer.Idempotent lacks a prerequisite"+fails, "it also needs "+strings.Join(missing, " and "),
			model.EnableIdempotence, acksAt, requestsAt, retriesAt, versionAt, enabled)
	}
}

// noteResults records who reads the results of an asynchronous producer.
func (s settings) noteResults(errors, successes model.Setting[bool]) {
	p := s.p
	outlet := func(on model.Setting[bool], what string) model.Outlet {
		return model.Outlet{On: on, Read: p.May(what), Stall: s.Stall(p, what).Position()}
	}
	_, dropsErrors := errors.Certainly(model.Is(false))
	failsCommit := len(p.All(beginsTransaction)) > 0 // a failed send fails its transaction
	p.Model.Results = model.Results{
		Route: model.Channels, Failures: outlet(errors, readsErrors), Successes: outlet(successes, readsSuccesses),
		Logged:    dropsErrors && (failsCommit || s.Assigned(ir.Ref{Pkg: s.Func.Pkg, Name: "Logger"})),
		Collected: len(p.All(collectsErrors)) > 0 && !slices.ContainsFunc(p.All(client.Attended), func(u *client.Use) bool { return u.Repeats }),
	}
}
