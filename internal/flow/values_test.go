package flow_test

import (
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/model"
)

func TestTopicNames(t *testing.T) {
	check(t, ofSends(topicOf), []example{
		{"constant", `to("a" + ".b")`, "a.b"},
		{"run-time piece", `to("a." + input())`, "a.*"},
		{"pattern within a pattern", `prefix := "a." + input(); to(prefix + ".b")`, "a.*.b"},
		{"verbs", `to(fmt.Sprintf("a.%03d.%x.%t.%.2s", 7, 255, true, "long"))`, "a.007.ff.true.lo"},
		{"verb on a run-time value", `to(fmt.Sprintf("a.%03d", number()))`, "a.*"},
		{"argument indexes", `to(fmt.Sprintf("%[2]s.%[1]s", "a", "b"))`, "b.a"},
		{"width from an argument", `to(fmt.Sprintf("a%0*d", 3, 7))`, "?"},
		{"run-time layout", `to("a" + fmt.Sprintf(input()))`, "a*"},
		{"run-time arguments", `var args []any; json.Unmarshal(nil, &args); to(fmt.Sprintf("a.%v", args...))`, "?"},
		{"Sprint", `to(fmt.Sprint("a", 1, 2, true))`, "a1 2 true"},
		{"printed struct", `to(fmt.Sprintf("a.%v", struct{ n int }{1}))`, "a.*"},
		{"String method", `
			type kind int
			func (k kind) String() string { return [...]string{"a", "b"}[k] }
			func main() { to(fmt.Sprintf("t.%v", kind(1))) }`, "t.b"},
		{"bases", `to("a" + strconv.FormatInt(255, 16)); to("b" + strconv.Itoa(12)); to("c" + strconv.FormatInt(255, number()))`, "aff, b12, c*"},
		{"parsed number", `n, _ := strconv.Atoi("041"); to(fmt.Sprint("a", n))`, "a41"},
		{"arithmetic", `n := 7; to(fmt.Sprint("a", n-2, ".", n*2, ".", -n, ".", n+1))`, "a5.14.-7.8"},
		{"operators that are not computed", `n := 7; to(fmt.Sprint("a", ^n)); to(fmt.Sprint("b", n/2))`, "a*, b*"},
		{"floating point", `to(fmt.Sprint("a", 1.5)); n := 3; to(fmt.Sprint("b", float64(n)/2))`, "a*, b*"},
		{"rune", `r := 'x'; to("a" + string(r))`, "a*"},
		{"nil bytes", `var b []byte; to("a" + string(b))`, "a"},
		{"append assignment", `name := "a"; name += ".b"; to(name)`, "a.b"},
		{"appended bytes", `to(string(append([]byte("a."), "b"...)))`, "a.b"},
		{"slices of a string", `name := "abc"; to(name[:]); to("x" + name[1:])`, "abc, x*"},
		{"Join", `to(strings.Join([]string{"a", input(), "b"}, ".")); to(strings.Join(os.Args, "."))`, "?, a.*.b"},
		{"Join of a growing list", `parts := []string{"a"}; for flip() { parts = append(parts, "b") }; to(strings.Join(parts, "."))`, "?"},
		{"Split", `for _, name := range strings.Split("a,b", ",") { to(name) }`, "a, b"},
		{"edits", `
			to(strings.ToUpper("a")); to(strings.TrimSpace(" b ")); to(strings.TrimPrefix("x.c", "x."))
			to(strings.TrimSuffix("d.x", ".x")); to(strings.ReplaceAll("e_e", "_", "-")); to(strings.Clone("f"))`, "A, b, c, d, e-e, f"},
		{"edit of a pattern", `to(strings.ToLower("A." + input()))`, "a.*"},
		{"too many combinations", `
			func pick() string { return []string{"a", "b", "c", "d", "e"}[number()] }
			func main() { to(fmt.Sprint(pick(), pick(), pick())) }`, "?"},

		{"new with a value", `to(*new("a"))`, "a"},
		{"pointer from a library", `to(*other.String("a"))`, "a"},
		{"conversion to an interface", `to(any("a").(string))`, "a"},
		{"failed assertion", `var v any = 1; s, _ := v.(string); to("a" + s)`, "a"},
		{"element that is replaced", `names := []string{"a", "b"}; names[0] = "c"; to(names[0])`, "c"},
		{"element under a run-time index", `names := []string{"a", "b"}; names[number()] = "c"; to(names[0])`, "a, c"},
		{"array that is partly filled", `names := [3]string{"a"}; if len(names[:]) > 1 { to("longer") }`, "longer"},
		{"pointer to an array", `names := &[2]string{"a", "b"}; to(names[:][1])`, "b"},
		{"field of a map's entry", `routes := map[string]struct{ topic string }{"x": {"a"}, "y": {"b"}}; to(routes["y"].topic)`, "b"},
		{"made map", `names := make(map[int]string); names[1] = "a"; to(names[1] + names[2])`, "a"},
		{"entry under a run-time key", `names, x, y := map[string]string{}, input(), input(); names[x], names[y] = "a", "b"; to(names[x])`, "a"},
		{"made list of structs", `routes := make([]struct{ topic string }, 1); routes[0].topic = "a"; to(routes[0].topic)`, "a"},
		{"slices.Clone", `to(slices.Clone([]string{"a"})[0])`, "a"},
		{"variable of a library", `to("a." + os.Args[0])`, "a.*"},
		{"deleted entry", `names := map[string]string{"x": "a", "y": "b"}; delete(names, "x"); for _, name := range names { to(name) }`, "b"},
		{"store under a run-time key", `names := map[string]string{}; names[input()] = "a"; to(names["x"])`, "?"},
		{"decoded map", `names := map[string]string{"x": "a"}; json.Unmarshal(nil, &names); for _, name := range names { to(name) }`, "?, a"},
		{"map that a helper fills", `
			func fill(names map[string]string) { names["x"] = "b" }
			func main() { names := map[string]string{"x": "a"}; fill(names); to(names["x"]) }`, "b"},
		{"maps.Clone", `a := map[int]string{1: "a"}; b := maps.Clone(a); b[1] = "b"; to(a[1] + b[1])`, "ab"},
		{"maps.Clone of nil", `var none map[int]string; to("a" + maps.Clone(none)[1])`, "a"},
		{"element of an empty list", `var none []struct{ topic string }; to("a." + none[number()].topic)`, "a.*"},
		{"maps.Copy", `names := map[int]string{1: "a"}; maps.Copy(names, map[int]string{1: "b"}); to(names[1])`, "b"},
		{"slices.Backward", `last := ""; for _, name := range slices.Backward([]string{"a", "b"}) { last = name }; to(last)`, "a"},
		{"sorted list", `names := []string{"b", "a"}; sort.Strings(names); to(names[0])`, "a, b"},
		{"lo.Map", `for _, name := range lo.Map([]string{"a", "b"}, func(s string, _ int) string { return "t." + s }) { to(name) }`, "t.a, t.b"},
		{"lo.ForEach", `lo.ForEach([]string{"a", "b"}, func(s string, _ int) { to(s) })`, "a, b"},
		{"lo.Filter", `to(lo.Filter([]string{"a", "b"}, func(string, int) bool { return flip() })[0])`, "a, b"},
		{"atomic.Pointer", `
			type config struct{ topic string }
			var p atomic.Pointer[config]
			p.Store(&config{"a"})
			old := p.Swap(&config{"b"})
			to(old.topic + p.Load().topic)`, "ab"},
		{"atomic.Value", `var v atomic.Value; v.Store("a"); to(v.Load().(string))`, "a"},
		{"one of two atomic values", `var a, b atomic.Value; v := &a; if flip() { v = &b }; to("t." + v.Load().(string))`, "t.*"},
		{"an empty list that is not nil", `if list := []string{}; list != nil { to("a") }; var none []string; if none != nil { to("b") }; none = nil; if none != nil { to("c") }`, "a"},
		{"a context key in a variable", `
			type keyType struct{}
			var key = keyType{}
			func main() { topic, _ := context.WithValue(context.Background(), key, "a").Value(key).(string); to(topic) }`, "a"},
		{"context keys that differ in a field", `
			type key struct{ name string }
			func main() { to(context.WithValue(context.WithValue(context.Background(), key{"x"}, "a"), key{"y"}, "b").Value(key{"x"}).(string)) }`, "a"},
		{"context values", `
			type key int
			ctx := context.WithValue(context.WithValue(context.Background(), key(1), "a"), key(2), "b")
			to(ctx.Value(key(1)).(string))
			to("x." + ctx.Value(1).(string))`, "a, x.*"},

		{"default within a tag", "var c struct{ Topic string `env:\"TOPIC,default=a\"` }; envconfig.Process(\"\", &c); to(c.Topic)", "a by default"},
		{"boolean default in a tag", "var c struct{ On bool `default:\"true\"` }; envconfig.Process(\"\", &c); to(fmt.Sprint(\"a\", c.On))", "atrue by default"},
		{"default of a list", "var c struct{ Topics []string `default:\"a,b\"` }; envconfig.Process(\"\", &c); to(c.Topics[0])", "?"},
		{"default of a variable", `to(env.GetString("TOPIC", "a"))`, "a by default"},
		{"variable with a run-time name", `to(cmp.Or(os.Getenv(input()), "a"))`, "a by default"},
		{"UnmarshalKey", `
			viper.SetDefault("kafka.topic", "a")
			var c struct{ Topic string }
			viper.UnmarshalKey("kafka", &c)
			to(c.Topic)`, "a by default"},
		{"default after an override", `viper.Set("k", "a"); viper.SetDefault("k", "b"); to(viper.GetString("k"))`, "a by default"},
		{"default of another type", `viper.SetDefault("shard", "many"); to(fmt.Sprint("a", viper.GetInt("shard")))`, "a*"},
		{"flag with a destination", `
			var name string
			(&cli.App{Flags: []any{&cli.StringFlag{Name: "topic", Value: "a", Destination: &name}}}).Run(os.Args)
			to(name)`, "a by default"},
		{"flag that is read by name", `
			(&cli.App{
				Flags:  []any{&cli.StringFlag{Name: "topic", Value: "a"}},
				Action: func(c *cli.Context) error { to(c.String("topic")); return nil },
			}).Run(os.Args)`, "a by default"},
		{"unexported field of a decoded struct", `type config struct{ topic string }; c := config{"a"}; json.Unmarshal(nil, &c); to(c.topic)`, "a"},
		{"library method on a number", `level := other.Level(1); level.Set(input()); to(fmt.Sprint("a", int(level)))`, "a1 by default"},
	})
}

