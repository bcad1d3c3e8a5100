package flow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
)

// toil is statements that take less work than one call site is granted, and yet much of it.
var toil = `for _, a := range []int{` + repeat(60, "#, ") + `} { for _, b := range []int{` + repeat(60, "#, ") + `} { _ = a + b } }` + "\n"

// topicKeyAndAcks shows all that a run which stops short might be wrong about.
var topicKeyAndAcks = ofSends(func(m *model.Program, s *model.Send) string {
	acks := "no producer"
	if p := m.ProducerOf(s); p != nil {
		acks = acksOf(p)
	}
	return fmt.Sprint(topicOf(m, s), " ", keyOf(m, s), " ", acks)
})

// What the abandoned run would have answered is unknown, and what the run before it knew is kept.
func TestAnAbandonedRunLeavesAGap(t *testing.T) {
	program := func(calls int) string {
		return `
			var acks kafka.RequiredAcks
			func local() { (&kafka.Writer{RequiredAcks: kafka.RequireOne}).WriteMessages(nil, kafka.Message{Topic: "local"}) }
			func publish(topic string, key []byte) {
				(&kafka.Writer{RequiredAcks: acks}).WriteMessages(nil, kafka.Message{Topic: topic, Key: key})
			}
			func slowly(topic string) { ` + toil + ` publish(topic, []byte("k")) }
			func main() { acks = kafka.RequireAll; local(); ` + repeat(calls, `slowly("a"); `) + ` }`
	}
	check(t, topicKeyAndAcks, []example{
		{"within the limit", program(3), "a constant k all, local none leader"},
		{"beyond it", program(60), "? real ?, local none leader, GAP"},
	})
}

// The run that stands in for an abandoned one is the last, so it must already know which of its reads are stale.
func TestAnAbandonedRunLeavesStaleReadsInDoubt(t *testing.T) {
	check(t, ofSends(topicOf), []example{{"a handler changes what it reads", `
		func publish(topic string) { to(topic) }
		func slowly(topic string) { ` + toil + ` publish(topic) }
		func main() {
			` + repeat(60, `slowly("z"); `) + `
			topic := "a"
			http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
				(&kafka.Writer{}).WriteMessages(nil, kafka.Message{Topic: topic})
				topic = r.Host
			})
		}`, "?, a by default, GAP"}})
}

// Each step of the chain takes another run, and each run is costly.
func TestAFruitlessPlanLeavesAGap(t *testing.T) {
	const steps = 30
	program := func(step string) string {
		return `func busy() { ` + repeat(3, toil+`to("busy#")`+"\n") + ` }` + "\n" + chain(steps, step) + fmt.Sprintf(`
			func f%d(topic string) { to(topic) }
			func main() { f0("last") }`, steps)
	}
	outcomes := analyze(t, []example{
		{name: "fruitless", code: program("func f#(topic string) { f+(strings.Clone(topic)) }\n")},
		{name: "fruitful", code: program(`func f#(topic string) { f+(strings.Clone(topic)); f+("t#") }` + "\n")},
	})
	for i, wantFound := range []bool{false, true} {
		o := outcomes[i]
		found := slices.ContainsFunc(o.Sends, func(s *model.Send) bool { return s.Topic.Name == "last" })
		limited := slices.ContainsFunc(o.Gaps, func(g model.Gap) bool { return strings.Contains(g.Reason, "passed its limit") })
		if found != wantFound || limited == wantFound {
			t.Errorf("p%d: topics %s, gaps %v", i, ofSends(topicOf).show(o.Program), o.Gaps)
		}
	}
}

