package flow_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kafkalint/kafkalint/internal/model"
)

func TestSettings(t *testing.T) {
	const properties = `conf := confluent.ConfigMap{"acks": "1"}; %s; confluent.NewProducer(&conf)`
	check(t, ofProducers(acksOf), []example{
		{"client's default", `connect(sarama.NewConfig())`, "leader"},
		{"assigned", `cfg := sarama.NewConfig(); cfg.Producer.RequiredAcks = sarama.WaitForAll; connect(cfg)`, "all"},
		{"chosen at run time", `cfg := sarama.NewConfig(); cfg.Producer.RequiredAcks = sarama.RequiredAcks(number()); connect(cfg)`, "?"},
		{"one producer for each call", `
			func with(acks kafka.RequiredAcks) *kafka.Writer { return &kafka.Writer{RequiredAcks: acks} }
			func main() { write(with(kafka.RequireAll), "a"); write(with(kafka.RequireOne), "b") }`, "all, leader"},
		{"deferred function that sets the result", `
			func config() (cfg *sarama.Config) {
				defer func() { cfg.Producer.RequiredAcks = sarama.WaitForAll }()
				return sarama.NewConfig()
			}
			func main() { connect(config()) }`, "all"},
		{"property", fmt.Sprintf(properties, `conf["linger.ms"] = 5`), "leader"},
		{"property under a run-time name", fmt.Sprintf(properties, `conf[input()] = input()`), "?"},
		{"decoded properties", fmt.Sprintf(properties, `json.Unmarshal(nil, &conf)`), "?"},
		{"writer that a library keeps", `w := &kafka.Writer{RequiredAcks: kafka.RequireOne}; other.Keep(w); write(w, "a")`, "leader"},
		{"writer that a library decodes", `w := &kafka.Writer{RequiredAcks: kafka.RequireOne}; json.Unmarshal(nil, w); write(w, "a")`, "?"},
		{"plugin whose host fills in a tagged field", "type plugin struct{ Acks int `toml:\"acks\"` }" + `
			func (p *plugin) Run() { write(&kafka.Writer{RequiredAcks: kafka.RequiredAcks(p.Acks)}, "a") }
			var registry = map[string]func() any{}
			func init() { registry["kafka"] = func() any { return &plugin{} } }
			func main() {}`, "?"},
		{"plugin whose switch is off", "type plugin struct{ Safe bool `toml:\"safe\"` }" + `
			func (p *plugin) Run() {
				acks := kafka.RequireOne
				if p.Safe { acks = kafka.RequireAll }
				write(&kafka.Writer{RequiredAcks: acks}, "a")
			}
			var registry = map[string]func() any{}
			func init() { registry["kafka"] = func() any { return &plugin{} } }
			func main() {}`, "leader"},
		{"options that a helper changes", `
			func relax(options []kgo.Opt) { options[0] = kgo.RequiredAcks(kgo.LeaderAck()) }
			func main() { options := []kgo.Opt{kgo.RequiredAcks(kgo.AllISRAcks())}; relax(options); c, _ := kgo.NewClient(options...); c.ProduceSync(nil, &kgo.Record{}) }`, "leader"},
		{"decoded configuration", `cfg := sarama.NewConfig(); json.Unmarshal(nil, cfg); connect(cfg)`, "?"},
		{"writer that is changed after its first write", `w := &kafka.Writer{}; write(w, "a"); w.RequiredAcks = kafka.RequireAll`, "none"},
		{"reconnect", `
			type link struct{ w *kafka.Writer }
			func dial() *kafka.Writer { return &kafka.Writer{RequiredAcks: kafka.RequireAll} }
			func (l *link) open() { l.w = dial() }
			func (l *link) publish(topic string) { if flip() { l.open() }; write(l.w, topic) }
			func main() { l := &link{}; l.open(); l.publish("a"); l.publish("b") }`, "all"},
	})
}

