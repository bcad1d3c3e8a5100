package metamorphic

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const (
	root     = "../.."
	fixtures = "../../testdata"
	module   = "example.com/fixtures" // the programs use the fixtures' go.mod
)

// linter runs the built command on many programs at once.
type linter struct {
	binary  string
	imports importer
}

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if i[path] == nil {
		return nil, fmt.Errorf("%s is not among the packages that programs may import", path)
	}
	return i[path], nil
}

func newLinter(t *testing.T) *linter {
	l := &linter{filepath.Join(t.TempDir(), "kafkalint.exe"), importer{}}
	build := exec.CommandContext(t.Context(), "go", "build", "-C", root, "-o", l.binary, "./cmd/kafkalint")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	// go test reuses a result unless something that the test process itself opened has changed.
	for _, dir := range []string{"analyzers", "cmd", "internal"} {
		check(t, filepath.WalkDir(filepath.Join(root, dir), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	paths := slices.AppendSeq(slices.AppendSeq([]string{"context", "flag", "log", "os", "sync"}, maps.Values(clients)), maps.Values(libraries))
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: fixtures}, paths...)
	if check(t, err); packages.PrintErrors(loaded) > 0 {
		t.Fatal("the clients do not load")
	}
	for _, pkg := range loaded {
		l.imports[pkg.PkgPath] = pkg.Types
	}
	return l
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// outcome is a variant and what was found in it.
type outcome struct {
	variant
	files    []file
	rules    []string
	findings []string
}

func (o outcome) got() string { return strings.Join(slices.Sorted(slices.Values(o.rules)), " ") }

func (o outcome) differs() bool { return o.got() != o.seed.want }

// run writes the variants into one module, and checks that in one run.
func (l *linter) run(t *testing.T, variants []variant) []outcome {
	dir := t.TempDir()
	check(t, os.CopyFS(filepath.Join(dir, "modules"), os.DirFS(filepath.Join(fixtures, "modules"))))
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(fixtures, name))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	outcomes, byName := make([]outcome, len(variants)), map[string]*outcome{}
	for i, v := range variants {
		name := fmt.Sprintf("p%04d", i)
		files, err := v.program().render(name)
		if err == nil {
			err = l.typeCheck(files)
		}
		if err != nil {
			t.Fatalf("%v does not compile: %v", v, err)
		}
		for _, f := range files {
			check(t, os.MkdirAll(filepath.Join(dir, f.dir), 0o777))
			check(t, os.WriteFile(filepath.Join(dir, f.dir, path.Base(f.dir)+".go"), []byte(f.source), 0o666))
		}
		outcomes[i], byName[name] = outcome{variant: v, files: files}, &outcomes[i]
	}

	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), l.binary, "-format=json", module+"/p...")
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var report struct {
		Findings []struct {
			Rule, Message, File string
			Line                int
		}
	}
	check(t, json.Unmarshal(out, &report))
	for _, f := range report.Findings {
		name, _, _ := strings.Cut(f.File, "/")
		o := byName[name]
		o.rules, o.findings = append(o.rules, f.Rule), append(o.findings, fmt.Sprintf("%s:%d: %s: %s", f.File, f.Line, f.Rule, f.Message))
	}
	return outcomes
}

// typeCheck stands in for the compiler, which would take minutes over so many packages.
func (l *linter) typeCheck(files []file) error {
	fset, imports := token.NewFileSet(), maps.Clone(l.imports)
	for _, f := range files {
		syntax, err := parser.ParseFile(fset, f.dir, f.source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		importPath := path.Join(module, f.dir)
		if imports[importPath], err = (&types.Config{Importer: imports}).Check(importPath, fset, []*ast.File{syntax}, nil); err != nil {
			return fmt.Errorf("%w\n%s", err, f.source)
		}
	}
	return nil
}
