package inventory

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/source"
)

var workDir, _ = filepath.Abs("/no/such/repo")

func at(line int, class source.Class) source.Position {
	return source.Position{File: filepath.Join(workDir, "bus", "bus.go"), Line: line, Column: 2, Class: class}
}

func producer(line int, scheme model.Scheme) *model.Producer {
	return &model.Producer{
		At: at(line, source.Written), Client: "sarama", Version: "v1.62.0",
		Partitioner: model.Always(model.Partitioner{Scheme: scheme}),
		Idempotent:  model.Always(false), Retries: model.Always(true), Acks: model.Always(model.AcksLeader),
	}
}

func send(line int, topic string, key model.KeyKind) *model.Send {
	place := at(line, source.Written)
	return &model.Send{At: place, Message: place, Entry: place, Client: "sarama", Topic: model.Topic{Name: topic}, Key: model.Key{Kind: key}}
}

func programOf(module string, p *model.Producer, sends ...*model.Send) check.Program {
	return check.Program{Model: &model.Program{Producers: []*model.Producer{p}, Sends: sends}, Module: module, Config: new(policy.Config)}
}

func build(programs ...check.Program) *Inventory {
	return Build(&check.Result{Programs: programs}, workDir)
}

func written(t testing.TB, inv *Inventory, format string) string {
	t.Helper()
	var out strings.Builder
	if err := inv.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expect(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(output), " "), part) {
			t.Errorf("%q is missing from\n%s", part, output)
		}
	}
}

func TestJSONContract(t *testing.T) {
	expect(t, written(t, build(programOf("shop", producer(3, model.FNV1a), send(9, "orders", model.KeyReal))), "json"),
		`{ "version": 1, "producers": [ { "service": "shop", "file": "bus/bus.go", "line": 3, "client": "sarama", "client_version": "v1.62.0", `+
			`"partitioner": "fnv1a", "idempotent": "no", "retries": "yes", "acks": "leader", "sends": [ {`,
		`"line": 9, "topic": "orders", "key": "real", "placement": "fnv1a"`, `"order_sensitive": true, "why": "by its name"`)
	expect(t, written(t, build(), "json"), `"producers": [], "topics": [], "unresolved": []`)
}

func TestRuntimeSettings(t *testing.T) {
	all, none := model.Choice[model.Acks]{Value: model.AcksAll, Known: true}, model.Choice[model.Acks]{Value: model.AcksNone, Known: true}
	optIn := func(c model.Choice[model.Acks]) model.Choice[model.Acks] { c.OptIn = true; return c }
	for _, c := range []struct {
		acks             model.Setting[model.Acks]
		value, byDefault string
	}{
		{model.Setting[model.Acks]{all, optIn(all)}, "all", ""},
		{model.Setting[model.Acks]{optIn(none), all}, runtime, "all"},
		{model.Setting[model.Acks]{all, {OptIn: true}}, runtime, "all"},
		{model.Setting[model.Acks]{all, none}, runtime, ""},
		{model.Setting[model.Acks]{{}}, runtime, ""},
		{nil, runtime, ""},
	} {
		p := producer(3, model.FNV1a)
		p.Acks = c.acks
		if got := build(programOf("shop", p)).Producers[0]; got.Acks != c.value || got.Defaults.Acks != c.byDefault {
			t.Errorf("%+v: got %q, default %q", c.acks, got.Acks, got.Defaults.Acks)
		}
	}
}

func TestCustomPartitioners(t *testing.T) {
	verified, unverified := producer(3, model.Murmur2), producer(4, model.Other)
	verified.Partitioner[0].Value.Custom = &model.Custom{ReadsKey: true}
	unverified.Partitioner[0].Value = model.Partitioner{Scheme: model.Other, Name: "byShard", Custom: &model.Custom{Unverified: "it reads a file"}}
	inv := build(programOf("shop", verified, send(9, "a", model.KeyReal)), programOf("shop", unverified, send(10, "b", model.KeyReal)))
	if p := inv.Producers[0]; p.Partitioner != "custom" || p.Custom[0].Equals != model.Murmur2 || p.Sends[0].Placement != model.Murmur2 {
		t.Errorf("verified: %+v", p)
	}
	if p := inv.Producers[1]; p.Partitioner != "custom" || p.Custom[0].Verified || p.Sends[0].Placement != unknown {
		t.Errorf("unverified: %+v", p)
	}
	expect(t, written(t, inv, "text"), "equals murmur2", "bus/bus.go:4 partitioner byShard is not verified: it reads a file")
}