// The job that is run comes from a library, so it may be any that the program makes.
func TestCandidatesForALostObject(t *testing.T) {
	jobs := func(fields, body, made string) string {
		return `type job struct{ ` + fields + ` }
			var kept []*job
			func keep(j *job) { kept = append(kept, j) }
			func (j *job) Run() { ` + body + ` }
			func main() { ` + made + `; other.Later(func(v any) { v.(other.Runner).Run() }) }`
	}
	const deep = `type a struct{ b *b }; type b struct{ c *c }; type c struct{ topic string }
		func nest(topic string) *a { return &a{&b{&c{topic}}} }
		func newJob(topic string) *job { return &job{nest(topic)} }
		`
	check(t, ofSends(topicOf), []example{
		{"twins beyond the bound", `func newJob(topic string) *job { return &job{topic} }` + "\n" +
			jobs("topic string", "to(j.topic)", `name := "a"; `+repeat(60, `keep(newJob(name)); `)+`keep(newJob("b"))`), "a, b"},
		{"twins but for their loggers", `func newJob(l *log.Logger) *job { return &job{l, "a"} }` + "\n" +
			jobs("l *log.Logger; topic string", "to(j.topic)", repeat(60, `keep(newJob(log.Default())); `)), "a"},
		{"type of the program's that only reflection makes", `
			type job struct{}
			func (*job) Send(topic string) { to(topic) }
			func main() { other.Later(func(v any) { v.(interface{ Send(string) }).Send("a") }) }`, "a"},
		{"too many that differ", jobs("topic string", "to(j.topic)", repeat(60, `keep(&job{"t#"}); `)), "?"},
		{"difference deep down", deep + jobs("a *a", "to(j.a.b.c.topic)", repeat(6, `keep(newJob("t#")); `)), "t0, t1, t2, t3, t4, t5"},
		{"difference beyond what is compared", `func newJob(topic string) *job { return &job{[]int{` + repeat(600, "#, ") + `}, &topic} }` + "\n" +
			jobs("table []int; topic *string", "to(*j.topic)", repeat(6, `keep(newJob("t#")); `)), "t0, t1, t2, t3, t4, t5"},
		{"difference in the default topic", jobs("c *kgo.Client", "j.c.ProduceSync(nil, &kgo.Record{})", `
			for _, topic := range []string{`+repeat(6, `"t#", `)+`} { c, _ := kgo.NewClient(kgo.DefaultProduceTopic(topic)); keep(&job{c}) }`), "t0, t1, t2, t3, t4, t5"},
	})
	check(t, topicKeyAndAcks, []example{
		{"difference in a setting", jobs("p sarama.SyncProducer", `j.p.SendMessage(&sarama.ProducerMessage{Topic: "a"})`, `
			for _, acks := range []sarama.RequiredAcks{1, 1, 1, 1, 1, -1} {
				cfg := sarama.NewConfig()
				cfg.Producer.RequiredAcks = acks
				p, _ := sarama.NewSyncProducer(nil, cfg)
				keep(&job{p})
			}`), "a none all, a none leader"},
	})
	check(t, ofSends(func(_ *model.Program, s *model.Send) string { return fmt.Sprint("producer ", s.Producer) }), []example{
		{"difference in a library's hasher", `
			func newJob(h hash.Hash32) *job {
				return &job{&kafka.Writer{Balancer: &kafka.Hash{Hasher: h}}}
			}
			` + jobs("w *kafka.Writer", `write(j.w, "a")`, repeat(4, `keep(newJob(fnv.New32a())); `)+`keep(newJob(crc32.NewIEEE()))`), "producer 0, producer 4"},
	})
}

func TestLazySingletons(t *testing.T) {
	check(t, ofProducers(acksOf), []example{
		{"made once", `
			var shared *kafka.Writer
			func get() *kafka.Writer { if shared == nil { shared = &kafka.Writer{RequiredAcks: kafka.RequireAll} }; return shared }
			func main() { ` + repeat(3, `if flip() { write(get(), "t#") }; `) + ` }`, "all"},
		{"made by whichever call comes first", `
			var shared *kafka.Writer
			func get(acks kafka.RequiredAcks) *kafka.Writer { if shared == nil { shared = &kafka.Writer{RequiredAcks: acks} }; return shared }
			func main() { if flip() { write(get(kafka.RequireAll), "a") }; write(get(kafka.RequireOne), "b") }`, "all, leader"},
		{"chosen by a boolean", `
			var shared *kafka.Writer
			func get(safe bool) *kafka.Writer { if shared == nil { shared = &kafka.Writer{}; if safe { shared.RequiredAcks = kafka.RequireAll } }; return shared }
			func main() { if flip() { write(get(true), "a") }; write(get(false), "b") }`, "all, none"},
		{"chosen by the receiver", `
			var shared *kafka.Writer
			type config struct{ acks kafka.RequiredAcks }
			func (c config) get() *kafka.Writer { if shared == nil { shared = &kafka.Writer{RequiredAcks: c.acks} }; return shared }
			func main() { if flip() { write(config{-1}.get(), "a") }; write(config{1}.get(), "b") }`, "all, leader"},
		{"not always made, whatever the context", `
			var shared *kafka.Writer
			func get(context.Context) *kafka.Writer { if shared == nil && flip() { shared = &kafka.Writer{RequiredAcks: kafka.RequireAll} }; return shared }
			func main() { ` + repeat(3, `write(get(context.TODO()), "t#"); `) + ` }`, "all"},
	})
	check(t, ofSends(topicOf), []example{
		{"only sometimes set", `
			var override *string
			func name() string { if override == nil && flip() { s := "x"; override = &s }; if override == nil { return "" }; return *override }
			func main() { name(); to("t" + name()) }`, "t, tx"},
	})
}

