package flow_test

import (
	"testing"

	"github.com/kafkalint/kafkalint/internal/model"
)

// Each example names the topic after what its conditions allow, so the topics show which paths were taken.
func TestConditions(t *testing.T) {
	either := func(setup, condition string) string {
		return setup + "\nname := \"no\"\nif " + condition + " { name = \"yes\" }\nto(name)"
	}
	check(t, ofSends(topicOf), []example{
		{"undecided", either("", "flip()"), "no, yes"},
		{"or", either("a, b := false, true", "(a || b) && !(a || a)"), "yes"},
		{"at least", either("n := 3", "n >= 3 && !(n >= 4)"), "yes"},
		{"constant on the left", either("n := 3", "2 < n && 4 > n && 2 <= n && 4 >= n && 3 == n"), "yes"},
		{"same bound either way round", either("n := number()", "2 < n && n <= 2"), "no"},
		{"nil on the left", either("var p *int", "nil == p"), "yes"},
		{"map against nil", either("m := map[int]int{}", "m != nil"), "yes"},
		{"empty bytes against nil", either("b := []byte{}", "b != nil"), "yes"},
		{"converted nil", either("list := []string(nil)", "len(list) == 0"), "yes"},
		{"list that may be empty", either("var list []int; for flip() { list = append(list, 1) }; list = list[1:]", "len(list) == 0"), "no, yes"},
		{"value against itself", either("a := input(); b := a", "a == b"), "yes"},
		{"same test either way round", either(`mode, fast := input(), "fast"`, `mode == fast && fast != mode`), "no"},
		{"constant below a run-time value", either("n := 3", "n < number()"), "no, yes"},
		{"pointer against a run-time one", either(`a, b, f := &flag.Flag{}, &flag.Flag{}, flag.Lookup("")`, "f == a && f != b"), "no, yes"},
		{"boolean against false", either("on := flip()", "on && on == false"), "no"},
		{"boolean against true", either("on := flip()", "!on && on == true"), "no"},
		{"EqualFold of constants", either("", `strings.EqualFold("a", "A")`), "yes"},
		{"EqualFold of input", either("mode := input()", `strings.EqualFold(mode, "a") && !strings.EqualFold(mode, "a")`), "no"},
		{"assertion on nil", either("var v any; _, ok := v.(string)", "ok"), "no"},
		{"assertion to a library's interface", either("var v any = &bytes.Buffer{}; _, ok := v.(io.Reader)", "ok"), "no, yes"},
		{"nil pointer in an interface", either("var p *int; var v any = p", "v == nil"), "no"},
		{"length against emptiness", either("s := input()", `len(s) == 0 && s != ""`), "no"},
		{"two run-time values", either("a, b := input(), input()", "a == b && a != b"), "no"},
		{"length of a made list", either("list := make([]int, 2)", "len(list) == 2"), "yes"},
		{"list that is cut to nothing", either("list := []int{1}; list = list[:0]", "len(list) == 0"), "yes"},
		{"variable that is not set", either(`_, err := strconv.Atoi(os.Getenv("N"))`, "err != nil"), "yes by default"},
		{"type switch", `var v any = 1; name := ""; switch v.(type) { case string: name = "string"; case int: name = "int" }; to(name)`, "int"},
		{"dead behind a constant", `
			const debug = false
			w := &kafka.Writer{}
			if debug { w.WriteMessages(nil, kafka.Message{Topic: "a"}) }
			w.WriteMessages(nil, kafka.Message{Topic: "b"})`, "b"},
		{"send behind a variable", `
			debug, w := false, &kafka.Writer{}
			if debug { w.WriteMessages(nil, kafka.Message{Topic: "a"}) }`, "GAP"},
		{"producer behind a variable", `debug := false; if debug { kgo.NewClient() }`, "GAP"},
	})
}

