package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/check"
)

// newDepot is a copy of testdata/depot that is really analysed. Beside it, in ../stored,
// are files that the first version of kafkalint wrote or read for it; never regenerate them.
func newDepot(t *testing.T) *project {
	t.Setenv("KAFKALINT_CACHE", "off")
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	p := &project{t: t, dir: filepath.Join(root, "depot"), real: check.Run}
	t.Chdir(p.dir)
	return p
}

// found returns the findings of a command line as "rule file", in order.
func (p *project) found(want status, line string) string {
	p.t.Helper()
	stdout, _ := p.run(want, "-format=json "+line)
	var report struct{ Findings []struct{ Rule, File string } }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		p.t.Fatal(err)
	}
	var list []string
	for _, f := range report.Findings {
		list = append(list, f.Rule+" "+filepath.Base(filepath.Dir(f.File)))
	}
	return strings.Join(list, ", ")
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func wantAbsent(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("%q is in:\n%s", part, got)
		}
	}
}

func TestStoredFilesOpenWhole(t *testing.T) {
	p := newDepot(t)
	wantEqual(t, p.found(clean, "-baseline=../stored/baseline.json"), "")
	stdout, stderr := p.run(findings, "-config=../stored/config.yml")
	wantParts(t, stdout, "error: [roundrobin]", `"labels"`)
	wantAbsent(t, stdout+stderr, `"invoices"`, "mixedhash")

	for _, file := range []string{"inventory.json", "merged.json"} {
		stdout, _ := p.run(clean, "inventory -merge -format=json ../stored/"+file)
		wantSameEntries(t, stdout, p.read("../stored/merged.json"))
	}
	stdout, _ = p.run(findings, "inventory -merge -config=../stored/config.yml ../stored/inventory.json")
	wantParts(t, squeeze(stdout), "vans no depot leastbytes real not the declared hash (declared) murmur2", "too old to hold findings: 1")
}

// wantSameEntries compares two JSON objects whose lists may be in any order.
func wantSameEntries(t *testing.T, got, want string) {
	t.Helper()
	canonical := func(text string) string {
		var document map[string]any
		if err := json.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		var entries []string
		for key, value := range document {
			list, _ := value.([]any)
			for _, entry := range append(list, len(list)) {
				entries = append(entries, fmt.Sprint(key, entry))
			}
		}
		slices.Sort(entries)
		return strings.Join(entries, "\n")
	}
	wantEqual(t, canonical(got), canonical(want))
}

func TestTopicsNamedByConfiguration(t *testing.T) {
	p := newDepot(t)
	const rules = "-rules=mixedhash,nokey ./cmd/billing ./cmd/shipping"
	wantEqual(t, p.found(findings, rules), "nokey shipping")

	p.write(".env", "SHIP_OUT=orders\nBILLS_OUT=orders\ntopic=wrong\n")
	p.write(".kafkalint.yml", "env-files: .env\ntopics: [{match: orders, hash: murmur2}]")
	wantEqual(t, p.found(findings, rules), "mixedhash bus, nokey shipping, nokey shipping")
	stdout, _ := p.run(clean, "inventory")
	wantParts(t, squeeze(stdout), `conflict on "orders": one program keys`, "scratch.retry (default)", "Unresolved: 0.")
	wantAbsent(t, stdout, "wrong")

	p.write("other.env", "SHIP_OUT=logs")
	p.write(".kafkalint.yml", "env-files: [.env, other.env]")
	stdout, _ = p.run(clean, "inventory -topic=SHIP_OUT")
	wantParts(t, stdout, "env files disagree about this topic (orders, logs)")

	p.write(".kafkalint.yml", "variables: [{name: SHIP_OUT, topic: orders, for: example.com/depot/cmd/billing}]")
	wantEqual(t, p.found(findings, rules), "nokey shipping")
}

func TestFleetAgreesWithTheFindings(t *testing.T) {
	p := newDepot(t)
	stdout, _ := p.run(findings, "-rules=nokey")
	wantParts(t, stdout, "the topic is order-sensitive because main.go:15 gives it a key")
	stdout, _ = p.run(clean, "inventory")
	wantParts(t, squeeze(stdout), "labels yes, because main.go:15 gives it a key", `conflict on "parcels"`)
	wantAbsent(t, stdout, `conflict on "labels"`)

	stdout, _ = p.run(clean, "inventory -format=json")
	p.write("depot.json", stdout)
	stdout, _ = p.run(findings, "inventory -merge depot.json")
	wantParts(t, squeeze(stdout), "PROBLEMS parcels no depot murmur2 none real keyed and keyless", "labels yes depot murmur2 none real nokey",
		"routes no depot leastbytes real roundrobin", "vans no depot leastbytes real roundrobin")
	wantAbsent(t, stdout, "logs", "refunds", "main.go")

	stdout, _ = p.run(clean, "inventory -merge -detail -topic=vans depot.json")
	wantParts(t, stdout, "cmd/tracker/main.go:17", "roundrobin: kafka.LeastBytes ignores keys")
	wantAbsent(t, stdout, "parcels")
	p.run(failed, "inventory -merge -topic=van depot.json")

	p.write("fleet.yml", "variables: [{name: SHIP_OUT, topic: zones}, {name: BILLS_OUT, topic: zones}]\ntopics: [{match: zones, hash: murmur2, ordered: true}]")
	stdout, _ = p.run(findings, "inventory -merge -config=fleet.yml -topic=zones depot.json")
	wantParts(t, squeeze(stdout), "zones yes depot fnv1a murmur2 none real keyed and keyless, not the declared hash, order not kept")
}

