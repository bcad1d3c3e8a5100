package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// project is a module whose analysis is stood in for by a word search: Keyless
// is a finding, NoAcks is one with a fix, and a file with Broken does not load.
type project struct {
	t     *testing.T
	dir   string
	stdin string
	opts  check.Options // of the latest check
	hook  func(*check.Result) error
	real  func(context.Context, check.Options) (*check.Result, error) // if set, replaces the word search
}

func newProject(t *testing.T, body string) *project {
	p := &project{t: t, dir: filepath.Join(t.TempDir(), "svc")}
	if err := os.Mkdir(p.dir, 0o777); err != nil {
		t.Fatal(err)
	}
	p.write("go.mod", "module example.com/svc\n")
	p.write("a.go", goFile(body))
	return p
}

// goFile returns a file whose statements, separated by spaces in body, start on line 4.
func goFile(body string) string {
	return "package p\n\nfunc f() {\n\t" + strings.ReplaceAll(body, " ", "\n\t") + "\n}\n"
}

func (p *project) write(name, text string) {
	p.t.Helper()
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o666); err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.t.Fatal(err)
	}
	return string(text)
}

// git runs git in the folder above the module.
func (p *project) git(args ...string) {
	p.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = filepath.Dir(p.dir), append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		p.t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

// commit starts a repository with the project as it is.
func (p *project) commit() {
	p.t.Helper()
	p.git("init", "-q")
	p.git("add", ".")
	p.git("commit", "-qm", "start")
}

func (p *project) check(ctx context.Context, opts check.Options) (*check.Result, error) {
	p.opts = opts
	if p.real != nil {
		return p.real(ctx, opts)
	}
	entries, err := os.ReadDir(opts.Dir)
	if err != nil {
		return nil, err
	}
	result := new(check.Result)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" {
			continue
		}
		file := filepath.Join(opts.Dir, entry.Name())
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if strings.Contains(string(text), "Broken") {
			result.Errors = append(result.Errors, errors.New(entry.Name()+" does not load\x1b"))
		} else {
			result.Findings = append(result.Findings, search(file, string(text))...)
		}
	}
	if p.hook != nil {
		return result, p.hook(result)
	}
	return result, nil
}

func search(file, text string) (found []finding.Finding) {
	offset := 0
	for i, line := range strings.SplitAfter(text, "\n") {
		at := source.Position{File: file, Line: i + 1, Column: 2}
		if strings.HasPrefix(line, "\tKeyless") {
			found = append(found, finding.Finding{Rule: "nokey", Severity: finding.Error, Message: "no key", At: at})
		}
		if strings.HasPrefix(line, "\tNoAcks") {
			fix := &finding.Fix{Message: "wait", File: file, Edits: []finding.Edit{{Start: offset + 1, End: offset + 3, Text: "All"}}}
			found = append(found, finding.Finding{Rule: "acks", Severity: finding.Warning, Message: "no acks", At: at, Fix: fix})
		}
		offset += len(line)
	}
	return found
}

func (p *project) app() *app {
	return &app{
		stdin: strings.NewReader(p.stdin), stdout: new(strings.Builder), stderr: new(strings.Builder),
		dir: p.dir, check: p.check, getenv: func(string) string { return "" },
		rules: func() []finding.RuleDoc {
			return []finding.RuleDoc{
				{Name: "acks", Summary: "Lost writes.", Text: "# acks\n", Severity: finding.Warning},
				{Name: "nokey", Summary: "Missing keys.", Text: "# nokey\n\nAll about keys.\n", Severity: finding.Warning},
			}
		},
	}
}

// run runs a command line, and fails the test unless it exits with want.
func (p *project) run(want status, line string) (stdout, stderr string) {
	p.t.Helper()
	a := p.app()
	got := a.run(p.t.Context(), strings.Fields(line))
	stdout, stderr = a.stdout.(*strings.Builder).String(), a.stderr.(*strings.Builder).String()
	if got != want {
		p.t.Errorf("kafkalint %s: status %d, want %d\n%s%s", line, got, want, stdout, stderr)
	}
	return stdout, stderr
}

func wantEqual(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}
