package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/analyzers/nokey"
)

// Each rule has a fixture whose comments spell out its message in full.
func TestAnalyzerMessages(t *testing.T) {
	dir, err := filepath.Abs(fixtures)
	must(t, err)
	for _, analyzer := range analyzers.New(nil) {
		t.Run(analyzer.Name, func(t *testing.T) {
			t.Parallel()
			if results := analysistest.Run(t, dir, analyzer, "./src/messages/"+analyzer.Name); len(results) != 1 || len(results[0].Diagnostics) == 0 {
				t.Error("the fixture shows no message")
			}
		})
	}
}

// An analyzer works in a driver of the user's own, under the configuration that it is given.
func TestAnalyzerWithConfiguration(t *testing.T) {
	dir, err := filepath.Abs(fixtures)
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, dir, nokey.New(&analyzers.Config{Strict: true}), "./"+strictOnly+"/nokey")
}

func TestCommandOfOneRule(t *testing.T) {
	command := filepath.Join(t.TempDir(), "nokey.exe")
	if err := goCommand(root, "build", "-o", command, "./analyzers/nokey/cmd/nokey"); err != nil {
		t.Fatal(err)
	}
	for _, out := range []outcome{
		run(t, example, command, "./..."),
		run(t, example, "go", "vet", "-vettool="+command, "./..."),
	} {
		if out.status == 0 || strings.Count(out.stderr, ": nokey: ") != 1 || strings.Contains(out.stderr, "roundrobin") {
			t.Errorf("want the example's one nokey finding and a failure; got status %d and:\n%s", out.status, out.stderr)
		}
	}
}