func TestWhatCannotRunIsLeftToAnotherProgram(t *testing.T) {
	const code = `
		func used() { write(&kafka.Writer{RequiredAcks: kafka.RequireAll}, "a") }
		func unused() { (&kafka.Writer{}).WriteMessages(nil, kafka.Message{Topic: "b"}) }
		func main() { used() }`
	for elsewhere, want := range map[bool]string{false: "a none all, b none none", true: "a none all"} {
		check(t, topicKeyAndAcks, []example{{fmt.Sprint("elsewhere ", elsewhere), code, want}},
			func(p *ir.Program) { p.Elsewhere = func(string) bool { return elsewhere } })
	}
}

// A value on which little rests is not traced far, and going without it leaves nothing unresolved.
func TestWhatOnlySharpensLeavesNoGap(t *testing.T) {
	far := chain(100, "func f#() int { return f+() }\n") + "func f100() int { return 1 }\n"
	check(t, ofProducers(acksOf), []example{
		{"setting that is only validated", far + `func main() { cfg := sarama.NewConfig(); cfg.Producer.Compression = sarama.CompressionCodec(f0()); connect(cfg) }`, "leader"},
		{"partition", far + `func main() { (&kafka.Writer{}).WriteMessages(nil, kafka.Message{Topic: "a", Partition: f0()}) }`, "none"},
		{"setting that is judged", far + `func main() { cfg := sarama.NewConfig(); cfg.Producer.RequiredAcks = sarama.RequiredAcks(f0()); connect(cfg) }`, "?, GAP"},
	})
	far = chain(100, "func f#() string { return f+() }\n") + `func f100() string { return "b" }` + "\n"
	check(t, ofSends(topicOf), []example{
		{"topic that a dependency creates", far + nextFile + `func main() { to("a"); housekeeper.Ensure(nil, f0()) }`, "a"},
		{"topic that the program creates", far + nextFile + `func main() { to("a"); new(kafka.Conn).CreateTopics(kafka.TopicConfig{Topic: f0()}) }`, "a, GAP"},
	})
}

// A plugin's host fills in a list by reflection, even one that the factory spells out as nil.
func TestPluginWithANilList(t *testing.T) {
	plugin := func(field, made string) string {
		return "type plugin struct{ " + field + " []string `toml:\"topics\"` }" + `
			func (p *plugin) Run() { to("a"); for _, topic := range p.` + field + ` { to(topic) } }
			var registry = map[string]func() any{}
			func init() { registry["kafka"] = func() any { return &plugin{` + made + `} } }
			func main() {}`
	}
	check(t, ofSends(topicOf), []example{
		{"left out", plugin("Topics", ""), "?, a"},
		{"spelt out", plugin("Topics", "Topics: nil"), "?, a"},
		{"out of the host's reach", plugin("topics", "topics: nil"), "a"},
	})
}

// A function that was not followed may make a key up, so the key is not said to come from the item.
func TestRacingKeyFromAnUnfollowedFunction(t *testing.T) {
	program := func(depth int) string {
		return chain(depth, "func f#(e event) []byte { return f+(e) }\n") + fmt.Sprintf(`
			type event struct{ Owner []byte }
			func f%d(e event) []byte { return e.Owner }
			func Serve(events chan event) { for e := range events { key := f0(e); go keyed(key) } }`, depth)
	}
	check(t, ofSends(func(_ *model.Program, s *model.Send) string {
		if s.Fanout == nil {
			return "no race"
		}
		return fmt.Sprint(s.Fanout.KeyFrom)
	}), []example{{"near", program(1), "[{event Owner}]"}, {"far", program(100), "[]"}})
}
