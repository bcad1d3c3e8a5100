package e2e

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// Programs with places for a declaration, a statement and a topic.
const (
	saramaHarm = `package main
import ("os"; "github.com/IBM/sarama")
DECL
func main() {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	STMT
	p, _ := sarama.NewSyncProducer(nil, config)
	for _, id := range os.Args {
		p.SendMessage(&sarama.ProducerMessage{Topic: "TOPIC", Key: sarama.StringEncoder(id)})
	}
}`
	confluentHarm = `package main
import ("os"; "github.com/confluentinc/confluent-kafka-go/v2/kafka")
DECL
func main() {
	config := &kafka.ConfigMap{"partitioner": "murmur2_random"}
	p, _ := kafka.NewProducer(config)
	topic, key := "TOPIC", []byte(os.Args[1])
	p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic}, Key: key}, nil)
	STMT
}`
	franzHarm = `package main
import ("context"; "os"; "github.com/twmb/franz-go/pkg/kgo")
DECL
func main() {
	client, _ := kgo.NewClient(kgo.DisableIdempotentWrite())
	record := &kgo.Record{Topic: "TOPIC", Key: []byte(os.Args[1])}
	STMT
	client.ProduceSync(context.Background(), record)
}`
	kafkagoHarm = `package main
import ("context"; "os"; "github.com/segmentio/kafka-go")
DECL
func main() {
	w := &kafka.Writer{Topic: "TOPIC"}
	for _, id := range os.Args {
		STMT
		w.WriteMessages(context.Background(), kafka.Message{Key: []byte(id)})
	}
}`
)

func TestHarmfulTwinHasNoFix(t *testing.T) {
	const (
		second = `p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic}, Key: key}, nil)`
		tagged = "//go:build !small\n\npackage main\nconst attempts = 4\nfunc shard(id string) string { return id }\nfunc prepare() {}"
		rival  = "//go:build replay\n\npackage main\nimport \"github.com/segmentio/kafka-go\"\nvar w = &kafka.Writer{Topic: \"rival-harmful\"}"
	)
	cases := map[string]struct{ program, decl, other, harmful, harmless, edit string }{
		"silenced": {confluentHarm, "", "", second + " //nolint:kafkalint", "", "PartitionAny"},
		"ranged":   {confluentHarm, "", "", "for range *config {}", `_ = (*config)["client.id"]`, "enable.idempotence"},
		"copied":   {saramaHarm, "", "", "other := *config; _ = other", "other := config; _ = other", "Idempotent"},
		"consumed": {saramaHarm, "func read(c *sarama.Config) { sarama.NewConsumer(nil, c) }\nfunc name(c *sarama.Config) { c.ClientID = `a` }", "",
			"read(config)", "name(config)", "Idempotent"},
		"exported": {saramaHarm, "type box struct{ Kept, kept *sarama.Config }\ntype jar struct{}\nfunc (j jar) kept(n int) { j.kept(n) }", "",
			"_ = box{Kept: config}", "_ = box{kept: config}", "Idempotent"},
		"setting":  {saramaHarm, "", tagged, "config.Producer.Retry.Max = attempts", "prepare()", "Idempotent"},
		"key":      {kafkagoHarm, "", tagged, "id = shard(id)", "prepare()", "Balancer"},
		"rival":    {kafkagoHarm, "", rival, "", "", "Balancer"},
		"deadline": {franzHarm, "", "", "record.Context, _ = context.WithTimeout(context.Background(), 1e9)", "record.Context = context.Background()", "NewClient()"},
	}
	var files []txtar.File
	for name, c := range cases {
		for twin, stmt := range map[string]string{"-harmful": c.harmful, "-harmless": c.harmless} {
			text := strings.NewReplacer("DECL", c.decl, "STMT", stmt, "TOPIC", name+twin).Replace(c.program)
			files = append(files, txtar.File{Name: name + twin + "/main.go", Data: []byte(text)})
			if c.other != "" && (c.other != rival || twin == "-harmful") {
				files = append(files, txtar.File{Name: name + twin + "/other.go", Data: []byte(c.other)})
			}
		}
	}
	for driver, fix := range map[string]func(dir string){
		"standalone": func(dir string) { applyFixes(t, dir) },
		"vet":        func(dir string) { vetFix(t, dir, "./...") },
	} {
		dir := fixtureModule(t, files)
		configure(t, dir, fixConfig)
		fix(dir)
		for name, c := range cases {
			for twin, want := range map[string]bool{"-harmful": false, "-harmless": true} {
				if got := strings.Contains(readFile(t, dir, name+twin, "main.go"), c.edit); got != want {
					t.Errorf("%s, %s%s: has %s: %t", driver, name, twin, c.edit, got)
				}
			}
		}
	}
}