func TestUnknownTopicsOfOneServiceHaveARowEach(t *testing.T) {
	p := newDepot(t)
	p.write("main.go", `package main

import (
	"encoding/json"
	"flag"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/depot/bus"
)

type settings struct {
	Loaded, Unloaded string
	Scans, Returns   struct{ Topic string }
}

var w = bus.Open(kafka.Murmur2Balancer{})

type publisher struct{ topic string }

func (p *publisher) publish() { bus.Send(w, p.topic, nil) }

func mustEnv(name string) string {
	value, ok := os.LookupEnv(name)
	if !ok {
		panic(name)
	}
	return value
}

func announce(arrivals, departures string) {
	bus.Send(w, arrivals, nil)
	bus.Send(w, departures, nil)
}

func park(topic string)   { bus.Send(w, topic, nil) }
func resume(topic string) { bus.Send(w, topic, nil) }

func main() {
	var s settings
	json.NewDecoder(os.Stdin).Decode(&s)
	bus.Send(w, s.Loaded, nil)
	(&publisher{s.Unloaded}).publish()
	bus.Send(w, s.Scans.Topic, nil)
	bus.Send(w, s.Returns.Topic, nil)
	bus.Send(w, os.Getenv("DOCK_OUT"), nil)
	(&publisher{mustEnv("YARD_OUT")}).publish()
	(&publisher{mustEnv("GATE_OUT")}).publish()
	announce(flag.Arg(0), flag.Arg(1))
	park(flag.Arg(2))
	resume(flag.Arg(3))
}
`)
	stdout, _ := p.run(clean, "inventory -format=json .")
	p.write("depot.json", stdout)
	stdout, _ = p.run(clean, "inventory -merge -topic=* depot.json")
	wantParts(t, stdout, "(Loaded)", "(Unloaded)", "(Scans.Topic)", "(Returns.Topic)", "(DOCK_OUT)", "(YARD_OUT)", "(GATE_OUT)",
		"(arrivals)", "(departures)", "(topic at main.go:51)", "(topic at main.go:52)", "0 of 11.")
	stdout, _ = p.run(clean, "inventory -merge -topic=topic depot.json")
	wantParts(t, stdout, "0 of 2.")
}

func TestOnlySomeRules(t *testing.T) {
	p := newDepot(t)
	p.write(".kafkalint.yml", "rules: {roundrobin: off}")
	// The comment that silences nokey is not called unused while that rule is left out.
	wantEqual(t, p.found(findings, "-rules=RoundRobin,directive"), "roundrobin tracker")

	p.write(".kafkalint.yml", "")
	p.write("main.go", `package main

import (
	"context"
	"os"

	"github.com/segmentio/kafka-go"
)

func main() {
	w := &kafka.Writer{Topic: "trips", Balancer: &kafka.LeastBytes{}}
	w.WriteMessages(context.Background(), kafka.Message{Key: []byte(os.Args[1])})
}
`)
	stdout, _ := p.run(findings, "-diff .")
	wantParts(t, stdout, "Murmur2Balancer", "RequireAll")
	p.run(clean, "-fix -rules=acks .")
	wantParts(t, p.read("main.go"), "LeastBytes", "RequireAll")
}

func TestConfiguredBaseline(t *testing.T) {
	p := newDepot(t)
	p.write(".kafkalint.yml", "baseline: old.json")
	_, stderr := p.run(failed, "")
	wantParts(t, stderr, "baseline: ", "old.json")
	recorded, _ := p.run(clean, "baseline")
	p.write("old.json", recorded)
	_, stderr = p.run(clean, "")
	wantAbsent(t, stderr, "outdated")
	p.run(findings, "-baseline=")

	stdout, _ := p.run(clean, "-format=sarif -suppressed")
	wantParts(t, squeeze(stdout), `"kind": "external", "justification": "recorded in old.json"`, `"kind": "inSource", "justification": "silenced by the comment at main.go:16"`)
	stdout, _ = p.run(clean, "-format=sarif") // code scanning would open an alert for each
	wantParts(t, stdout, `"results": []`)

	p.write("cmd/shipping/main.go", strings.Replace(p.read("cmd/shipping/main.go"), `"invoices", nil`, `"invoices", []byte(os.Args[1])`, 1))
	_, stderr = p.run(clean, "")
	wantParts(t, stderr, "no longer found: nokey in example.com/depot/cmd/shipping/main.go", "old.json holds 1 outdated finding ")
	// Beside findings it goes with the count, since an editor drops those of a tool that writes to standard error.
	p.write("cmd/scanner/main.go", strings.Replace(p.read("cmd/scanner/main.go"), "parcels", "orders", 1))
	stdout, stderr = p.run(findings, "")
	wantParts(t, stdout, "1 outdated finding ")
	wantEqual(t, stderr, "")
	// A run that could not have found it says nothing.
	for _, line := range []string{"./cmd/tracker", "-rules=roundrobin"} {
		stdout, stderr = p.run(clean, line)
		wantAbsent(t, stdout+stderr, "outdated")
	}
}
