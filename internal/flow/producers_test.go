package flow_test

import (
	"fmt"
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
				salt := []byte("")
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { m.Key = append(salt, m.Key...); return ` + crc + ` }))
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
		{"object that is captured twice", install + `
			func main() {
				a := new(int); b := a
				install(kafka.BalancerFunc(func(m kafka.Message, ps ...int) int { if a != b { return 0 }; return ` + crc + ` }))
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
