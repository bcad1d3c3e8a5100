package inventory

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
)

func fleet(t testing.TB, inv *Inventory) string {
	t.Helper()
	var out strings.Builder
	if err := inv.WriteFleet(&out, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// saved returns the file of a service with one topic, and a finding on it for each rule.
func saved(t *testing.T, module string, topic model.Topic, scheme model.Scheme, key model.KeyKind, rules ...string) string {
	s := send(9, "", key)
	s.Topic = topic
	inv := build(programOf(module, producer(3, scheme), s))
	for _, rule := range rules {
		inv.Topics[0].Findings = append(inv.Topics[0].Findings, Finding{Place{module, "a.go", 3}, rule, finding.Warning, "message"})
	}
	return written(t, inv, "json")
}

func TestFleetLeadsWithTheGravest(t *testing.T) {
	inv, err := mergeTexts(t,
		saved(t, "corp.example/a/app/v2", model.Topic{Name: "alerts"}, model.Murmur2, model.KeyReal, "idempotence", "acks"),
		saved(t, "corp.example/b/app", model.Topic{Name: "carts"}, model.Murmur2, model.KeyMissing, "nokey"),
		saved(t, "corp.example/calm", model.Topic{Name: "bookings"}, model.Murmur2, model.KeyReal),
		saved(t, "corp.example/north", model.Topic{Name: "zones"}, model.Murmur2, model.KeyReal),
		saved(t, "corp.example/south", model.Topic{Name: "zones"}, model.CRC32, model.KeyReal, "acks"))
	if err != nil {
		t.Fatal(err)
	}
	const want = `TOPIC   ORDERED  WRITER  PLACED BY  KEYS  PROBLEMS
zones   no       north   murmur2    real  hashes differ
                 south   crc32      real  hashes differ, acks
carts   yes      b/app   murmur2    none  nokey
alerts  no       a/app   murmur2    real  acks, idempotence

Topics with a problem: 3 of 4. Services: 5. Conflicts: 1. Unresolved: 0.
`
	if got := fleet(t, inv); got != want {
		t.Errorf("got\n%s", got)
	}
	if err := inv.Select("b*"); err != nil {
		t.Fatal(err)
	}
	expect(t, fleet(t, inv), "PROBLEMS bookings yes calm murmur2 real Topics with a problem: 0 of 1. Services: 1. Conflicts: 0.")
	if err := inv.Select("zones"); err == nil {
		t.Error("a glob that matches nothing was accepted")
	}
}

func TestFleetCountsMildTopicsThatOverflowAScreen(t *testing.T) {
	var mild []string
	for i := range fleetHeight + 1 {
		mild = append(mild, saved(t, fmt.Sprint("s", i), model.Topic{Name: fmt.Sprint("scans", i)}, model.Murmur2, model.KeyReal, "acks"))
	}
	inv, err := mergeTexts(t, append(mild, saved(t, "shop", model.Topic{Name: "orders"}, model.Murmur2, model.KeyReal, "acks"))...)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, fleet(t, inv), "PROBLEMS orders yes shop murmur2 real acks Topics with a problem: 36 of 36.", "Not listed without -all: 35 of them")
	var all strings.Builder
	if err := inv.WriteFleet(&all, true); err != nil {
		t.Fatal(err)
	}
	expect(t, all.String(), "scans34 no")

	if inv, err = mergeTexts(t, mild...); err != nil {
		t.Fatal(err)
	}
	expect(t, fleet(t, inv), "scans34 no") // there is nothing graver to make room for
}

func TestFleetFitsATerminal(t *testing.T) {
	long := strings.Repeat("é\x1b", 200)
	inv, err := mergeTexts(t, saved(t, long, model.Topic{Name: long + ".v1"}, model.FNV1aReference, model.KeyEnum, policy.RuleNames...))
	if err != nil {
		t.Fatal(err)
	}
	text := fleet(t, inv)
	for line := range strings.SplitSeq(text, "\n") {
		if utf8.RuneCountInString(line) > 120 || strings.Contains(line, "\x1b") {
			t.Errorf("%q", line)
		}
	}
	expect(t, text, append([]string{".v1", "fnv1a-reference", "enumeration"}, policy.RuleNames...)...)
}

func TestMergeAppliesAConfiguration(t *testing.T) {
	orders, parcels := model.Topic{Name: "orders"}, model.Topic{Name: "parcels"}
	unknown := model.Topic{Carriers: []string{"topic", "OUT"}, Holders: []string{"topic", "OUT"}}
	entry := func(e policy.TopicEntry) policy.Config {
		e.Match = "{orders,parcels}"
		return policy.Config{Topics: []policy.TopicEntry{e}}
	}
	names := func(topic string, scope policy.Scope) policy.Config {
		return policy.Config{Variables: []policy.Variable{{Name: "OUT", Topic: topic, For: scope}}}
	}
	byDirective := strings.Replace(saved(t, "a", parcels, model.Murmur2, model.KeyMissing), `"no evidence"`, `"declared unordered by the directive at a.go:1"`, 1)
	compacted := strings.Replace(saved(t, "a", orders, model.Murmur2, model.KeyMissing, "nokey"), `"why"`, `"compacted": true, "why"`, 1)
	for name, c := range map[string]struct {
		config policy.Config
		file   string
		want   string // conflicts, findings and the number of unresolved places
	}{
		"another hash":        {entry(policy.TopicEntry{Hash: model.Murmur2}), saved(t, "a", orders, model.FNV1a, model.KeyReal), "declared-hash 0"},
		"the same hash":       {entry(policy.TopicEntry{Hash: model.CRC32}), saved(t, "a", orders, model.CRC32, model.KeyReal, "mixedhash"), "0"},
		"a hash for all":      {policy.Config{Hash: model.Murmur2}, saved(t, "a", unknown, model.CRC32, model.KeyReal), "declared-hash 1"},
		"no key to hash":      {policy.Config{Hash: model.Murmur2}, saved(t, "a", parcels, model.CRC32, model.KeyMissing), "0"},
		"ordered":             {entry(policy.TopicEntry{Ordered: new(true)}), saved(t, "a", parcels, model.Murmur2, model.KeyMissing), "declared-order 0"},
		"ordered, and known":  {entry(policy.TopicEntry{Ordered: new(true)}), saved(t, "a", orders, model.Murmur2, model.KeyMissing, "nokey"), "nokey 0"},
		"a directive is kept": {entry(policy.TopicEntry{Ordered: new(true)}), byDirective, "0"},
		"unordered":           {entry(policy.TopicEntry{Ordered: new(false)}), saved(t, "a", orders, model.Random, model.KeyMissing, "acks", "nokey", "repartition", "roundrobin"), "acks 0"},
		"compacted":           {entry(policy.TopicEntry{Ordered: new(false)}), compacted, "nokey 0"},
		"duplicates-ok":       {entry(policy.TopicEntry{DuplicatesOK: new(true)}), saved(t, "a", orders, model.Murmur2, model.KeyReal, "idempotence"), "0"},
		"a rule is off":       {policy.Config{Rules: map[string]finding.Severity{"acks": finding.Off}}, saved(t, "a", orders, model.Murmur2, model.KeyReal, "acks"), "0"},
		"named":               {names("orders", "a"), saved(t, "a", unknown, model.Murmur2, model.KeyMissing), "declared-order 0"},
		"named for another":   {names("orders", "b"), saved(t, "a", unknown, model.Murmur2, model.KeyMissing), "1"},
	} {
		inv, err := mergeUnder(t, &c.config, c.file)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, conflict := range inv.Conflicts {
			got += conflict.Kind + " "
		}
		for _, f := range inv.allFindings() {
			got += f.Rule + " "
		}
		if got += fmt.Sprint(len(inv.Unresolved)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if inv.Producers[0].Sends[0] != inv.Topics[0].Sends[0] {
			t.Errorf("%s: the producer's send is not the topic's", name)
		}
	}
}

func TestUnknownTopicsAreKeptApart(t *testing.T) {
	var sends []*model.Send
	for i, holders := range [][]string{{"topic", "Output", "PARCELS"}, {"topic", "Output", "LABELS"}, {"Scans.Topic", "topic"}} {
		s := send(10+i, "", model.KeyReal)
		s.Topic.Carriers, s.Topic.Holders = holders, holders
		sends = append(sends, s)
	}
	expect(t, written(t, build(programOf("shop", producer(3, model.FNV1a), sends...)), "text"), "(PARCELS) no", "(LABELS) no", "(Scans.Topic) no")
}

func TestMermaidKeepsPartlyKnownTopicsOfServicesApart(t *testing.T) {
	for name, want := range map[string]int{"orders": 1, "orders.*": 2} {
		topic := model.Topic{Name: name, Partial: strings.Contains(name, "*")}
		inv, err := mergeTexts(t, saved(t, "a", topic, model.FNV1a, model.KeyReal), saved(t, "b", topic, model.FNV1a, model.KeyReal))
		if err != nil {
			t.Fatal(err)
		}
		if diagram := written(t, inv, "mermaid"); strings.Count(diagram, `(["orders`) != want {
			t.Errorf("want %d nodes for %s:\n%s", want, name, diagram)
		}
	}
}
