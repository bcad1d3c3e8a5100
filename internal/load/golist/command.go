package golist

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// Env holds the go command's settings that can change a listing or the meaning of the code.
type Env struct {
	GOVERSION, GOROOT, GOMODCACHE string
	GOOS, GOARCH, CGO_ENABLED     string
	GOFLAGS, GOEXPERIMENT         string
	GOFIPS140, GO111MODULE        string
	// Each of these adds build tags on one architecture.
	GO386, GOAMD64, GOARM, GOARM64, GOMIPS, GOMIPS64, GOPPC64, GORISCV64, GOWASM string
}

func (e Env) String() string {
	text, _ := json.Marshal(e)
	return string(text)
}

func (q *Query) env(ctx context.Context) (env Env, err error) {
	args := []string{"env", "-json"}
	for field := range reflect.TypeFor[Env]().Fields() {
		args = append(args, field.Name)
	}
	out, err := q.goCommand(ctx, nil, args...)
	if err != nil {
		return env, err
	}
	if err = json.Unmarshal(out, &env); q.Overlay == nil && overlayIn(env.GOFLAGS) != "" {
		err = errors.New("-overlay was set with `go env -w`; put it in the GOFLAGS environment variable, where kafkalint reads it")
	}
	return env, err
}

func (q *Query) list(ctx context.Context) ([]Listed, error) {
	args := []string{"list", "-e", "-deps", "-pgo=off", "-buildvcs=false", "-json=" + fields}
	if q.Tags != "" {
		args = append(args, "-tags="+q.Tags)
	}
	if q.Tests {
		args = append(args, "-test")
	}
	if q.Overlay != nil {
		file, err := q.Overlay.write()
		if err != nil {
			return nil, err
		}
		defer os.Remove(file)
		args = append(args, "-overlay="+file)
	}
	for _, pattern := range q.Patterns {
		args = append(args, pattern.Text)
	}
	var env []string
	if os.Getenv("GOGC") == "" { // collect seldom, but not at any price
		env = []string{"GOGC=400", "GOMEMLIMIT=" + cmp.Or(os.Getenv("GOMEMLIMIT"), "512MiB")}
	}
	if buildCacheIsEmpty() {
		// Indexing whole modules takes four times as long as reading the packages that are imported.
		env = append(env, "GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+",goindex=0", ","))
	}
	out, err := q.goCommand(ctx, env, args...)
	if err != nil {
		return nil, err
	}
	var listed []Listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var l Listed
		if err := decoder.Decode(&l); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		// The main package of a test is generated, and adds nothing to it.
		if !(q.Tests && l.Name == "main" && len(l.Match) == 0 && strings.HasSuffix(l.ImportPath, ".test")) {
			listed = append(listed, l)
		}
	}
	return listed, nil
}

// buildCacheIsEmpty samples the go command's cache. Indexing even a small
// program spreads a hundred entries over its 256 directories.
func buildCacheIsEmpty() bool {
	parent, _ := os.UserCacheDir()
	dir := cmp.Or(os.Getenv("GOCACHE"), filepath.Join(parent, "go-build"))
	const sampled = 32
	for i := range sampled {
		if sub, err := os.Open(filepath.Join(dir, fmt.Sprintf("%02x", i))); err == nil {
			names, _ := sub.Readdirnames(1)
			sub.Close()
			if len(names) > 0 {
				return false
			}
		}
	}
	return true
}

func (q *Query) goCommand(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = q.Dir
	// Environ sets PWD, which keeps the go command from resolving symbolic links.
	cmd.Env = append(append(cmd.Environ(), env...), "GOWORK="+cmp.Or(q.work, "off"))
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err == nil {
		return out, nil
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("the go command is not in PATH, and kafkalint needs it to find packages; install Go from https://go.dev/dl")
	}
	return nil, fmt.Errorf("cannot list the packages in %s: %s", q.Dir, Advise(cmp.Or(withoutProgress(stderr.String()), err.Error())))
}

// withoutProgress drops the lines that would bury the go command's error on a machine that has downloaded nothing.
func withoutProgress(stderr string) string {
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(stderr)), func(line string) bool { return strings.HasPrefix(line, "go: downloading ") })
	return strings.TrimSpace(strings.Join(lines, ""))
}

// Advise adds what to do to those of the go command's messages that do not say.
func Advise(message string) string {
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
	}
	switch {
	case says("requires go >=", "toolchain not available", "go: download go1"):
		return message + "; install that version of Go, and a kafkalint built with it"
	case says("module lookup disabled", "dial tcp", ": reading http", ": reading file:"):
		return message + "; run `go mod download` where the modules can be fetched"
	case says("build constraints exclude all Go files"):
		return message + "; set -tags, GOOS, GOARCH and CGO_ENABLED as you do to build it"
	}
	return message
}
