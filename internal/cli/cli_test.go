package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kafkalint/kafkalint/internal/check"
)

func TestFlagsGoAnywhere(t *testing.T) {
	p := newProject(t, "ok()")
	for line, want := range map[string]check.Options{
		"":                                  {Patterns: []string{"./..."}},
		"./a -strict ./b --tags x,y -test":  {Patterns: []string{"./a", "./b"}, Strict: true, Tests: true, Tags: "x,y"},
		"-config=k.yml ./a -- -strict":      {Patterns: []string{"./a", "-strict"}, Config: filepath.Join(p.dir, "k.yml")},
		"baseline ./a -strict -strict=true": {Patterns: []string{"./a"}, Strict: true},
	} {
		p.run(clean, line)
		if want.Dir = p.dir; !reflect.DeepEqual(p.opts, want) {
			t.Errorf("%q: got %+v, want %+v", line, p.opts, want)
		}
	}
}

func TestMistakesAreNamedBeforeAnyAnalysis(t *testing.T) {
	p := newProject(t, "Keyless()")
	p.write("new.json", `{"version": 9}`)
	for line, want := range map[string]string{
		"./... -stirct":              `unknown flag "-stirct"; did you mean "-strict"?`,
		"-fi":                        `unknown flag "-fi"` + "\n",
		"-fxi":                       `unknown flag "-fxi"` + "\n",
		"-v":                         `unknown flag "-v"` + "\n",
		"-rules=nokeys":              `did you mean "nokey"?`,
		"-fail-on=info":              "warning, error, never",
		"inventory -topic=[a":        "not a valid glob",
		"inventory -merge -strict a": "reads no code",
		"-tags":                      "needs an argument",
		"-format=xml":                "text, json, sarif",
		"-diff -format=json":         "cannot be combined",
		"-strict baseline":           "baseline is a command",
		"baseline -fix":              "Run 'kafkalint baseline -h'",
		"-baseline=none":             "none",
		"-baseline=new.json":         "upgrade kafkalint",
		"-new-from-rev=HEAD":         "-new-from-rev: ",
		"explain nokeys":             `did you mean "nokey"?`,
		"explain a b":                "at most one rule",
		"help explian":               `did you mean "explain"?`,
		"version now":                "unexpected argument",
		"version -x":                 "-x",
		"inventory -merge":           "needs files",
		"inventory -format=sarif":    "text, json, mermaid",
		"review":                     "-dry-run",
		"keys a":                     "-partitions",
	} {
		stdout, stderr := p.run(failed, line)
		wantEqual(t, stdout+p.opts.Dir, "")
		wantParts(t, stderr, want)
	}
}

func TestAnswers(t *testing.T) {
	p := newProject(t, "Keyless()")
	p.stdin = "from-stdin\n"
	for line, parts := range map[string][]string{
		"-h":                                 {"Commands:", "  explain ", "-new-from-rev", "Exit status"},
		"help":                               {"Commands:"},
		"./... --help":                       {"Commands:"},
		"help keys":                          {"kafkalint keys -partitions", "-grow-to"},
		"baseline -h":                        {"kafkalint baseline", "-strict"},
		"explain":                            {"acks", "Missing keys."},
		"explain NoKey":                      {"All about keys."},
		"version":                            {"kafkalint " + version() + " (go1."},
		"--version":                          {"kafkalint " + version()},
		"keys first -partitions=12 -- -last": {"first", "-last"},
		"keys -partitions=12 -grow-to=16":    {"from-stdin", "16"},
	} {
		stdout, stderr := p.run(clean, line)
		wantParts(t, stdout, parts...)
		wantEqual(t, stderr, "")
	}
}

func TestReleaseVersion(t *testing.T) {
	release = "v1.2.3"
	defer func() { release = "" }()
	stdout, _ := newProject(t, "").run(clean, "version")
	wantParts(t, stdout, "kafkalint v1.2.3 ")
}

func TestInterruptedRunReportsNothing(t *testing.T) {
	p := newProject(t, "Keyless()")
	ctx, cancel := context.WithCancel(t.Context())
	p.hook = func(*check.Result) error { cancel(); return nil }
	a := p.app()
	wantEqual(t, fmt.Sprint(a.run(ctx, nil), "|", a.stdout, "|", a.stderr), "2||kafkalint: interrupted\n")
}

func TestInterruptDoesNotWaitForABusyAnalysis(t *testing.T) {
	p := newProject(t, "Keyless()")
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		busy := make(chan struct{})
		defer close(busy)
		p.hook = func(*check.Result) error { cancel(); <-busy; return nil }
		if _, err := p.app().analyse(ctx, check.Options{Dir: p.dir}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOutputThatCannotBeWrittenFails(t *testing.T) {
	for _, line := range []string{"", "-format=json", "-diff", "baseline", "explain"} {
		a := newProject(t, "NoAcks()").app()
		r, w := io.Pipe()
		r.CloseWithError(errors.New("disk full"))
		a.stdout = w
		wantEqual(t, fmt.Sprint(a.run(t.Context(), strings.Fields(line)), "|", a.stderr), "2|kafkalint: disk full\n")
	}
}

func TestProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		show := func(d time.Duration) string {
			var terminal strings.Builder
			update, stop := showProgress(&terminal)
			update("loading", 3, 40)
			time.Sleep(d)
			update("end", 0, 0)
			time.Sleep(progressInterval)
			stop()
			return terminal.String()
		}
		wantEqual(t, show(time.Second), "")
		wantEqual(t, show(2*time.Second+time.Millisecond),
			"\rkafkalint: loading 3/40"+"\rkafkalint: end         "+"\r                       \r")
	})
}
