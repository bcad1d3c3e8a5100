package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"golang.org/x/tools/txtar"
)

// dialect is how generated programs use one client. In its code c points to the configuration, and p is the producer.
type dialect struct {
	name, path       string
	config, producer string   // types
	make, open       string   // the bodies of functions that return them
	send             string   // with verbs for the topic and the key
	spread           string   // a partitioner that ignores keys
	tweaks           []string // each is valid as long as idempotence is off
	copy             string   // points c to a copy
	borrow           string   // makes another client of c, a consumer if the library allows it, and prints the error
	telltale         string   // what is added or removed by the fix that such a client rules out
}

var dialects = []dialect{
	{
		name: "sarama", path: "github.com/IBM/sarama", config: "*sarama.Config", producer: "sarama.SyncProducer",
		make:   "c := sarama.NewConfig()\nc.Producer.Return.Successes = true",
		open:   "sarama.NewSyncProducer(nil, c)",
		send:   "p.SendMessage(&sarama.ProducerMessage{Topic: %q, Key: sarama.ByteEncoder(%s)})",
		spread: "c.Producer.Partitioner = sarama.NewRoundRobinPartitioner",
		tweaks: []string{
			"c.Producer.RequiredAcks = sarama.WaitForLocal", "c.Net.MaxOpenRequests = 4", "c.Producer.Retry.Max = 0",
			"c.Version = sarama.V0_10_2_1", `c.ClientID = "till"`,
		},
		copy:     "c = new(*c)",
		borrow:   "_, err := sarama.NewConsumer(nil, c)\nfmt.Println(err)",
		telltale: "Idempotent",
	},
	{
		name: "kgo", path: "github.com/twmb/franz-go/pkg/kgo", config: "*[]kgo.Opt", producer: "*kgo.Client",
		make:   "c := &[]kgo.Opt{kgo.SeedBrokers(os.Getenv(\"BROKER\")), kgo.DisableIdempotentWrite()}",
		open:   "kgo.NewClient(*c...)",
		send:   "p.ProduceSync(context.Background(), &kgo.Record{Topic: %q, Key: %s})",
		spread: "*c = append(*c, kgo.RecordPartitioner(kgo.RoundRobinPartitioner()))",
		tweaks: []string{
			"*c = append(*c, kgo.RequiredAcks(kgo.LeaderAck()))", "*c = append(*c, kgo.MaxProduceRequestsInflightPerBroker(4))",
			`*c = append(*c, kgo.ClientID("till"))`,
		},
		copy:     "c = new(append([]kgo.Opt{}, *c...))",
		borrow:   "_, err := kgo.NewClient(append(*c, kgo.ConsumeTopics(\"in\"))...)\nfmt.Println(err)",
		telltale: "DisableIdempotentWrite",
	},
	{
		name: "kafka", path: "github.com/confluentinc/confluent-kafka-go/v2/kafka", config: "*kafka.ConfigMap", producer: "*kafka.Producer",
		make:     `c := &kafka.ConfigMap{"log_level": 0, "group.id": "till"}`,
		open:     "kafka.NewProducer(c)",
		send:     "p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: new(%q), Partition: kafka.PartitionAny}, Key: %s}, nil)",
		spread:   `(*c)["partitioner"] = "random"`,
		tweaks:   []string{`(*c)["acks"] = 1`, `c.SetKey("max.in.flight", 20)`, `(*c)["retries"] = 0`, `c.Set("client.id=till")`},
		copy:     "other := kafka.ConfigMap{}\nfor k, v := range *c {\nother[k] = v\n}\nc = &other",
		borrow:   "_, err := kafka.NewConsumer(c)\nfmt.Println(err)",
		telltale: "enable.idempotence",
	},
	{
		name: "kafka", path: "github.com/segmentio/kafka-go", config: "*kafka.WriterConfig", producer: "*kafka.Writer",
		make:   `c := &kafka.WriterConfig{Brokers: []string{os.Getenv("BROKER")}}`,
		open:   "kafka.NewWriter(*c), nil",
		send:   "p.WriteMessages(context.Background(), kafka.Message{Topic: %q, Key: %s})",
		spread: "c.Balancer = &kafka.LeastBytes{}",
		tweaks: []string{"c.RequiredAcks = 1", "c.MaxAttempts = 1", "c.BatchSize = 1"},
		copy:   "c = new(*c)",
		// A Reader has another type of configuration, so this is a writer whose constant key must not be hashed.
		borrow:   "w := kafka.NewWriter(*c)\nfor range os.Args[2:] {\nw.WriteMessages(context.Background(), kafka.Message{Topic: \"app.logs\", Key: []byte(\"line\")})\n}",
		telltale: "Murmur2Balancer",
	},
}

// door is a way for a command to change the configuration of the package that makes its producer.
type door struct {
	declaration, parameter, use string // in that package; %s is the type of the configuration
	setup, argument, unused     string // in the command; %s is a function that changes it
}

var doors = []door{
	{declaration: "type Settings struct{ Hook func(%s) }", parameter: "s Settings", use: "if s.Hook != nil {\ns.Hook(c)\n}", argument: "bus.Settings{Hook: %s}", unused: "bus.Settings{}"},
	{declaration: "type Option func(%s)", parameter: "options ...Option", use: "for _, option := range options {\noption(c)\n}", argument: "%s"},
	{declaration: "var Hook = func(%s) {}", use: "Hook(c)", setup: "bus.Hook = %s"},
	{declaration: "var Shared %s = defaults()", use: "c = Shared", setup: "(%s)(bus.Shared)"},
}

