package staticcheck

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/analysis/facts/directives"
	"honnef.co/go/tools/analysis/lint"
)

func passOf(t *testing.T, importPath, name string) *analysis.Pass {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, "package p", 0)
	if err != nil {
		t.Fatal(err)
	}
	return &analysis.Pass{Fset: fset, Files: []*ast.File{file}, Pkg: types.NewPackage(importPath, "p")}
}

func TestModuleOfAPackage(t *testing.T) {
	t.Setenv("GOWORK", "")
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"go.work":           {Data: []byte("use ./shop\nuse ./lib\n")},
		"shop/go.mod":       {Data: []byte("module shop\nrequire example.com/client v1.9.0\nrequire shop/lib v1.0.0\n")},
		"lib/go.mod":        {Data: []byte("module shop/lib\nrequire example.com/client v1.10.0\nrequire shop v1.0.0\nrequire shop/sdk v0.2.0\n")},
		"goroot/src/go.mod": {Data: []byte("module std\n")},
	}); err != nil {
		t.Fatal(err)
	}
	m, err := readModules(filepath.Join(dir, "shop"))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ pkg, dir, want string }{
		{"shop/bus", "shop/bus", "shop@"},
		{"shop/lib/wire", "lib/wire", "shop/lib@"},
		{"shop/sdk/api", "shop/vendor/shop/sdk/api", "shop/sdk@v0.2.0"},
		{"example.com/client/pkg", "cache/example.com/client@v1.10.0/pkg", "example.com/client@v1.10.0"},
		{"example.com/old", "cache/example.com/old@v2.0.1+incompatible", "example.com/old@v2.0.1+incompatible"},
		{"command-line-arguments", "shop", "command-line-arguments@"},
		{"net/http", "goroot/src/net/http", "none"},
	} {
		got := "none"
		if module := m.of(passOf(t, test.pkg, filepath.Join(dir, test.dir, "p.go"))); module != nil {
			got = module.Path + "@" + module.Version
		}
		if got != test.want {
			t.Errorf("%s is in %s, want %s", test.pkg, got, test.want)
		}
	}
}

func TestFailureOfARuleIsReported(t *testing.T) {
	pass, reported := passOf(t, "shop", "p.go"), ""
	pass.Analyzer = &analysis.Analyzer{Name: "nokey"}
	pass.ResultOf = map[*analysis.Analyzer]any{directives.Analyzer: []lint.Directive{}}
	pass.Report = func(d analysis.Diagnostic) { reported += d.Message }
	hosted(func(*analysis.Pass) (any, error) { return nil, errors.New("unreadable") })(pass)
	if !strings.Contains(reported, "unreadable") {
		t.Errorf("reported %q", reported)
	}
}
