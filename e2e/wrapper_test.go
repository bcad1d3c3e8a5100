package e2e

import (
	"slices"
	"strings"
	"testing"
)

// These tests check which package raises a finding, in programs that are added to a copy of the example.

// places lists findings as "file rule", with any repeats.
func places(findings []finding) string {
	var all []string
	for _, f := range findings {
		all = append(all, f.File+" "+f.Rule)
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

// expectOfBoth checks what the command and go vet find in the packages.
func expectOfBoth(t *testing.T, dir, pattern, want string) {
	t.Helper()
	if got := places(standalone(t, dir, pattern)); got != want {
		t.Errorf("kafkalint %s: got %q, want %q", pattern, got, want)
	}
	if got := places(vet(t, dir, pattern)); got != want {
		t.Errorf("go vet %s: got %q, want %q", pattern, got, want)
	}
}

// mailer is a library with a writer that has the given fields, and more declarations.
func mailer(fields, more string) string {
	return `package mailer

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Mailer struct{ writer *kafka.Writer }

type Option func(*kafka.Writer)

func newWriter() *kafka.Writer { return &kafka.Writer{Addr: kafka.TCP("broker:9092"), ` + fields + `} }

func (m *Mailer) Post(topic string, key []byte) {
	m.writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: key})
}
` + more
}

const (
	plainConstructor = `
func New() *Mailer { return &Mailer{newWriter()} }
`
	optionsConstructor = `
func New(options ...Option) *Mailer {
	w := newWriter()
	for _, option := range options {
		option(w)
	}
	return &Mailer{w}
}

func Acknowledged(w *kafka.Writer) { w.RequiredAcks = kafka.RequireAll }
`
)

// user is a command that imports one of the example's packages.
func user(pkg, body string) string {
	return "package main\n\nimport (\n\"os\"\n\"example.com/shop/" + pkg + "\"\n)\n\nfunc main() {\nkey := []byte(os.Args[1])\n" + body + "\n}\n"
}

func TestWrapperRaisesItsOwnFindingsOnce(t *testing.T) {
	dir := copyExample(t)
	// Callers set the attempts, and that has no bearing on the other settings.
	save(t, dir, "post/mailer/mailer.go", mailer("", `
func New(attempts int) *Mailer {
	w := newWriter()
	w.MaxAttempts = attempts
	return &Mailer{w}
}
`))
	for _, command := range []string{"first", "second"} {
		save(t, dir, "post/"+command+"/main.go", user("post/mailer", `mailer.New(1).Post("parcels", key)`))
	}
	const want = "post/mailer/mailer.go acks, post/mailer/mailer.go roundrobin"
	expectOfBoth(t, dir, "./post/mailer", want)
	expectOfBoth(t, dir, "./post/...", want)

	// Only the standalone command sees all the keys that would be hashed.
	vetFix(t, dir, "./post/...")
	expectOfBoth(t, dir, "./post/...", "post/mailer/mailer.go roundrobin")
}

func TestFindingIsNotRepeatedBeyondAnImporterThatLacksIt(t *testing.T) {
	dir := copyExample(t)
	save(t, dir, "post/mailer/mailer.go", mailer("RequiredAcks: kafka.RequireAll", plainConstructor))
	save(t, dir, "post/pulse/pulse.go", `package pulse

import "example.com/shop/post/mailer"

var shared = mailer.New()

func init() { shared.Post("heartbeats", nil) }

func Mailer() *mailer.Mailer { return shared }
`)
	save(t, dir, "post/main.go", user("post/pulse", `pulse.Mailer().Post("parcels", key)`))
	expectOfBoth(t, dir, "./post/...", "post/mailer/mailer.go roundrobin")
}

func TestFindingWaitsForCallersThatCanCureIt(t *testing.T) {
	for name, test := range map[string]struct{ library, cured, faulty string }{
		"option": {optionsConstructor, `mailer.New(mailer.Acknowledged).Post("parcels", key)`, `mailer.New().Post("parcels", key)`},
		"field": {
			"func Writer() *kafka.Writer { return newWriter() }\nfunc With(w *kafka.Writer) *Mailer { return &Mailer{w} }",
			`w := mailer.Writer(); w.RequiredAcks = -1; mailer.With(w).Post("parcels", key)`, `mailer.With(mailer.Writer()).Post("parcels", key)`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := copyExample(t)
			save(t, dir, "post/mailer/mailer.go", mailer("Balancer: kafka.Murmur2Balancer{}", test.library))
			save(t, dir, "post/main.go", user("post/mailer", test.cured))
			expectOfBoth(t, dir, "./post/...", "")
			save(t, dir, "post/main.go", user("post/mailer", test.faulty))
			expectOfBoth(t, dir, "./post/...", "post/mailer/mailer.go acks")
		})
	}
}

// faultyDefaults is a library whose faults the option Sound puts right.
const faultyDefaults = `package depot

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Option func(*kafka.Writer)

func Sound(w *kafka.Writer) { w.Balancer, w.MaxAttempts = kafka.Murmur2Balancer{}, 1 }

func byLength(m kafka.Message, partitions ...int) int { return len(m.Key) % len(partitions) }

func Ship(key []byte, options ...Option) {
	send := func(balancer kafka.Balancer, messages ...kafka.Message) {
		w := &kafka.Writer{Addr: kafka.TCP("broker:9092"), RequiredAcks: kafka.RequireAll, MaxAttempts: 3, Balancer: balancer}
		for _, option := range options {
			option(w)
		}
		w.WriteMessages(context.Background(), messages...)
	}
	send(&kafka.LeastBytes{}, kafka.Message{Topic: "crates", Key: key})
	send(kafka.BalancerFunc(byLength), kafka.Message{Topic: "barrels", Key: key})
	send(&kafka.Hash{}, kafka.Message{Topic: "sacks", Key: key})
}
`

func TestEachRuleWaitsForCallers(t *testing.T) {
	dir := copyExample(t)
	configure(t, dir, "hash: murmur2\n")
	save(t, dir, "post/depot/depot.go", faultyDefaults)
	if got, want := rules(vet(t, dir, "./post/...")), "customhash idempotence mixedhash roundrobin"; got != want {
		t.Errorf("with no caller: got %q, want %q", got, want)
	}
	save(t, dir, "post/main.go", user("post/depot", `depot.Ship(key, depot.Sound)`))
	expectOfBoth(t, dir, "./post/...", "")
}

func TestConfiguredTopicExcusesAWrapper(t *testing.T) {
	dir := copyExample(t)
	configure(t, dir, "topics: [{match: parcels, duplicates-ok: true, hash: fnv1a}]\nhash: murmur2\n")
	save(t, dir, "post/mailer/mailer.go", mailer("RequiredAcks: kafka.RequireAll, MaxAttempts: 3, Balancer: &kafka.Hash{}", plainConstructor))
	save(t, dir, "post/main.go", user("post/mailer", `mailer.New().Post("parcels", key)`))
	expectOfBoth(t, dir, "./post/...", "")
	save(t, dir, "post/main.go", user("post/mailer", `mailer.New().Post("letters", key)`))
	expectOfBoth(t, dir, "./post/...", "post/mailer/mailer.go idempotence, post/mailer/mailer.go mixedhash")
}

func TestExamplesDoNotStandForALibrarysCallers(t *testing.T) {
	dir := copyExample(t)
	save(t, dir, "post/mailer/mailer.go", mailer("", optionsConstructor))
	const want = "post/mailer/mailer.go acks, post/mailer/mailer.go roundrobin"
	for _, use := range []string{`mailer.New(mailer.Acknowledged).Post("logs", nil); _ = key`, `mailer.New().Post("parcels", key)`} {
		save(t, dir, "post/examples/hello/main.go", user("post/mailer", use))
		expectOfBoth(t, dir, "./post/mailer", want)
		expectOfBoth(t, dir, "./post/...", want)
	}
}

// go vet discards all its facts when the tool's version changes.
func TestVetCacheOutlivesUnrelatedPackages(t *testing.T) {
	dir := copyExample(t)
	version := func() string { return run(t, dir, binary, "-V=full").stdout }
	save(t, dir, "post/mailer/mailer.go", mailer("Balancer: kafka.Murmur2Balancer{}", optionsConstructor))
	expectOfBoth(t, dir, "./post/...", "post/mailer/mailer.go acks")

	before := version()
	save(t, dir, "zip/zip.go", "package zip\n\nimport _ \"github.com/klauspost/compress/gzip\"\n")
	if after := version(); after != before || before == "" {
		t.Errorf("an unrelated package changed the version from %q to %q", before, after)
	}

	// The library's cached finding must go once a caller cures it.
	save(t, dir, "post/main.go", user("post/mailer", `mailer.New(mailer.Acknowledged).Post("parcels", key)`))
	expectOfBoth(t, dir, "./post/...", "")
}
