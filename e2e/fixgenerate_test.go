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
	},
	{
		name: "kafka", path: "github.com/confluentinc/confluent-kafka-go/v2/kafka", config: "*kafka.ConfigMap", producer: "*kafka.Producer",
		make:   `c := &kafka.ConfigMap{"log_level": 0}`,
		open:   "kafka.NewProducer(c)",
		send:   "p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: new(%q), Partition: kafka.PartitionAny}, Key: %s}, nil)",
		spread: `(*c)["partitioner"] = "random"`,
		tweaks: []string{`(*c)["acks"] = 1`, `c.SetKey("max.in.flight", 20)`, `(*c)["retries"] = 0`, `c.Set("client.id=till")`},
	},
}

// door is a way for a command to change the configuration of the package that makes its producer.
type door struct {
	declaration, parameter, use string // in that package; %s is the type of the configuration
	setup, argument, unused     string // in the command; %s is a function that changes it
}

var doors = []door{
	{},
	{declaration: "type Settings struct{ Hook func(%s) }", parameter: "s Settings", use: "if s.Hook != nil {\ns.Hook(c)\n}", argument: "bus.Settings{Hook: %s}", unused: "bus.Settings{}"},
	{declaration: "type Option func(%s)", parameter: "options ...Option", use: "for _, option := range options {\noption(c)\n}", argument: "%s"},
	{declaration: "var Hook = func(%s) {}", use: "Hook(c)", setup: "bus.Hook = %s"},
	{declaration: "var Shared %s = defaults()", use: "c = Shared", setup: "(%s)(bus.Shared)"},
}

// buildTag is the one that generated programs differ by.
const buildTag = "plant"

// generator writes programs, each a package that makes a producer and the commands that use it.
type generator struct {
	*rand.Rand
	files    []txtar.File
	commands []string // their directories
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

func (g *generator) program(name string, d dialect) {
	entry := pick(g, doors)
	fill := func(format, text string) string { return strings.ReplaceAll(format, "%s", text) }
	site := g.sometimes(5, "site(c)")
	if site != "" {
		g.byBuild(name+"/bus", "bus", d)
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
		g.add(dir+"/main.go", "", "main", fmt.Sprintf("func main() {\n%s\np, err := bus.Open(%s)\nfmt.Print(err)\nfor _, arg := range os.Args[2:] {\n_ = arg\n%s\n}\n}",
			setup, argument, fmt.Sprintf(d.send, topic, key)), d)
		g.commands = append(g.commands, dir)
	}
}