func TestKeys(t *testing.T) {
	const viaGetter = `
		type config struct{ Key string }
		type app struct{ cfg config }
		func (a *app) config() *config { return &a.cfg }
		func (a *app) publish() { keyed([]byte(a.cfg.Key)) }
		func main() { a := &app{config{Key: "k"}}; a.reload(); a.publish() }
		`
	check(t, ofSends(keyOf), []example{
		{"nil", `keyed(nil)`, "none"},
		{"empty", `keyed([]byte{})`, "empty"},
		{"nil by way of a string", `var none []byte; keyed([]byte(string(none)))`, "empty"},
		{"constant", `keyed([]byte("k"))`, "constant k"},
		{"input", `keyed([]byte(input()))`, "real"},
		{"literal bytes", `keyed([]byte{byte(number())})`, "real"},
		{"nothing appended to nil", `var none []byte; keyed(append([]byte(nil), none...))`, "none"},
		{"buffer that is written to", `key := []byte("k0"); key[1] = byte(number()); keyed(key)`, "real"},
		{"flag's default", `keyed([]byte(*flag.String("key", "k", "")))`, "constant k by default"},
		{"flag without a default", `
			var key string
			var flags = []any{&cli.StringFlag{Name: "key", Destination: &key}}
			func run() { keyed([]byte(key)) }
			func main() { (&cli.App{Flags: flags}).Run(os.Args); run() }`, "real"},
		{"true or false", `key := "true"; if flip() { key = "false" }; keyed([]byte(key))`, "boolean"},
		{"two constants", `key := "x"; if flip() { key = "y" }; keyed([]byte(key))`, "enumeration"},
		{"nil or constant", `var key []byte; if flip() { key = []byte("k") }; keyed(key)`, "mixed"},
		{"nil or fresh", `var key []byte; if flip() { key = []byte(uuid.NewString()) }; keyed(key)`, "fresh"},
		{"nil or inherited", `
			c, _ := kgo.NewClient(kgo.ConsumeTopics("in"))
			r := c.PollFetches(nil).Records()[0]
			if flip() { r.Key = nil }
			c.ProduceSync(nil, r)`, "unknown"},
		{"nil bytes in an encoder", `
			p, _ := sarama.NewSyncProducer(nil, nil)
			var key []byte
			p.SendMessage(&sarama.ProducerMessage{Topic: "t", Key: sarama.ByteEncoder(key)})`, "empty"},
		{"encoder or a pointer to one", `
			p, _ := sarama.NewSyncProducer(nil, nil)
			var key sarama.Encoder = sarama.StringEncoder("x")
			if flip() { key = new(sarama.StringEncoder("y")) }
			p.SendMessage(&sarama.ProducerMessage{Topic: "t", Key: key})`, "enumeration"},
		{"hook from elsewhere", `
			other.Later(func(v any) {
				c, _ := kgo.NewClient(kgo.WithHooks(v.(kgo.Hook)))
				c.ProduceSync(nil, &kgo.Record{Topic: "t"})
			})`, "unknown"},
		{"encoder of the user's own", `
			type id struct{ text string }
			func (i id) Encode() ([]byte, error) { return []byte(i.text), nil }
			func (i id) Length() int { return len(i.text) }
			func main() { p, _ := sarama.NewSyncProducer(nil, nil); p.SendMessage(&sarama.ProducerMessage{Topic: "t", Key: id{input()}}) }`, "real"},

		{"loop counter", `for i := 0; i < number(); i++ { keyed([]byte(fmt.Sprintf("key-%d", i))) }`, "fresh"},
		{"sum that a loop adds to", `n := 0; for flip() { keyed([]byte(strconv.Itoa(n))); n += number() }`, "real"},
		{"counter that is also in the value", `
			c, _ := kgo.NewClient()
			for i := range number() {
				c.ProduceSync(nil, &kgo.Record{Topic: "t", Key: []byte(fmt.Sprint("key-", i)), Value: []byte(fmt.Sprint("hello ", i))})
			}`, "fresh"},
		{"new ID that is logged", `id := uuid.NewString(); log.Print(id); keyed([]byte(id))`, "fresh"},
		{"new ID that is marshalled", `id := uuid.NewString(); json.Marshal(id); keyed([]byte(id))`, "real"},
		{"new ID in an entity", `type order struct{ ID string }; o := order{uuid.NewString()}; keyed([]byte(o.ID))`, "real"},
		{"new ID in a store", `id, store := uuid.NewString(), map[string]string{}; store[input()] = id; keyed([]byte(id))`, "real"},
		{"one new ID for a batch", `
			c, _ := kgo.NewClient()
			id := uuid.NewString()
			var batch []*kgo.Record
			for flip() { batch = append(batch, &kgo.Record{Topic: "t", Key: []byte(id)}) }
			c.ProduceSync(nil, batch...)`, "real"},
		{"remainder of a counter", `for i := range number() { keyed([]byte(strconv.Itoa(i % 16))) }`, "real"},
		{"atomic counter", `var n int64; for flip() { keyed([]byte(fmt.Sprint(atomic.AddInt64(&n, 1)))) }`, "fresh"},
		{"reading of an atomic counter", `var n int64; atomic.AddInt64(&n, 1); keyed([]byte(fmt.Sprint(n)))`, "real"},
		{"clock in binary", `key := make([]byte, 8); binary.BigEndian.PutUint64(key, uint64(time.Now().UnixNano())); keyed(key)`, "fresh"},
		{"clock to the second", `keyed([]byte(time.Now().Format(time.RFC3339)))`, "fresh"},
		{"clock to the day", `keyed([]byte(time.Now().Format(time.DateOnly)))`, "real"},

		{"struct with a getter", viaGetter + `func (a *app) reload() { log.Print(a.config().Key) }`, "constant k"},
		{"decoded through a getter", viaGetter + `func (a *app) reload() { json.Unmarshal([]byte(input()), a.config()) }`, "real"},
		{"replaced through a getter", viaGetter + `func (a *app) reload() { *a.config() = config{input()} }`, "real"},
		{"field assigned through a getter", viaGetter + `func (a *app) reload() { a.rekey() }; func (a *app) rekey() { a.config().Key = input() }`, "real"},
		{"replaced through a getter by a handler", `
			type config struct{ Key string }
			var cfg = &config{"k"}
			func current() *config { return cfg }
			func reload(_ http.ResponseWriter, r *http.Request) { *current() = config{r.Host} }
			func main() { http.HandleFunc("/", reload); for flip() { keyed([]byte(cfg.Key)) } }`, "real"},
		{"assigned by a literal that a helper calls", `
			type event struct{ key []byte }
			func apply(f func()) { f() }
			func main() { e := &event{}; apply(func() { e.key = []byte(input()) }); keyed(e.key) }`, "real"},
		{"assigned earlier to what a library hands back", `
			type event struct{ Key []byte }
			func main() {
				e, m := &event{Key: []byte("k")}, &sync.Map{}
				m.Store(1, e)
				n := 0
				m.Range(func(_, v any) bool { n++; v.(*event).Key = []byte(input()); return true })
				keyed(e.Key)
			}`, "real"},
		{"assigned in a range", `
			type event struct{ key []byte }
			func stamp(events []*event) { for _, e := range events { e.key = []byte(input()) } }
			func prepare(events []*event) { stamp(events) }
			func main() { e := &event{}; prepare([]*event{e}); keyed(e.key) }`, "real"},
		{"assigned along a chain", `
			type event struct{ key []byte; next *event }
			func stamp(first *event) { var e *event; if flip() { e = e.next }; e = first; e.key = []byte(input()) }
			func main() { e := &event{}; stamp(e); keyed(e.key) }`, "real"},
		{"assigned by a literal within a callback", `
			var key []byte
			fs.WalkDir(nil, ".", func(name string, _ fs.DirEntry, err error) error { func() { key = []byte(name) }(); return err })
			keyed(key)`, "real"},
		{"scanned by a callback", `
			var key string
			fs.WalkDir(nil, ".", func(name string, _ fs.DirEntry, err error) error { fmt.Sscan(name, &key); return err })
			keyed([]byte(key))`, "real"},
		{"assigned to what a library hands back", `
			type event struct{ Key []byte }
			func main() {
				e := &event{Key: []byte("k")}
				ctx := context.WithValue(context.Background(), 1, e)
				var m sync.Map
				m.Store(ctx, e)
				m.Range(func(_, v any) bool { v.(*event).Key = []byte(input()); return true })
				keyed(e.Key)
			}`, "real"},
	})
}

