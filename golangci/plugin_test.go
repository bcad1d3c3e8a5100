package golangci

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"
)

// The plugin is tested inside golangci-lint by the module in ./integration.

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// cacheKey returns the names by which golangci-lint caches findings.
func cacheKey(t *testing.T, settings any) string {
	t.Helper()
	newPlugin, err := register.GetPlugin("kafkalint")
	if err != nil {
		t.Fatal(err)
	}
	plugin, err := newPlugin(settings)
	if err != nil {
		t.Fatal(err)
	}
	built, err := plugin.BuildAnalyzers()
	if err == nil {
		err = analysis.Validate(built)
	}
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, analyzer := range built {
		names = append(names, analyzer.Name)
	}
	return strings.Join(names, ",")
}

func TestCacheKeyFollowsWhatFindingsDependOn(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "go.mod", "module example.com/m")
	write(t, "shared.yml", "")
	write(t, "lib/lib.go", `package lib; import _ "github.com/segmentio/kafka-go"`)
	settings := map[string]any{"extends": "shared.yml"}
	for _, edit := range []struct {
		file, text string
		matters    bool
	}{
		{".kafkalint.yml", "strict: true", true},
		{".kafkalint.yml", "strict: true # a comment", false},
		{"shared.yml", "tests: true", true},
		{"main.go", "package main", false},
		{"main.go", `package main; import _ "example.com/m/lib"`, true},
	} {
		before := cacheKey(t, settings)
		write(t, edit.file, edit.text)
		if changed := cacheKey(t, settings) != before; changed != edit.matters {
			t.Errorf("writing %q to %s: key changed is %t", edit.text, edit.file, changed)
		}
	}
}

func TestAnotherBuildSharesNeitherFindingsNorFacts(t *testing.T) {
	t.Chdir(t.TempDir())
	names := func(build string) (findings, facts string) {
		built, err := (&plugin{build: func() (string, error) { return build, nil }}).BuildAnalyzers()
		if err != nil {
			t.Fatal(err)
		}
		return built[0].Name + built[1].Name, built[0].Requires[0].Name
	}
	oldFindings, oldFacts := names("old")
	if findings, facts := names("new"); findings == oldFindings || facts == oldFacts {
		t.Errorf("both builds cache findings as %s or facts as %s", findings, facts)
	}
}

// Whatever the plugin imports is compiled into its users' golangci-lint.
func TestImportsNothingOfTheCommand(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps}, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the plugin does not load:", err)
	}
	for pkg := range packages.Postorder(loaded) {
		for _, unwanted := range []string{"cli", "review", "report", "check"} {
			if strings.HasPrefix(pkg.PkgPath+"/", "github.com/kafkalint/kafkalint/internal/"+unwanted+"/") {
				t.Errorf("the plugin imports %s", pkg.PkgPath)
			}
		}
	}
}