func TestWhichProducerSends(t *testing.T) {
	check(t, ofSends(func(m *model.Program, s *model.Send) string {
		if p := m.ProducerOf(s); p != nil {
			return topicOf(m, s) + " by " + acksOf(p)
		}
		return topicOf(m, s) + " unresolved"
	}), []example{
		{"two writers", `write(&kafka.Writer{}, "a"); write(&kafka.Writer{RequiredAcks: kafka.RequireAll}, "b")`, "a by none, b by all"},
		{"no writer", `other.Later(func(v any) { write(v.(*kafka.Writer), "a") })`, "a unresolved"},
		{"no producer behind a client's interface", `other.Later(func(v any) { v.(sarama.SyncProducer).SendMessage(&sarama.ProducerMessage{Topic: "a"}) })`, "a unresolved"},
		{"same method name on another type", `
			type sender interface{ Send(string) }
			type publisher struct{ w *kafka.Writer }
			func (p *publisher) Send(topic string) { write(p.w, topic) }
			type mailer struct{}
			func (mailer) Send(string) {}
			func main() { var p, m sender = &publisher{&kafka.Writer{}}, mailer{}; p.Send("a"); m.Send("b") }`, "a by none"},
		{"field that is set by reflection", `
			type service struct{ Writer *kafka.Writer }
			var writers []*kafka.Writer
			func (s *service) run() { s.Writer.WriteMessages(nil, kafka.Message{Topic: "a"}) }
			func main() { other.Keep(&kafka.Writer{RequiredAcks: kafka.RequireAll}); (&service{}).run() }`, "a by all"},
		{"client's interface with an unknown value", `
			p, _ := sarama.NewSyncProducer(nil, nil)
			other.Keep(p)
			other.Later(func(v any) { v.(sarama.SyncProducer).SendMessage(&sarama.ProducerMessage{Topic: "a"}) })`, "a by leader"},
	})
}

func TestPartitioners(t *testing.T) {
	const crc = `int(crc32.ChecksumIEEE(m.Key) % uint32(len(ps)))`
	const install = "\nfunc install(b kafka.Balancer) { write(&kafka.Writer{Balancer: b}, \"a\") }\n"
	check(t, ofProducers(func(p *model.Producer) string {
		return certain(p.Partitioner, func(p model.Partitioner) string {
			if p.Custom != nil && p.Custom.Unverified != "" {
				return "unverified"
			}
			return string(p.Scheme)
		})
	}), []example{
		{"function in a variable of a named type", install + `
			func pick(m kafka.Message, ps ...int) int { return ` + crc + ` }
			func main() { var f kafka.BalancerFunc = pick; install(f) }`, "crc32"},
		{"method value", install + `
			type picker struct{}
			func (picker) pick(m kafka.Message, ps ...int) int { return ` + crc + ` }
			func main() { install(kafka.BalancerFunc(picker{}.pick)) }`, "crc32"},
		{"method value of an interface", install + `
			func main() { var b kafka.Balancer = kafka.CRC32Balancer{}; install(kafka.BalancerFunc(b.Balance)) }`, "crc32"},
		{"captured bytes", install + `
			func main() {
				salt := []byte("x")
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { m.Key = append(salt, m.Key...)[1:]; return ` + crc + ` }))
			}`, "crc32"},
		{"captured map", install + `
			func main() {
				all := map[string]kafka.Balancer{"x": kafka.CRC32Balancer{}}
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { return all["x"].Balance(m, ps...) }))
			}`, "crc32"},
		{"captured table of a library", install + `
			func main() {
				table := crc32.IEEETable
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { return int(crc32.Checksum(m.Key, table) % uint32(len(ps))) }))
			}`, "crc32"},
		{"one object captured twice, and two that are alike", install + `
			func with(a, b *int) kafka.BalancerFunc {
				return kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { if a != b { return 0 }; return ` + crc + ` })
			}
			func main() { a, b := new(int), new(int); install(with(a, a)); install(with(a, b)) }`, "crc32, custom"},
		{"captured variable of a library", install + `
			func main() {
				order := binary.BigEndian
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { return int(order.Uint16([]byte{0, 0})) + ` + crc + ` }))
			}`, "crc32"},
		{"captured number that is one of two", install + `
			func main() {
				shift := 0
				if flip() { shift = 1 }
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { return (shift + ` + crc + `) % len(ps) }))
			}`, "unverified"},
		{"captured number that is the same on both paths", install + `
			func main() {
				shift := 0
				if flip() { shift = 0 }
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { return (shift + ` + crc + `) % len(ps) }))
			}`, "crc32"},
		{"option that is opt-in", `
			options := []sarama.HashPartitionerOption{}
			if *flag.Bool("abs", false, "") { options = append(options, sarama.WithAbsFirst()) }
			cfg := sarama.NewConfig()
			cfg.Producer.Partitioner = sarama.NewCustomPartitioner(options...)
			connect(cfg)`, "fnv1a"},
		{"decoded struct", install + `
			type picker struct{ Shift int }
			func (p *picker) Balance(m kafka.Message, ps ...int) int { return (p.Shift + ` + crc + `) % len(ps) }
			func main() { p := &picker{}; json.Unmarshal(nil, p); install(p) }`, "unverified"},
		{"captured list of run-time length", install + `
			func main() {
				shifts := make([]int, number())
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { return (len(shifts) + ` + crc + `) % len(ps) }))
			}`, "unverified"},
	})
}

