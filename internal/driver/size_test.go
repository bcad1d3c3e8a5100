package driver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestACommandHasNoFactUnlessATestCanImportIt(t *testing.T) {
	dir := unpack(t, strings.Replace(withWrapper, "package app", "package main\n", 1)+"-- app/main.go --\npackage main\n\nfunc main() { Run() }\n")
	if got := summariesOf(t, dir); len(got) > 0 {
		t.Errorf("a command's fact has %d summaries", len(got))
	}
	for _, constraint := range []string{"", "//go:build slow\n\n"} {
		must(t, os.WriteFile(filepath.Join(dir, "app_test.go"), []byte(constraint+"package main_test\n"), 0o666))
		if len(summariesOf(t, dir)) == 0 {
			t.Errorf("beside an external test with the constraint %q, the command has no fact", constraint)
		}
	}
}

func TestDropRepeatsEmptiesOnlyWhatTheUsersPackageTakesOver(t *testing.T) {
	app := loadApp(t, unpack(t, withWrapper))
	for version, want := range map[string]int{"": 0, "v1.0.0": 1} {
		own, imported := &summaries{Packages: make([]summary, 2)}, &summaries{Packages: make([]summary, 1)}
		DropRepeats(&analysis.Pass{
			Pkg: app.Types, Module: &analysis.Module{Path: "example.com/app", Version: version},
			AllPackageFacts: func() []analysis.PackageFact {
				return []analysis.PackageFact{{Package: app.Types, Fact: own}, {Package: app.Imports["example.com/bus"].Types, Fact: imported}}
			},
		})
		if len(own.Packages) != 2 || len(imported.Packages) != want {
			t.Errorf("at version %q the facts keep %d and %d summaries, want 2 and %d", version, len(own.Packages), len(imported.Packages), want)
		}
	}
}