// loan is a way for the configuration to get to a function called borrow. In its declaration %s is the configuration's type.
type loan struct{ declaration, use string }

var loans = []loan{
	{use: "borrow(c)"},
	{"var hook = borrow", "hook(c)"},
	{"var kept %s\nfunc later() { borrow(kept) }", "kept = c\nlater()"},
	{"type box struct{ kept %s }\nfunc (b *box) later() { borrow(b.kept) }", "(&box{kept: c}).later()"},
}

// buildTag is the one that generated programs differ by.
const buildTag = "plant"

// generator writes programs, each a package that makes a producer and the commands that use it.
type generator struct {
	*rand.Rand
	files     []txtar.File
	commands  []string          // their directories
	telltales map[string]string // by file, for the configurations that are lent
}

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

// sometimes returns text once in n times.
func (g *generator) sometimes(n int, text string) string {
	if g.IntN(n) > 0 {
		return ""
	}
	return text
}

// add writes a file, with the imports that its body needs.
func (g *generator) add(name, constraint, pkg, body string, d dialect) {
	program, _, _ := strings.Cut(name, "/")
	if constraint != "" {
		constraint = "//go:build " + constraint + "\n\n"
	}
	head := constraint + "package " + pkg + "\n\n"
	for _, imported := range [][2]string{{"context", "context"}, {"fmt", "fmt"}, {"os", "os"}, {d.name, d.path}, {"bus", "example.com/fixtures/" + program + "/bus"}} {
		if strings.Contains(body, imported[0]+".") {
			head += fmt.Sprintf("import %q\n", imported[1])
		}
	}
	g.files = append(g.files, txtar.File{Name: name, Data: []byte(head + "\n" + body + "\n")})
}

// byBuild writes a function called site, which changes the configuration only in the build with the tag.
func (g *generator) byBuild(dir, pkg string, d dialect) {
	g.add(dir+"/usual.go", "!"+buildTag, pkg, fmt.Sprintf("func site(%s) {}", d.config), d)
	g.add(dir+"/tagged.go", buildTag, pkg, fmt.Sprintf("func site(c %s) { %s }", d.config, pick(g, d.tweaks)), d)
}

// lend writes a second client of the configuration or of a changed copy, and returns the code that leads to it.
func (g *generator) lend(dir string, d dialect) string {
	way := pick(g, loans)
	g.add(dir+"/borrow.go", "", "bus", fmt.Sprintf("%s\n\nfunc borrow(c %s) {\n%s\n%s\n}",
		fill(way.declaration, d.config), d.config, g.sometimes(2, d.copy+"\n"+pick(g, d.tweaks)), d.borrow), d)
	g.telltales[dir+"/bus.go"] = d.telltale
	return way.use
}

func fill(format, text string) string { return strings.ReplaceAll(format, "%s", text) }

func (g *generator) program(name string, d dialect) {
	var entry door
	if g.IntN(2) == 0 {
		entry = pick(g, doors)
	}
	site := g.sometimes(5, "site(c)")
	if site != "" {
		g.byBuild(name+"/bus", "bus", d)
	}
	if g.IntN(3) == 0 {
		site += "\n" + g.lend(name+"/bus", d)
	}
	made := strings.Join([]string{d.make, g.sometimes(3, pick(g, d.tweaks)), g.sometimes(2, d.spread)}, "\n")
	helper := ""
	if strings.Contains(entry.declaration, "defaults") || g.IntN(3) == 0 {
		helper, made = fmt.Sprintf("func defaults() %s {\n%s\nreturn c\n}", d.config, made), "c := defaults()"
	}
	g.add(name+"/bus/bus.go", "", "bus", fmt.Sprintf("%s\n\n%s\n\nfunc Open(%s) (%s, error) {\n%s\n%s\n%s\nreturn %s\n}",
		fill(entry.declaration, d.config), helper, entry.parameter, d.producer, made, entry.use, site, d.open), d)

	for i := range 1 + g.IntN(3) {
		dir, setup, argument := fmt.Sprintf("%s/cmd%d", name, i), "", entry.unused
		if entry.use != "" && i > 0 {
			change := fmt.Sprintf("func(c %s) { %s }", d.config, pick(g, d.tweaks))
			if g.IntN(3) == 0 {
				g.byBuild(dir, "main", d)
				change = "site"
			}
			setup, argument = fill(entry.setup, change), fill(entry.argument, change)
		}
		topic, key := name+".orders", "[]byte(arg)"
		if i > 0 && g.IntN(2) == 0 {
			topic, key = name+".logs", pick(g, []string{`[]byte("line")`, "nil"})
		}
		g.add(dir+"/main.go", "", "main", fmt.Sprintf("func main() {\n%s\np, err := bus.Open(%s)\nfmt.Println(err)\nfor _, arg := range os.Args[2:] {\n_ = arg\n%s\n}\n}",
			setup, argument, fmt.Sprintf(d.send, topic, key)), d)
		g.commands = append(g.commands, dir)
	}
}