func TestLifetimesAndLosses(t *testing.T) {
	const buffered = `
		c, _ := kgo.NewClient()
		defer c.Close()
		c.Produce(context.Background(), &kgo.Record{Topic: "a"}, func(_ *kgo.Record, err error) { log.Print(err) })
		`
	const reported = `
		p, _ := confluent.NewProducer(&confluent.ConfigMap{})
		reports := make(chan confluent.Event, 10)
		p.Produce(&confluent.Message{}, reports)
		`
	const cancelled = `
		var c, _ = kgo.NewClient()
		func emit() {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			c.Produce(%s, &kgo.Record{Topic: "a"}, func(_ *kgo.Record, err error) { log.Print(err) })
		}
		func main() { emit(); c.Flush(nil) }`
	const waiting = `
		var c, _ = kgo.NewClient()
		func emit(wg *sync.WaitGroup) {
			wg.Add(1)
			c.Produce(context.Background(), &kgo.Record{Topic: "a"}, func(_ *kgo.Record, err error) { log.Print(err); wg.Done() })
		}
		func stop() { c.Close() }
		`
	unseen := func(c *model.AsyncCall) bool { return c.Fate == model.Ignored || c.Cancelled.IsValid() }
	check(t, ofProducers(func(p *model.Producer) string {
		switch {
		case p.PerMessage != nil:
			return "per message"
		case p.Results.Closed.IsValid() || slices.ContainsFunc(p.Results.Calls, unseen):
			return "loses"
		}
		return "sound"
	}), []example{
		{"closed without a flush", buffered, "loses"},
		{"flushed through an interface", `
			func drain(f interface{ Flush(context.Context) error }) { f.Flush(nil) }
			func main() {` + buffered + `drain(c) }`, "sound"},
		{"flushed by a library", buffered + `other.Keep(c.Flush)`, "sound"},
		{"reports that nobody reads", reported, "loses"},
		{"reports that a library reads", reported + `other.Keep(reports)`, "sound"},
		{"reports that a helper reads", `
			func watch(events chan confluent.Event) { for e := range events { log.Print(e) } }
			func main() { p, _ := confluent.NewProducer(&confluent.ConfigMap{}); go watch(p.Events()); p.Produce(&confluent.Message{}, nil) }`, "sound"},
		{"context that is cancelled", fmt.Sprintf(cancelled, "ctx"), "loses"},
		{"context that outlives its parent", fmt.Sprintf(cancelled, "context.WithoutCancel(ctx)"), "sound"},
		{"writer that is made once in a handler", `
			var once sync.Once
			var w *kafka.Writer
			func serve(http.ResponseWriter, *http.Request) { once.Do(func() { w = &kafka.Writer{} }); write(w, "a") }
			func main() { http.HandleFunc("/", serve) }`, "sound"},
		{"writer that a loop keeps", `var w *kafka.Writer; for flip() { if flip() { w = &kafka.Writer{} }; write(w, "a") }`, "sound"},
		{"wrapper that a handler builds", `
			type outlet struct{ w *kafka.Writer }
			func open() *outlet { return &outlet{&kafka.Writer{}} }
			func (o *outlet) publish() { write(o.w, "a") }
			func serve(http.ResponseWriter, *http.Request) { open().publish() }
			func main() { http.HandleFunc("/", serve) }`, "per message"},
		{"caller that does not wait", waiting + `func main() { emit(&sync.WaitGroup{}); stop() }`, "loses"},
		{"caller that waits", waiting + `func main() { var wg sync.WaitGroup; emit(&wg); wg.Wait(); stop() }`, "sound"},
		{"fixed list of sends in a handler", `
			http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
				w := &kafka.Writer{}
				for _, body := range []string{"x", "y"} { w.WriteMessages(nil, kafka.Message{Topic: "a", Value: []byte(body)}) }
			})`, "per message"},
		{"loop of sends in a handler", `
			http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
				w := &kafka.Writer{}
				for flip() { w.WriteMessages(nil, kafka.Message{Topic: "a"}) }
			})`, "sound"},
	})
}
