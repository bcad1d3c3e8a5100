package e2e

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const (
	exampleRules = "acks nokey roundrobin"
	// hotKeySend is a statement that adds a hotkey finding to the example, in a file that withSend makes.
	hotKeySend = `for range 10 { w.WriteMessages(context.Background(), Message{Topic: "jobs", Key: []byte("same")}) }`
)

// withSend returns a file for the example's bus package, with a sound writer w for body to use.
func withSend(header, body string) string {
	return header + `
import (
	"context"

	"github.com/segmentio/kafka-go"
)

type (
	Message = kafka.Message
	Writer  = kafka.Writer
)

func init() {
	w := &Writer{Addr: kafka.TCP("broker:9092"), RequiredAcks: kafka.RequireAll, BatchSize: 1, Balancer: &kafka.Hash{}}
	` + body + `
}
`
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, dir, name, text string) {
	t.Helper()
	name = filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(name), 0o777))
	must(t, os.WriteFile(name, []byte(text), 0o666))
}

func contents(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return string(text)
}

// moved moves dir to a path below a new directory.
func moved(t *testing.T, dir, path string) (parent, module string) {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	module = filepath.Join(parent, path)
	must(t, os.MkdirAll(filepath.Dir(module), 0o777))
	must(t, os.Rename(dir, module))
	return parent, module
}

// splitOffBus makes the example's bus package a module of its own.
func splitOffBus(t *testing.T, dir string) {
	t.Helper()
	save(t, dir, "bus/go.mod", strings.Replace(contents(t, dir, "go.mod"), "example.com/shop", "example.com/shop/bus", 1))
	save(t, dir, "bus/go.sum", contents(t, dir, "go.sum"))
}

func TestProjectShapes(t *testing.T) {
	const withHotKey = "acks hotkey nokey roundrobin"
	for name, test := range map[string]struct {
		shape func(t *testing.T, dir string) (workingDir string)
		args  string
		want  string
	}{
		"vendor": {want: exampleRules, shape: func(t *testing.T, dir string) string {
			must(t, goCommand(dir, "mod", "vendor"))
			return dir
		}},
		"workspace": {want: exampleRules, shape: func(t *testing.T, dir string) string {
			splitOffBus(t, dir)
			must(t, goCommand(dir, "work", "init", ".", "./bus"))
			return dir
		}},
		"replace": {want: exampleRules, shape: func(t *testing.T, dir string) string {
			splitOffBus(t, dir)
			must(t, goCommand(dir, "mod", "edit", "-require=example.com/shop/bus@v0.0.0", "-replace=example.com/shop/bus=./bus"))
			return dir
		}},
		"folder of services": {want: exampleRules, shape: func(t *testing.T, dir string) string {
			parent, _ := moved(t, dir, "team/shop")
			save(t, parent, "other/go.mod", "module example.com/other\n")
			save(t, parent, "other/other.go", "package other\n")
			return parent
		}},
		"spaces and accents": {want: exampleRules, shape: func(t *testing.T, dir string) string {
			_, module := moved(t, dir, "my projects/café 店")
			return module
		}},
		"linked checkout": {want: exampleRules, shape: func(t *testing.T, dir string) string {
			link := filepath.Join(t.TempDir(), "link")
			if err := os.Symlink(dir, link); err != nil {
				t.Skip(err) // Windows may not allow it
			}
			return link
		}},
		"CRLF and BOM": {want: "acks nokey", shape: func(t *testing.T, dir string) string {
			save(t, dir, "bus/bus.go", strings.Replace(contents(t, dir, "bus/bus.go"), "\t\tBalancer:", "\t\t//lint:ignore roundrobin accepted\n\t\tBalancer:", 1))
			configure(t, dir, "strict: false\n")
			for _, name := range []string{"main.go", "bus/bus.go", "checkout/checkout.go", ".kafkalint.yml"} {
				save(t, dir, name, "\uFEFF"+strings.ReplaceAll(contents(t, dir, name), "\n", "\r\n"))
			}
			return dir
		}},
		"tag not set": {want: exampleRules, shape: adding("bus/extra.go", withSend("//go:build extra\n\npackage bus", hotKeySend))},
		"tag set":     {want: withHotKey, args: "-tags=other,extra", shape: adding("bus/extra.go", withSend("//go:build extra\n\npackage bus", hotKeySend))},
		"range over a function": {want: withHotKey, shape: adding("bus/extra.go", withSend("package bus",
			"for w := range func(yield func(*Writer) bool) { yield(w) } {\n"+hotKeySend+"\n}"))},
		"struct that embeds itself": {want: withHotKey, shape: adding("bus/extra.go", withSend("package bus", `
			type sender interface{ WriteMessages(context.Context, ...Message) error }
			type wrapper struct{ sender }
			{
				w := &wrapper{w}
				if context.Background().Err() != nil { w.sender = w }
				`+hotKeySend+`
			}`))},
		"tests left out": {want: exampleRules, shape: adding("bus/bus_test.go", withSend("package bus", hotKeySend))},
		"-test":          {want: withHotKey, args: "-test", shape: adding("bus/bus_test.go", withSend("package bus_test", hotKeySend))},
		"tests: true":    {want: withHotKey, shape: adding("bus/bus_test.go", withSend("package bus", hotKeySend), ".kafkalint.yml", "tests: true")},
		"exclude":        {want: "nokey", shape: adding(".kafkalint.yml", "exclude: [bus/**]")},
		"unused ignore":  {want: "acks directive nokey roundrobin", shape: adding("bus/extra.go", "package bus\n\n//lint:ignore hotkey old\nvar _ = 0\n")},
		"unused ignore, in part of a module": {want: "acks roundrobin", args: "./bus",
			shape: adding("bus/extra.go", "package bus\n\n//lint:ignore hotkey old\nvar _ = 0\n")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := test.shape(t, copyExample(t))
			found := standalone(t, dir, strings.Fields(test.args)...)
			if got := rules(found); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			for _, f := range found {
				if !filepath.IsLocal(f.File) {
					t.Errorf("%s is not below the working directory", f.File)
				}
			}
		})
	}
}

