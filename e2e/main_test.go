// Package e2e tests the built command, on its own and under go vet.
package e2e

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

const (
	root       = ".."
	fixtures   = "../testdata"
	platform   = "../testdata/modules/platform"
	frameworks = "../testdata/frameworks"
	example    = "../example"
)

// binary is the path of the command under test.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "kafkalint-e2e")
	if err != nil {
		log.Fatal(err)
	}
	binary = filepath.Join(dir, "kafkalint.exe") // Windows needs the suffix, and no system minds it
	code := 1
	if err := prepare(); err != nil {
		log.Print(err)
	} else {
		code = m.Run()
	}
	os.RemoveAll(dir)
	os.Exit(code)
}

// prepare builds the command and downloads what the fixtures import.
func prepare() error {
	// go vet caches results by the tool's content. A new build ID makes the first run a real one.
	if err := goCommand(root, "build", "-ldflags=-buildid="+rand.Text(), "-o", binary, "./cmd/kafkalint"); err != nil {
		return err
	}
	return errors.Join(
		goCommand(fixtures, "mod", "download"),
		goCommand(platform, "mod", "download"),
		goCommand(frameworks, "mod", "download"),
		goCommand(example, "mod", "download"),
	)
}

func goCommand(dir string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s in %s: %w\n%s", cmd, dir, err, out)
	}
	return nil
}

// watchSources lists the directories that the child processes read. go test
// reuses a result unless something that the test process itself opened has changed.
var watchSources = sync.OnceValue(func() error {
	var errs []error
	for _, dir := range []string{"analyzers", "cmd", "example", "internal", "testdata"} {
		errs = append(errs, filepath.WalkDir(filepath.Join(root, dir), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	_, err := os.Stat(filepath.Join(root, "go.mod"))
	return errors.Join(append(errs, err)...)
})

// outcome is what a process left behind.
type outcome struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, dir, name string, args ...string) outcome {
	t.Helper()
	if err := watchSources(); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}