func TestControlFlow(t *testing.T) {
	check(t, ofSends(topicOf), []example{
		{"goto forwards", `name := "a"; if flip() { goto done }; name = "b"; done: to(name)`, "a, b"},
		{"goto backwards", `n := 0; again: to(fmt.Sprint("a", n)); n++; if flip() { goto again }`, "a*"},
		{"fallthrough", `name := ""; switch 1 { case 1: name += "a"; fallthrough; case 2: name += "b"; case 3: name += "c" }; to(name)`, "ab"},
		{"bare return", `
			func topic() (name string) { name = "a"; return }
			func main() { to(topic()) }`, "a"},
		{"result that a deferred function changes", `
			func topic() (name string) { defer func() { name += ".b" }(); return "a" }
			func main() { to(topic()) }`, "a.b"},
		{"result beside an error", `
			func topic() (string, error) { if flip() { return "bad", errors.New("no") }; return "a", nil }
			func main() { if name, err := topic(); err == nil { to(name) } }`, "a"},
		{"result beside an error that may be nil", `
			func topic() (string, error) { var err error; if flip() { err = errors.New("no") }; if flip() { return "", err }; return "b", nil }
			func main() { name, _ := topic(); to("a" + name) }`, "a, ab"},
		{"value for the next pass", `name := "a"; for flip() { to(name); name = "b" }`, "a, b"},
		{"indexes of a fixed list", `for i, name := range []string{"a", "b"} { to(fmt.Sprint(name, i)) }`, "a0, b1"},
		{"recursion", `
			func topic(n int) string { if flip() { return "a" }; return topic(n) }
			func main() { to(topic(1)) }`, "?, a"},
		{"value receiver behind an interface", `
			type config struct{ topic string }
			func (c config) With(topic string) string { c.topic += topic; return c.topic }
			func main() { c := &config{"a"}; var w interface{ With(string) string } = c; to(w.With("b") + c.topic) }`, "aba"},
		{"sync.Once", `var once sync.Once; name := "a"; once.Do(func() { name = "b" }); to(name)`, "b"},
		{"loop over a linked list", `
			type node struct{ name string; next *node }
			for n := (&node{"a", &node{name: "b"}}); n != nil; n = n.next { to("t." + n.name) }`, "t.*"},
		{"return from a range", `
			func first() string { for _, name := range []string{"a", "b"} { return name }; return "c" }
			func main() { to(first()) }`, "a"},
		{"iterator", `
			func names(yield func(int, string) bool) { _ = yield(1, "a") && yield(2, "b") }
			func main() { for i, name := range names { to(fmt.Sprint(name, i)) } }`, "a1, b2"},
		{"iterator that a function makes", `
			func under(prefix string) iter.Seq[string] { return func(yield func(string) bool) { yield(prefix + "a") } }
			func main() { for name := range under("t.") { to(name) } }`, "t.a"},
		{"empty select", `name := "a"; go func() { to(name) }(); select {}`, "a"},
		{"function that only fails", `
			func fail(topic string) error { to(topic); return errors.New("no") }
			func main() { name := "no"; if fail("a") != nil { name = "yes" }; to(name) }`, "a, yes"},
		{"argument that never returns", `
			func die() string { panic("no") }
			func pair() (string, string) { panic("no") }
			func relay() string { return die() }
			func main() {
				name := "a"
				switch number() {
				case 1: name = "b"; to(die() + "b")
				case 2: name = "c" + relay()
				case 3: if name = "d"; die() == "" { name = "e" }
				case 4: name = "f"; for range die() {}
				case 5: name, _ = pair()
				}
				to(name)
			}`, "a"},
		{"library function that only sounds fatal", `name := "a"; if flip() { name = "b"; other.Fatal() }; to(name)`, "a, b"},
		{"fatal log", `name := "a"; if flip() { name = "b"; log.Fatal() }; to(name)`, "a"},

		{"method expression", `
			type namer interface{ Name() string }
			type fixed struct{}
			func (fixed) Name() string { return "a" }
			func main() { to(namer.Name(fixed{})) }`, "a"},
		{"method of a nil pointer", `
			type options struct{ topic string }
			func (o *options) name() string { if o == nil { return "a" }; return o.topic }
			func main() { var o *options; to(o.name()) }`, "a"},
		{"promoted method that changes its struct", `
			type base struct{ topic string }
			func (b *base) Set(topic string) { b.topic = topic }
			type outer struct{ base }
			func main() { o := &outer{base{"a"}}; var s interface{ Set(string) } = o; s.Set("b"); to(o.topic) }`, "b"},
		{"interface that embeds itself", `
			type namer interface{ Name() string }
			type loop struct{ namer }
			func main() { l := &loop{}; l.namer = l; var n namer = l; to("a." + n.Name()) }`, "a.*"},
		{"handler in a field", `
			type router struct{ handle func(string) }
			func serve(r *router) { r.handle("a") }
			func start(r *router) { serve(r) }
			func publish(topic string) { to(topic) }
			func install(r *router) { r.handle = publish }
			func main() { r := &router{}; install(r); start(r) }`, "a"},
		{"handler in a package variable", `
			var handle func(string)
			func serve() { handle("a") }
			func publish(topic string) { to(topic) }
			func main() { handle = publish; serve() }`, "a"},
		{"handler among others in a field", `
			type router struct{ handle func(string) }
			func dispatch(r *router, topic string) { r.handle(topic) }
			func publish(topic string) { to(topic) }
			var events, mail = &router{publish}, &router{func(string) {}}
			func serve() { dispatch(events, "a"); dispatch(mail, "b") }
			func main() { serve() }`, "a"},
		{"table of handlers", `
			func one(topic string) { to(topic + ".one") }
			func two(topic string) { to(topic + ".two") }
			func serve(table map[string]func(string)) { table[input()]("a") }
			func main() { serve(map[string]func(string){"1": one, "2": two}) }`, "a.one, a.two"},
		{"method value of an interface", `
			type job struct{ topic string }
			func (j *job) Run() { to(j.topic) }
			func main() { var r other.Runner = &job{"a"}; other.Hook(r.Run); _ = &job{"b"} }`, "a"},
		{"object that a library runs", `
			type job struct{ topic string }
			func (j job) Run() { to(j.topic) }
			func main() { other.Start(&job{"a"}); _ = job{"b"} }`, "a"},
		{"object that a helper gives to a library", `
			type job struct{ topic string }
			func (j *job) Run() { to(j.topic) }
			func launch(r other.Runner) { other.Start(r) }
			func main() { launch(&job{"a"}); _ = &job{"b"} }`, "a"},
		{"handler in a library's struct", `
			type api struct{ topic string }
			func (a *api) ServeHTTP(http.ResponseWriter, *http.Request) { to(a.topic) }
			func main() { server := http.Server{Handler: &api{"a"}}; _ = &api{"b"}; server.ListenAndServe() }`, "a"},
		{"middleware that a library applies", `
			func tag(topic string) func(func(string)) func(string) {
				return func(next func(string)) func(string) { return func(s string) { to(topic); next(s) } }
			}
			func main() { other.Use(tag("a")) }`, "a"},
		{"supplied value", `
			type config struct{ topic string }
			func main() { fx.New(fx.Supply(&config{"a"}), fx.Invoke(func(c *config) { to(c.topic) })); _ = &config{"b"} }`, "a"},
		{"injected value that nothing provides", `
			type config struct{ topic string }
			func main() { dig.New().Invoke(func(c *config, l *log.Logger) { to("a." + c.topic + l.Prefix()) }) }`, "a.**"},

		{"channel read once", `names := make(chan string, 2); if flip() { names <- "a" } else { names <- "b" }; to(<-names)`, "a, b"},
		{"channel filled before its loop", `names := make(chan string, 2); names <- "a"; names <- "b"; for name := range names { to(name) }`, "a, b"},
		{"channel filled after its loop starts", `
			names := make(chan string)
			go func() { for name := range names { to("t." + name) } }()
			names <- "a"`, "t.a"},
		{"goroutine that reads a later assignment", `name := "a"; go func() { to(name) }(); name = "b"`, "a, b"},
		{"goroutine that is waited for", `
			name, done := "a", make(chan bool)
			go func() { to(name); done <- true }()
			<-done
			name = "b"`, "a"},
		{"goroutine that closes a channel", `name, done := "a", make(chan bool); go func() { name = "b"; close(done) }(); <-done; to(name)`, "b"},
		{"channel that a helper sends on", `
			func offer(names chan string) { names <- "a" }
			func main() { names := make(chan string, 1); offer(names); to(<-names) }`, "a"},
		{"goroutine that an unknown library waits for", `
			name, latch := "a", &other.Latch{}
			work := func() { name = "b"; latch.Open() }
			go work()
			latch.Await()
			to(name)`, "b"},
	})
}

func TestGuesses(t *testing.T) {
	check(t, ofSends(func(m *model.Program, s *model.Send) string {
		if s.Guess.Group != 0 {
			return "perhaps " + topicOf(m, s)
		}
		return topicOf(m, s)
	}), []example{
		{"one of a table of topics is meant", `to(map[string]string{"x": "a", "y": "b"}[input()])`, "perhaps a, perhaps b"},
		{"all of a table of handlers are run", `map[string]func(){"x": func() { to("a") }, "y": func() { to("b") }}[input()]()`, "a, b"},
	})
}
