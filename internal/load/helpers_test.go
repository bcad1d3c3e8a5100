package load

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
)

// The loader knows a client by its import path alone, so a few lines can stand for one.
const (
	clientModule = `
-- sarama/go.mod --
module github.com/IBM/sarama
-- sarama/sarama.go --
package sarama

func Send(topic string) {}
`
	appModule = `
-- app/go.mod --
module example.com/app

go 1.24

require github.com/IBM/sarama v1.45.0

replace github.com/IBM/sarama => ../sarama
-- app/main.go --
package main

import (
	"example.com/app/topics"
	"github.com/IBM/sarama"
)

func main() { sarama.Send(topics.Name) }
-- app/topics/topics.go --
package topics

const Name = "orders"
`
)

// unpack writes txtar archives, of which the later override the earlier, to a
// new directory, and gives the test an empty cache and no network.
func unpack(t *testing.T, archives ...string) string {
	t.Setenv("KAFKALINT_CACHE", filepath.Join(t.TempDir(), "cache"))
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "")
	root := t.TempDir()
	write(t, root, archives...)
	return root
}

func unpackFile(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	must(t, err)
	return unpack(t, string(data))
}

// write dates the files back, since a listing of files written just now is not cached.
func write(t *testing.T, root string, archives ...string) {
	past := time.Now().Add(-time.Hour).Truncate(time.Hour)
	for _, archive := range archives {
		for _, file := range txtar.Parse([]byte(archive)).Files {
			name := filepath.Join(root, file.Name)
			must(t, os.MkdirAll(filepath.Dir(name), 0o777))
			must(t, os.WriteFile(name, file.Data, 0o666))
			for ; name != root; name = filepath.Dir(name) {
				must(t, os.Chtimes(name, past, past))
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// observed is a run, with the programs that were handed to Analyze.
type observed struct {
	*Result
	analyzed []*ir.Program
}

// run models each program as a list of gaps: one for each string constant in its functions.
func run(t *testing.T, opts Options) observed {
	t.Helper()
	return runAsking(t, opts, func(p *ir.Program) (all []*ir.Func) {
		for _, pkg := range p.Packages {
			all = append(all, p.Funcs(pkg)...)
		}
		return all
	})
}

// runAsking is run for only the functions that ask returns.
func runAsking(t *testing.T, opts Options, ask func(*ir.Program) []*ir.Func) observed {
	t.Helper()
	var o observed
	var mu sync.Mutex
	opts.Analyze = func(p *ir.Program) *model.Program {
		mu.Lock()
		defer mu.Unlock()
		o.analyzed = append(o.analyzed, p)
		m := &model.Program{Package: p.Packages[len(p.Packages)-1].Path, Tests: p.Tests}
		for _, fn := range ask(p) {
			ir.Walk(fn.Body, func(n *ir.Node) bool {
				if n.Op == ir.Const && n.Text == "crash" {
					panic("asked to")
				}
				if n.Op == ir.Const && n.Text != "" {
					m.Gaps = append(m.Gaps, model.Gap{At: fn.Position(n), Reason: n.Text})
				}
				return true
			})
		}
		return m
	}
	var err error
	o.Result, err = Run(t.Context(), opts)
	must(t, err)
	return o
}

// String gives each program's package and constants, and then the errors.
func (o observed) String() string {
	var lines []string
	for _, p := range o.Programs {
		line := strings.TrimPrefix(p.Model.Package, "example.com/")
		if p.Model.Tests {
			line += "[tests]"
		}
		for _, gap := range p.Model.Gaps {
			line += " " + gap.Reason
		}
		lines = append(lines, line)
	}
	for _, err := range o.Errors {
		lines = append(lines, "error: "+filepath.ToSlash(err.Error()))
	}
	return strings.Join(lines, "; ")
}

func (o observed) expect(t *testing.T, want string) {
	t.Helper()
	if got := o.String(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
