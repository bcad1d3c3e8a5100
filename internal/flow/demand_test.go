package flow_test

import "testing"

// In each example what decides the topic is in code that no site leads to, so that the flow has to ask for it.
func TestDistantCode(t *testing.T) {
	const holder = `
		type config struct{ topic string; names map[int]string; list []string }
		func publish(c *config) { to(c.topic + c.names[1] + c.list[0]) }
		func main() { c := &config{"a", map[int]string{1: "b"}, []string{"c"}}; prepare(c); publish(c) }
		func prepare(c *config) { adjust(c) }
		`
	check(t, ofSends(topicOf), []example{
		{"nothing", holder + `func adjust(c *config) { log.Print(c.topic, c.names) }`, "abc"},
		{"assignment", holder + `func adjust(c *config) { c.topic = "x" }`, "xbc"},
		{"assignment through a variable", holder + `func adjust(c *config) { alias := c; alias.topic = "x" }`, "xbc"},
		{"update", holder + `func adjust(c *config) { c.topic += "x" }`, "axbc"},
		{"map that is passed on", holder + `
			func adjust(c *config) { fill(c.names) }
			func fill(names map[int]string) { names[1] = "x" }`, "axc"},
		{"copy into a list", holder + `func adjust(c *config) { copy(c.list, []string{"x"}) }`, "abc, abx"},
		{"decoder", `
			type config struct{ Topic string }
			func adjust(c *config) { json.Unmarshal(nil, c) }
			func prepare(c *config) { adjust(c) }
			func main() { c := &config{"a"}; prepare(c); to(c.Topic) }`, "a by default"},
		{"generic decoder", `
			type config struct{ Topic string }
			func load[T any](into *T) { json.Unmarshal(nil, into) }
			func main() { c := &config{"a"}; load(c); to(c.Topic) }`, "a by default"},
		{"decoder behind a helper", `
			type config struct{ Topic string }
			func load(into any) { json.Unmarshal(nil, into) }
			func main() { c := &config{"a"}; load(c); to(c.Topic) }`, "a by default"},
		{"getter", `
			type config struct{ topic string }
			type app struct{ cfg *config }
			func (a *app) config() *config { return a.cfg }
			func adjust(a *app) { a.config().topic = "b" }
			func prepare(a *app) { adjust(a) }
			func main() { c := &config{"a"}; prepare(&app{c}); to(c.topic) }`, "b"},
		{"options", `
			type config struct{ topic string }
			func named(topic string) func(*config) { return func(c *config) { c.topic = topic } }
			func apply(c *config, options ...func(*config)) { for _, o := range options { o(c) } }
			func prepare(c *config) { apply(c, named("b")) }
			func main() { c := &config{"a"}; prepare(c); to(c.topic) }`, "b"},
		{"literal that a helper calls", `
			func apply(f func()) { f() }
			func main() { name := "a"; apply(func() { name = "b" }); to(name) }`, "b"},
		{"start-up code with one caller", `
			var name = "a"
			func rename() { name = "b" }
			func prepare() { rename() }
			func publish() { to(name) }
			func main() { prepare(); publish() }`, "b"},
		{"default that is set elsewhere", `
			func init() { viper.SetDefault("topic", "a") }
			func main() { to(viper.GetString("topic")) }`, "a by default"},
		{"provider that is registered elsewhere", `
			type config struct{ topic string }
			var container = dig.New()
			func newConfig() *config { return &config{"a"} }
			func init() { container.Provide(newConfig) }
			func unused() *config { return &config{"b"} }
			func main() { container.Invoke(func(c *config) { to(c.topic) }) }`, "a"},
		{"receiver that is made with new", `
			type job struct{ topic string }
			func (j *job) Run() { to(j.topic) }
			func build() *job { j := new(job); j.topic = "a"; return j }
			func main() { other.Start(build()) }`, "a"},
		{"receiver that is declared", `
			type job struct{ topic string }
			func (j *job) Run() { to(j.topic) }
			func build() *job { var j job; j.topic = "a"; return &j }
			func main() { other.Start(build()) }`, "a"},
		{"middleware around a sender", `
			func publish(topic string) { to(topic) }
			func prefixed(next func(string)) func(string) { return func(topic string) { next("t." + topic) } }
			func serve(handle func(string)) { handle("a") }
			func main() { serve(prefixed(publish)) }`, "t.a"},
		{"input channel in a helper", `
			func emit(in chan<- *sarama.ProducerMessage) { in <- &sarama.ProducerMessage{Topic: "a"} }
			func main() { p, _ := sarama.NewAsyncProducer(nil, nil); emit(p.Input()) }`, "a"},
		{"send in a file that imports no client", `
			type record = kgo.Record
			var c, _ = kgo.NewClient()
			func main() { emit() }` + nextFile + `
			func emit() { c.ProduceSync(nil, &record{Topic: "a"}) }`, "a"},
		{"library whose caller may name another topic", `
			type Publisher struct{ topic string }
			func New() *Publisher { return &Publisher{"a"} }
			func (p *Publisher) Publish() { to(p.topic) }`, "a"},
		{"library's option that nothing calls", `
			var name = "a"
			func Rename(topic string) { name = topic }
			func Publish() { to(name) }`, "a by default"},
	})
}