func TestCarriers(t *testing.T) {
	check(t, ofSends(func(_ *model.Program, s *model.Send) string {
		return strings.Join(s.Topic.Carriers, " ") + " | " + strings.Join(s.Topic.Holders, " ")
	}), []example{
		{"field of a field", `var c struct{ Orders struct{ Topic string } }; json.Unmarshal(nil, &c); to(c.Orders.Topic)`, "topic Orders.Topic | topic Orders.Topic"},
		{"field behind a pointer", `var c struct{ Orders *struct{ Name string } }; json.Unmarshal(nil, &c); to(c.Orders.Name)`, "topic Orders.Name | topic Orders.Name"},
		{"piece of an edited name", `region := os.Getenv("REGION"); to(strings.ToLower("a." + region))`, "topic region REGION | "},
		{"long chain", repeat(30, "func f#(topic string) { g#(topic) }\n") + chain(30, "func g#(name# string) { f+(name#) }\n") +
			`func f30(topic string) { to(topic) }
			func main() { f0(os.Getenv("ORDERS")) }`,
			"topic name29 name28 name27 name26 name25 name5 name4 name3 name2 name1 name0 ORDERS | topic name29 name28 name27 name26 name25 name5 name4 name3 name2 name1 name0 ORDERS"},
	})
}