// adding returns a shape that adds files, given as names and texts in turn.
func adding(files ...string) func(*testing.T, string) string {
	return func(t *testing.T, dir string) string {
		for i := 0; i < len(files); i += 2 {
			save(t, dir, files[i], files[i+1])
		}
		return dir
	}
}

func TestWhatCannotBeCheckedSaysWhatToDo(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOTOOLCHAIN", "local")
	for name, test := range map[string]struct {
		spoil      func(t *testing.T, dir string)
		args, want string
	}{
		"not downloaded": {want: "run `go mod download`", spoil: func(t *testing.T, _ string) { t.Setenv("GOMODCACHE", t.TempDir()) }},
		"no go.sum":      {want: "go get example.com/shop/bus", spoil: func(t *testing.T, dir string) { save(t, dir, "go.sum", "") }},
		"newer go.mod": {want: "install that version of Go", spoil: func(t *testing.T, dir string) {
			must(t, goCommand(dir, "mod", "edit", "-go=1.999"))
		}},
		"stale vendor": {want: "go mod vendor", spoil: func(t *testing.T, dir string) { save(t, dir, "vendor/modules.txt", "") }},
		"no module":    {want: "go mod init", spoil: func(t *testing.T, dir string) { must(t, os.Remove(filepath.Join(dir, "go.mod"))) }},
		"no match": {want: "need -tags", args: "./extra/...", spoil: func(t *testing.T, dir string) {
			save(t, dir, "extra/extra.go", "//go:build extra\n\npackage extra\n")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := copyExample(t)
			test.spoil(t, dir)
			if out := run(t, dir, binary, strings.Fields(test.args)...); out.status != 2 || !strings.Contains(out.stderr, test.want) {
				t.Errorf("exit status %d, want 2 and %q in:\n%s", out.status, test.want, out.stderr)
			}
		})
	}
}

// A go command that never answers its second listing holds the run at a known place: after a round of fixes.
func TestInterruptDuringFix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell script and a signal")
	}
	dir, finished, tools := copyExample(t), copyExample(t), t.TempDir()
	run(t, finished, binary, "-fix")
	original, fixed := contents(t, dir, "bus/bus.go"), contents(t, finished, "bus/bus.go")
	if fixed == original {
		t.Fatal("-fix changes nothing in the example")
	}
	goPath, err := exec.LookPath("go")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(tools, "go"), []byte(`#!/bin/sh
if [ "$1" = list ] && ! cmp -s bus/bus.go "$TOOLS/original"; then
	touch "$TOOLS/stuck"
	exec sleep 60
fi
exec "$REAL_GO" "$@"
`), 0o777))
	save(t, tools, "original", original)

	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), binary, "-fix")
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), "KAFKALINT_CACHE=off", "TOOLS="+tools, "REAL_GO="+goPath, "PATH="+tools+":"+os.Getenv("PATH"))
	must(t, cmd.Start())
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for {
		if _, err := os.Stat(filepath.Join(tools, "stuck")); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		select {
		case err := <-done:
			t.Fatalf("the run ended too soon: %v\n%s", err, &stderr)
		case <-time.After(10 * time.Millisecond):
		}
	}
	must(t, cmd.Process.Signal(os.Interrupt))
	if <-done; cmd.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("%s\n%s", cmd.ProcessState, &stderr)
	}
	if entries, _ := os.ReadDir(filepath.Join(dir, "bus")); len(entries) != 1 {
		t.Errorf("files are left behind: %v", entries)
	}
	if run(t, dir, binary, "-fix"); contents(t, dir, "bus/bus.go") != fixed {
		t.Errorf("another -fix gives:\n%s\nwant:\n%s", contents(t, dir, "bus/bus.go"), fixed)
	}
}
