// Package integration tests the plugin inside the real golangci-lint.
// It is a module of its own so that kafkalint does not require golangci-lint.
package integration

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

const root = "../.."

// scratch holds both programs, and a golangci-lint cache that all tests share so that the clients are analysed once.
var scratch string

func program(name string) string { return filepath.Join(scratch, name+".exe") } // which any system can run

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "kafkalint-golangci"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var prepare = sync.OnceValue(func() error {
	for _, args := range [][]string{
		{"build", "-ldflags=-s", "-o", program("golangci-lint"), "./cmd/golangci-lint"},
		{"build", "-C", root, "-o", program("kafkalint"), "./cmd/kafkalint"},
		{"-C", filepath.Join(root, "testdata"), "mod", "download"},
		{"-C", filepath.Join(root, "testdata", "frameworks"), "mod", "download"},
		{"-C", filepath.Join(root, "example"), "mod", "download"},
	} {
		if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, out)
		}
	}
	// go test reuses a result unless something that the test process itself opened has changed.
	var errs []error
	for _, dir := range []string{"analyzers", "cmd", "golangci", "internal"} {
		errs = append(errs, filepath.WalkDir(filepath.Join(root, dir), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	return errors.Join(errs...)
})

// checkout is a copy of a module, with the sample .golangci.yml.
type checkout struct {
	*testing.T
	dir string
}

func newCheckout(t *testing.T, module string) checkout {
	c := checkout{T: t}
	c.check(prepare())
	var err error
	c.dir, err = filepath.EvalSymlinks(t.TempDir())
	c.check(err)
	c.check(os.CopyFS(c.dir, os.DirFS(filepath.Join(root, module))))
	c.configure("")
	return c
}

func (c checkout) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c checkout) read(name string) string {
	data, err := os.ReadFile(filepath.Join(c.dir, name))
	c.check(err)
	return string(data)
}

func (c checkout) write(name, text string) {
	name = filepath.Join(c.dir, name)
	c.check(os.MkdirAll(filepath.Dir(name), 0o777))
	c.check(os.WriteFile(name, []byte(text), 0o666))
}

func (c checkout) replace(name, old, replacement string) {
	c.Helper()
	text := c.read(name)
	if !strings.Contains(text, old) {
		c.Fatalf("%s has no %q", name, old)
	}
	c.write(name, strings.Replace(text, old, replacement, 1))
}

// configure writes the sample .golangci.yml, with inline settings if they are not empty.
func (c checkout) configure(settings string) {
	sample, err := os.ReadFile(filepath.Join(root, "integrations", ".golangci.yml"))
	c.check(err)
	c.write(".golangci.yml", string(sample))
	if settings != "" {
		c.replace(".golangci.yml", "# settings:", "settings: "+settings)
	}
}

func (c checkout) run(name string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	cmd := exec.CommandContext(c.Context(), program(name), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &out, &errs
	cmd.Env = append(cmd.Environ(), "GOLANGCI_LINT_CACHE="+filepath.Join(scratch, "cache"))
	if err := cmd.Run(); cmd.ProcessState == nil {
		c.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), out.String(), errs.String()
}

// decode runs a program that must check everything, without a warning, and print JSON.
func (c checkout) decode(report any, name string, args ...string) {
	c.Helper()
	status, stdout, stderr := c.run(name, args...)
	if err := json.Unmarshal([]byte(stdout), report); err != nil || status > 1 || strings.Contains(stderr, "level=") {
		c.Fatalf("%s %q: exit status %d, %v\n%s%s", name, args, status, err, stdout, stderr)
	}
}

type finding struct {
	File          string
	Line, Column  int
	Rule, Message string
}

func (c checkout) standalone(args ...string) []finding {
	c.Helper()
	var report struct{ Findings []finding }
	c.decode(&report, "kafkalint", append([]string{"-format=json"}, args...)...)
	return report.Findings
}

// lintArgs run the plugin alone.
var lintArgs = []string{"run", "--default=none", "--allow-parallel-runners", "--show-stats=false", "--output.json.path=stdout"}

var usedBy = regexp.MustCompile(` \(as used by \S+\)$`)

// lint runs golangci-lint. The rule of another linter's finding is that linter's name.
func (c checkout) lint(args ...string) []finding {
	c.Helper()
	var report struct {
		Issues []struct {
			FromLinter, Text string
			Pos              struct {
				Filename     string
				Line, Column int
			}
		}
	}
	c.decode(&report, "golangci-lint", slices.Concat(lintArgs, args)...)
	var findings []finding
	for _, issue := range report.Issues {
		f := finding{filepath.ToSlash(issue.Pos.Filename), issue.Pos.Line, issue.Pos.Column, issue.FromLinter, issue.Text}
		if issue.FromLinter == "kafkalint" {
			f.Rule, f.Message, _ = strings.Cut(usedBy.ReplaceAllString(issue.Text, ""), ": ")
		}
		findings = append(findings, f)
	}
	return findings
}

// expect compares findings with their "file:rule" forms, sorted and separated by spaces.
func (c checkout) expect(when string, findings []finding, want string) {
	c.Helper()
	var got []string
	for _, f := range findings {
		got = append(got, f.File+":"+f.Rule)
	}
	if slices.Sort(got); strings.Join(got, " ") != want {
		c.Errorf("%s:\n got %s\nwant %s", when, strings.Join(got, " "), want)
	}
}