func TestProgramsAreMerged(t *testing.T) {
	library := programOf("shop", producer(3, model.Random), send(20, "", model.KeyUnknown), send(20, "refunds", model.KeyReal))
	library.Model.Producers[0].Dormant = true
	library.Model.Sends[0].Dormant, library.Model.Sends[1].Dormant = true, true
	library.Model.Sends[1].Topic.Supplier = at(30, source.Written)
	caller := func(line int, topic string, scheme model.Scheme) check.Program {
		s := send(20, topic, model.KeyReal)
		s.Topic.Supplier = at(line, source.Written)
		return programOf("shop", producer(3, scheme), s)
	}
	programs := []check.Program{library, caller(40, "orders", model.FNV1a), caller(40, "orders", model.FNV1a), caller(41, "carts", model.FNV1a), caller(42, "logs", model.CRC32)}

	inv := build(programs...)
	if len(inv.Producers) != 2 || len(inv.Producers[1].Sends) != 2 || len(inv.Topics) != 4 || len(inv.Unresolved) != 0 {
		t.Errorf("got\n%s", written(t, inv, "json"))
	}
	slices.Reverse(programs)
	if written(t, build(programs...), "json") != written(t, inv, "json") {
		t.Error("the order of the programs shows in the output")
	}
	if alone := build(library); len(alone.Producers) != 1 || len(alone.Topics) != 2 {
		t.Errorf("a library alone: got\n%s", written(t, alone, "json"))
	}
}

func TestWhoseCodeIsListed(t *testing.T) {
	for _, c := range []struct {
		places []source.Position
		tests  bool
		line   int // 0 if not listed
	}{
		{[]source.Position{at(3, source.Test)}, false, 0},
		{[]source.Position{at(3, source.Generated)}, false, 0},
		{[]source.Position{at(3, source.Test)}, true, 3},
		{[]source.Position{at(3, source.Dependency)}, true, 0},
		{[]source.Position{at(3, source.Dependency), at(4, source.Dependency), at(5, source.Written), at(6, source.Written)}, false, 5},
	} {
		p := programOf("shop", producer(3, model.FNV1a))
		p.Model.Producers[0].At, p.Model.Producers[0].Callers, p.Config.Tests = c.places[0], c.places[1:], c.tests
		line := 0
		for _, entry := range build(p).Producers {
			line = entry.Line
		}
		if line != c.line {
			t.Errorf("%+v: listed at line %d", c, line)
		}
	}
}

func TestText(t *testing.T) {
	lost := send(12, "", model.KeyMissing)
	lost.Producer, lost.Topic.Carriers = -1, []string{"OutTopic"}
	p := programOf("shop", producer(3, model.FNV1a), send(9, "orders", model.KeyFresh), send(10, "order-metrics", model.KeyMissing), send(11, "carts", model.KeyReal), lost)
	p.Config.Topics = []policy.TopicEntry{{Match: "carts", Ordered: new(false), DuplicatesOK: new(true)}}
	p.Model.Gaps = []model.Gap{{At: at(50, source.Written), Reason: "too deep"}}
	inv := build(p)
	inv.Errors = []string{"shop/x does not compile"}
	expect(t, written(t, inv, "text"),
		"bus/bus.go:3 sarama v1.62.0 fnv1a leader yes no",
		"orders yes, by its name fresh fnv1a bus/bus.go:9", "order-metrics no, lossy by its name",
		"carts no, declared unordered by configuration; duplicates-ok", "(OutTopic) no, no evidence none unknown",
		"bus/bus.go:12 the producer of this sarama send was not found", "bus/bus.go:12 the topic of this send",
		"bus/bus.go:50 too deep", "(not checked) shop/x", "Producers: 1. Unresolved: 4.")
	expect(t, written(t, inv, "mermaid"), `n0["shop<br/>bus/bus.go, line 3<br/>sarama, fnv1a"]`, `n1(["orders"]) n0 -->|"key fresh"| n1`, "class n1 ordered", "other producer")
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "a\"]) --> x\n%%{init}%% <b>`*`\x1b[2J\tdirection TB"
	s := send(9, hostile, model.KeyConstant)
	s.Key.Text = hostile
	inv := build(programOf(hostile, producer(3, model.FNV1a), s))
	if text := written(t, inv, "text"); strings.ContainsAny(text, "\x1b\t") || strings.Contains(text, "x\n") {
		t.Errorf("text:\n%s", text)
	}
	diagram := written(t, inv, "mermaid")
	if strings.ContainsAny(diagram, "%`*\x1b") || strings.Count(diagram, `"`) != 6 || strings.Contains(diagram, "<b>") || strings.Contains(diagram, "direction TB") {
		t.Errorf("diagram:\n%s", diagram)
	}
	var back Inventory
	if err := json.Unmarshal([]byte(written(t, inv, "json")), &back); err != nil || back.Topics[0].Name != hostile {
		t.Errorf("JSON: %v, %+v", err, back)
	}
}
