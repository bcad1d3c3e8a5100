package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const scalePrelude = `package main

import (
	"context"
	"os"

	"github.com/segmentio/kafka-go"
)

var writer = &kafka.Writer{Addr: kafka.TCP("localhost:9092"), Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1, BatchSize: 1}

type envelope struct{ note string }

func step0(topic string, key []byte, e *envelope) error {
	return writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: key, Value: []byte(e.note)})
}
`

// The bounds of the analysis must cut off repetition, not findings: each
// program has callers that pass no key, after as many that do.
func TestLargeShapesKeepTheirFindings(t *testing.T) {
	for _, shape := range []struct {
		name           string
		depth, callers int
		body           string // of step N; %[1]d is N-1 and %[2]d is N
	}{
		{"chain", 50, 40, `return step%[1]d(topic, key, e)`},
		{"diamonds", 50, 10, `if err := step%[1]d(topic, key, e); err != nil { return err }; return step%[1]d(topic, key, e)`},
		{"diamonds that allocate", 50, 10, `if len(os.Args) > %[2]d { return step%[1]d(topic, key, &envelope{"a"}) }; return step%[1]d(topic, key, &envelope{"b"})`},
		{"recursion", 50, 10, `if os.Getenv(e.note) != "" { return step%[2]d(topic, key, &envelope{e.note + "+"}) }; return step%[1]d(topic, key, e)`},
		{"many sends", 1, 2500, `return step%[1]d(topic, key, e)`},
	} {
		t.Run(shape.name, func(t *testing.T) {
			var program strings.Builder
			program.WriteString(scalePrelude)
			for n := 1; n <= shape.depth; n++ {
				fmt.Fprintf(&program, "\nfunc step%[2]d(topic string, key []byte, e *envelope) error { "+shape.body+" }\n", n-1, n)
			}
			program.WriteString("\nfunc main() {\n")
			for _, key := range []string{"[]byte(os.Args[1])", "nil"} {
				for n := range shape.callers {
					fmt.Fprintf(&program, "\tif step%d(\"orders.%d.%d\", %s, &envelope{}) != nil { return }\n", shape.depth, len(key), n, key)
				}
			}
			program.WriteString("}\n")

			dir := filepath.Join(copyExample(t), "large")
			if err := os.Mkdir(dir, 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(program.String()), 0o666); err != nil {
				t.Fatal(err)
			}
			if findings := standalone(t, dir, "."); len(findings) != shape.callers {
				t.Errorf("got %d findings, want one for each of the %d callers without a key", len(findings), shape.callers)
			}
		})
	}
}
