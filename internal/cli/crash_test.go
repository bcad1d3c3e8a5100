package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/kafkago"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/value"
)

// copyOf returns a project with the files of a directory, and gives the test an empty cache.
func copyOf(t *testing.T, dir string) *project {
	t.Setenv("KAFKALINT_CACHE", t.TempDir())
	p := &project{t: t, dir: t.TempDir()}
	if err := os.CopyFS(p.dir, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return p
}

// runReal is run with the real analysis.
func (p *project) runReal(args ...string) (exit status, stdout, stderr string) {
	p.t.Chdir(p.dir)
	var out, errs strings.Builder
	exit = status(Main(args, strings.NewReader(""), &out, &errs))
	return exit, out.String(), errs.String()
}

func TestAPanicFailsOnePackage(t *testing.T) {
	const doomed = "example.com/shop/doomed"
	for stage, sabotage := range map[string]func(*testing.T){
		"flow": func(t *testing.T) {
			interpret := kafkago.Client.Interpret
			t.Cleanup(func() { kafkago.Client.Interpret = interpret })
			kafkago.Client.Interpret = func(call *client.Call) value.Value {
				if call.At.Frame.Func.Pkg == doomed {
					panic("sabotage")
				}
				return interpret(call)
			}
		},
		"rules": func(t *testing.T) {
			rules := analyzers.Rules
			t.Cleanup(func() { analyzers.Rules = rules })
			faulty := *rules[0]
			faulty.Check = func(pass *rule.Pass) {
				if pass.Package == doomed {
					panic("sabotage")
				}
			}
			analyzers.Rules = append(slices.Clip(rules), &faulty)
		},
	} {
		t.Run(stage, func(t *testing.T) {
			p := copyOf(t, "../../example")
			if err := os.Mkdir(filepath.Join(p.dir, "doomed"), 0o777); err != nil {
				t.Fatal(err)
			}
			p.write("doomed/main.go", "package main\nimport `github.com/segmentio/kafka-go`\nfunc main() { kafka.NewWriter(kafka.WriterConfig{}) }")
			sabotage(t)
			for range 2 { // the cache must not forget the failure
				exit, stdout, stderr := p.runReal()
				if exit != failed {
					t.Errorf("status %d, want %d", exit, failed)
				}
				wantParts(t, stderr, doomed+": sabotage", "https://github.com/kafkalint/kafkalint/issues")
				wantParts(t, stdout, "acks", "nokey", "roundrobin")
			}
		})
	}
}
