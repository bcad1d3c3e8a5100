package e2e

import (
	"encoding/json"
	"flag"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the golden files of testdata/fixes")

// fixPrograms are the archives in testdata/fixes. Each is a program that fails if a client refuses one of its configurations.
var fixPrograms = []string{"confluent", "franz", "hashes", "imported", "kafkago", "sarama", "shared", "unsafe"}

// fixConfig turns off the rules that have no fix and that the programs make no effort to satisfy.
const fixConfig = `
rules: {asyncerr: off, mixedhash: off}
topics:
  - {match: shipments, duplicates-ok: true}
`

func readArchive(t *testing.T, name string) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(fixtures, "fixes", name))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func copyInto(t *testing.T, dir string, files fs.FS) {
	t.Helper()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// unpackFixPrograms returns a module that has the programs, with the given line ending.
func unpackFixPrograms(t *testing.T, ending string) string {
	t.Helper()
	var files []txtar.File
	for _, program := range fixPrograms {
		for _, file := range readArchive(t, program+".txtar").Files {
			files = append(files, txtar.File{Name: program + "/" + file.Name, Data: []byte(strings.ReplaceAll(string(file.Data), "\n", ending))})
		}
	}
	dir := fixtureModule(t, files)
	configure(t, dir, fixConfig)
	return dir
}

// fixtureModule returns a module that has the sources, and the dependencies of the fixtures.
func fixtureModule(t *testing.T, sources []txtar.File) string {
	t.Helper()
	module := &txtar.Archive{Files: sources}
	for _, name := range []string{"go.mod", "go.sum"} {
		// The underscore keeps the other modules out of "./...".
		data := strings.ReplaceAll(readFile(t, fixtures, name), "./modules/", "./_modules/")
		module.Files = append(module.Files, txtar.File{Name: name, Data: []byte(data)})
	}
	files, err := txtar.FS(module)
	if err != nil {
		t.Fatal(err)
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	copyInto(t, dir, files)
	copyInto(t, filepath.Join(dir, "_modules"), os.DirFS(filepath.Join(fixtures, "modules")))
	return dir
}

// changedFiles returns, as an archive, the files of a program that are no longer as they were unpacked.
func changedFiles(t *testing.T, dir, program, ending string) string {
	t.Helper()
	changed := &txtar.Archive{}
	for _, file := range readArchive(t, program+".txtar").Files {
		now := readFile(t, dir, program, file.Name)
		if strings.Count(now, ending) != strings.Count(now, "\n") {
			t.Errorf("%s/%s has lost its line endings", program, file.Name)
		}
		if now = strings.ReplaceAll(now, ending, "\n"); now != string(file.Data) {
			changed.Files = append(changed.Files, txtar.File{Name: file.Name, Data: []byte(now)})
		}
	}
	return string(txtar.Format(changed))
}

func checkGolden(t *testing.T, dir, ending string) {
	t.Helper()
	for _, program := range fixPrograms {
		want := string(txtar.Format(readArchive(t, program+".golden")))
		if got := changedFiles(t, dir, program, ending); got != want {
			t.Errorf("%s differs from its golden file:\n%s", program, udiff.Unified("want", "got", want, got))
		}
	}
}

// runPrograms builds the programs and returns the output of those that fail.
// They are given a loopback address of the test's own, where nothing answers.
func runPrograms(t *testing.T, dir string) (failed map[string]string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	t.Setenv("BROKER", listener.Addr().String())
	bin := t.TempDir()
	if err := goCommand(dir, "build", "-ldflags=-w", "-o", bin, "./..."); err != nil {
		t.Fatal(err)
	}
	failed = map[string]string{}
	for _, program := range fixPrograms {
		if out := run(t, dir, filepath.Join(bin, program)); out.status != 0 {
			failed[program] = out.stderr
		}
	}
	return failed
}

func checkAccepted(t *testing.T, dir string) {
	t.Helper()
	for program, output := range runPrograms(t, dir) {
		t.Errorf("%s: the client refuses a fixed configuration:\n%s", program, output)
	}
}

func applyFixes(t *testing.T, dir string) {
	t.Helper()
	if out := run(t, dir, binary, "-fix", "./..."); out.status > 1 {
		t.Fatalf("-fix: exit status %d\n%s", out.status, out.stderr)
	}
}

func TestFix(t *testing.T) {
	dir := unpackFixPrograms(t, "\n")
	if failed := runPrograms(t, dir); len(failed) != 4 {
		t.Errorf("before the fixes, each client's program must fail; these did: %q", failed)
	}
	applyFixes(t, dir)
	if *update {
		for _, program := range fixPrograms {
			if err := os.WriteFile(filepath.Join(fixtures, "fixes", program+".golden"), []byte(changedFiles(t, dir, program, "\n")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	checkGolden(t, dir, "\n")
	checkAccepted(t, dir)
	remaining := standalone(t, dir, "./...")
	for _, program := range fixPrograms {
		checkWants(t, dir, program, within(program, remaining))
	}
	applyFixes(t, dir)
	checkGolden(t, dir, "\n")
}

func TestFixKeepsCRLF(t *testing.T) {
	dir := unpackFixPrograms(t, "\r\n")
	applyFixes(t, dir)
	checkGolden(t, dir, "\r\n")
}

func vetFix(t *testing.T, dir string, patterns ...string) {
	t.Helper()
	if out := runVet(t, dir, append([]string{"-fix"}, patterns...)...); out.status != 0 {
		t.Fatalf("go vet -fix: exit status %d\n%s", out.status, out.stderr)
	}
}

func TestVetFix(t *testing.T) {
	dir := unpackFixPrograms(t, "\n")
	vetFix(t, dir, "./...")
	// go vet takes each file's fixes from one package, so main's fix to bus waits for that of bus itself.
	// And a message is only left to the partitioner once that hashes keys.
	vetFix(t, dir, "./imported/...", "./confluent")
	checkGolden(t, dir, "\n")
	vetFix(t, dir, "./...")
	checkGolden(t, dir, "\n")
}

// In strict mode two rules change the same acknowledgements, and go vet applies both fixes in one step.
func TestStrictFixesCombine(t *testing.T) {
	dir := unpackFixPrograms(t, "\n")
	configure(t, dir, fixConfig+"strict: true\n")
	checkEditsAreDisjoint(t, dir)
	vetFix(t, dir, "./...")
	checkAccepted(t, dir)
}

// checkEditsAreDisjoint checks what golangci-lint needs, or it drops all of a file's fixes: two edits are equal, or do not overlap.
func checkEditsAreDisjoint(t *testing.T, dir string) {
	t.Helper()
	type edit struct {
		Start, End int
		Text       string
	}
	var report struct {
		Findings []struct {
			Fix struct {
				File  string
				Edits []edit
			}
		}
	}
	if err := json.Unmarshal([]byte(run(t, dir, binary, "-format=json", "./...").stdout), &report); err != nil {
		t.Fatal(err)
	}
	byFile := map[string][]edit{}
	for _, f := range report.Findings {
		for _, e := range f.Fix.Edits {
			if slices.ContainsFunc(byFile[f.Fix.File], func(other edit) bool { return other != e && other.Start < e.End && e.Start < other.End }) {
				t.Errorf("%s: %+v overlaps another fix", f.Fix.File, e)
			}
			byFile[f.Fix.File] = append(byFile[f.Fix.File], e)
		}
	}
	if len(byFile) == 0 {
		t.Error("no finding has a fix")
	}
}
