package driver

import (
	"go/types"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"
)

func TestOnlyAnExternalTestHasNoFact(t *testing.T) {
	dir := unpack(t, withWrapper)
	must(t, os.WriteFile(filepath.Join(dir, "inner_test.go"), []byte("package app\n"), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "outer_test.go"), []byte("package app_test\n\nimport _ \"example.com/app\"\n"), 0o666))
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule, Tests: true}, ".")
	must(t, err)
	withFact := map[string]int{}
	for _, pkg := range loaded {
		if analyse(t, engine, pkg).PackageFact(pkg.Types, new(summaries)) {
			withFact[pkg.Name]++
		}
	}
	if len(loaded) != 4 || len(withFact) != 1 || withFact["app"] != 2 {
		t.Errorf("of %v these have facts: %v; want the package with and without its tests", loaded, withFact)
	}
}

func TestDropRepeatsEmptiesOnlyWhatTheUsersPackageTakesOver(t *testing.T) {
	app := loadApp(t, unpack(t, withWrapper))
	const bus = "example.com/bus"
	for _, test := range []struct {
		version, takes string
		want           int
	}{{"", bus, 0}, {"", "example.com/other", 1}, {"v1.0.0", bus, 1}} {
		own, imported := &summaries{Packages: []summary{{Path: test.takes}, {Path: app.PkgPath}}}, &summaries{Packages: []summary{{Path: bus}}}
		DropRepeats(&analysis.Pass{
			Pkg: app.Types, Module: &analysis.Module{Path: app.PkgPath, Version: test.version},
			ImportPackageFact: func(_ *types.Package, fact analysis.Fact) bool { *fact.(*summaries) = *own; return true },
			AllPackageFacts: func() []analysis.PackageFact {
				return []analysis.PackageFact{{Package: app.Types, Fact: own}, {Package: app.Imports[bus].Types, Fact: imported}}
			},
		})
		if len(own.Packages) != 2 || len(imported.Packages) != test.want {
			t.Errorf("%+v: the facts keep %d and %d summaries", test, len(own.Packages), len(imported.Packages))
		}
	}
}
