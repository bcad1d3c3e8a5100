package golist

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSearchOutsideAnyProjectIsLimited(t *testing.T) {
	t.Setenv("GOWORK", "")
	root := t.TempDir()
	create := func(name string) {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(step string, modules int) {
		t.Helper()
		queries, errs := Plan(root, []string{"./..."}, nil)
		if len(queries) != modules || modules == 0 && !strings.Contains(fmt.Sprint(errs), "more than 100 modules; run kafkalint inside a project") {
			t.Errorf("%s: got %d modules and %v, want %d", step, len(queries), errs, modules)
		}
	}
	for i := range maxLooseModules {
		create(fmt.Sprintf("team/service%d/go.mod", i))
	}
	create("go/pkg/mod/cache/download/list")
	create("go/pkg/mod/example.com/library@v1.0.0/go.mod")
	expect("at the limit, beside a module cache", maxLooseModules)
	create("another/go.mod")
	expect("past the limit", 0)
	create(".git")
	expect("in a repository", maxLooseModules+1)
	t.Setenv("HOME", root)
	t.Setenv("USERPROFILE", root)
	expect("in a home directory under version control", 0)
}

func TestSearchStopsAtTheLimitOnDirectories(t *testing.T) {
	root := t.TempDir()
	for i := range 5 {
		if err := os.Mkdir(filepath.Join(root, fmt.Sprint(i)), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	nearly := &tree{limited: true, looseDirs: maxLooseDirs - 2}
	if nearly.walk(root, ""); nearly.looseDirs != maxLooseDirs+1 || !strings.Contains(nearly.excess(), "20000 directories") {
		t.Errorf("stopped after %d directories with %q", nearly.looseDirs, nearly.excess())
	}
}
