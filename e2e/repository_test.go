package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/gitdiff/gittest"
)

// newFixtureRepo returns a repository whose module requires what the fixtures do, with more lines for its go.mod.
func newFixtureRepo(t *testing.T, more string) *gittest.Repo {
	repo := gittest.New(t)
	dir, err := filepath.Abs(fixtures)
	must(t, err)
	for name, suffix := range map[string]string{"go.mod": more, "go.sum": ""} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		repo.Write(name, strings.ReplaceAll(string(text), "=> .", "=> "+filepath.ToSlash(dir))+suffix)
	}
	return repo
}

type repoFinding struct {
	File, Message string
	Line          int
}

// findingsIn runs the command, which must find something and check everything.
func findingsIn(t *testing.T, dir string, flags ...string) []repoFinding {
	t.Helper()
	out := run(t, dir, binary, append(flags, "-format=json")...)
	var report struct{ Findings []repoFinding }
	if err := json.Unmarshal([]byte(out.stdout), &report); err != nil || out.status != 1 || strings.Contains(out.stderr, "could not be checked") {
		t.Fatalf("status %d, error %v:\n%s", out.status, err, out.stderr)
	}
	return report.Findings
}
