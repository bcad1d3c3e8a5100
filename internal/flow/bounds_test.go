package flow_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/model"
)

// In each example the topic "last" lies beyond a bound. It may be found or listed as a gap, but not passed over.
func TestPassingABoundLeavesAGap(t *testing.T) {
	const last = `"last"`
	examples := []example{
		{name: "helpers of one site", code: chain(100, "func f#() string { return f+() }\n") + `func f100() string { return "last" }
			func main() { to(f0()) }`},
		{name: "depth of calls", code: chain(450, "func f#(topic string) { f+(topic) }\n") + `func f450(topic string) { to(topic) }
			func main() { f0("last") }`},
		{name: "runs of one program", code: chain(250, "func f#(topic string) { f+(strings.Clone(topic)) }\n") + `func f250(topic string) { to(topic) }
			func main() { f0("last") }`},
		{name: "work in a client", code: `
			c, _ := kgo.NewClient()
			r := []*kgo.Record{` + repeat(30, `{Topic: "t"}, `) + `}[number()]
			c.ProduceSync(nil, ` + repeat(1000, "r, ") + `&kgo.Record{Topic: "last"})`},
		{name: "work in a helper", code: chain(24, "func f#(s string) string { return f+(f+(s)) }\n") + `func f24(s string) string { return s }
			func main() { to(f0("last")) }`},
		{name: "elements of a literal", code: `names := []string{` + repeat(5000, `"t#", `) + last + `}; to(names[5000])`},
		{name: "elements of a range", code: `for _, name := range []string{` + repeat(300, `"t#", `) + last + `} { to(name) }`},
		{name: "appended elements", code: `names := append([]string{` + repeat(600, `"t#", `) + `}, []string{` + repeat(600, `"u#", `) + last + `}...); to(names[1200])`},
		{name: "entries of a map", code: `names := map[int]string{` + repeat(1100, `#: "t#", `) + `-1: "last"}; to(names[-1])`},
		{name: "items of a channel", code: `names := make(chan string, 5000); ` + repeat(4200, `names <- "t#"; `) + `names <- "last"; for name := range names { to(name) }`},
		{name: "returns of a function", code: `func pick() string {` + repeat(300, `if flip() { return "t#" }; `) + `if flip() { return "last" }; return "t" }
			func main() { to(pick()) }`},
	}
	for i, o := range analyze(t, examples) {
		found := slices.ContainsFunc(o.Sends, func(s *model.Send) bool { return s.Topic.Name == "last" })
		limited := slices.ContainsFunc(o.Gaps, func(g model.Gap) bool { return strings.Contains(g.Reason, "passed its limit") })
		if found || !limited {
			t.Errorf("%s: topic found: %t, %d sends, gaps: %v; want only a gap", examples[i].name, found, len(o.Sends), o.Gaps)
		}
	}
}

func TestWithinTheBounds(t *testing.T) {
	check(t, ofSends(topicOf), []example{
		{"chain of helpers", chain(30, "func f#() string { return f+() }\n") + `func f30() string { return "a" }
			func main() { to(f0()) }`, "a"},
		{"diamonds on the way to a send", chain(30, "func f#(topic string) { f+(topic); f+(topic) }\n") + `func f30(topic string) { to(topic) }
			func main() { f0("a") }`, "a"},
		{"queue that many calls add to", `
			queue, topic := os.Args[1:], "a"
			` + repeat(300, "queue = append(queue, topic)\n") + `
			for _, topic := range append(queue, "b") { to(topic) }`, "?, a, b"},
		{"key beyond what is spent on keys", chain(100, "func f#() []byte { return f+() }\n") + `func f100() []byte { return []byte(input()) }
			func main() { keyed(f0()) }`, "t"},
	})
}

func TestUnrelatedCodeIsNotLoaded(t *testing.T) {
	program := func(statements, declarations string) string {
		return `func publish(topic string) { to(topic) }` + nextFile + `
			func topic() string { return "a" }
			func main() { publish(topic()); ` + statements + ` }
			` + declarations
	}
	handlers := repeat(50, "func handle#(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page#()) }\nfunc page#() int { return # }\n")
	examples := []example{
		{name: "nothing", code: program("", "")},
		{name: "handlers", code: program(repeat(50, `http.HandleFunc("/#", handle#); `), handlers)},
		{name: "table of handlers", code: program(`for path, h := range table { http.HandleFunc(path, h) }`,
			handlers+`var table = map[string]http.HandlerFunc{`+repeat(50, `"/#": handle#, `)+`}`)},
		{name: "table of data", code: program(`fmt.Print(table[input()])`, `var table = map[string]int{`+repeat(5000, `"k#": #, `)+`}`)},
		{name: "start-up steps", code: program(repeat(50, `step#(); `), repeat(50, "func step#() { log.Print(#) }\n"))},
	}
	outcomes := analyze(t, examples)
	for i, o := range outcomes {
		if got := ofSends(topicOf).show(o.Program); got != "a" || o.loaded == 0 || o.loaded != outcomes[0].loaded {
			t.Errorf("with %s: topics %q from %d functions, want \"a\" from %d", examples[i].name, got, o.loaded, outcomes[0].loaded)
		}
	}
}
