package driver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// withWrapper is an app that sends through a dependency. A client is known by its import path alone, so a few lines stand for one.
const withWrapper = `
-- app/go.mod --
module example.com/app

go 1.24

require (
	example.com/bus v1.0.0
	github.com/IBM/sarama v1.45.0
)

replace example.com/bus => ../bus

replace github.com/IBM/sarama => ../sarama
-- app/app.go --
package app

import (
	"example.com/bus"
	"example.com/bus/hash"
	"example.com/bus/options"
)

func Run() { bus.Publish(options.Topic()); hash.Sum32(nil) }
-- bus/go.mod --
module example.com/bus

require github.com/IBM/sarama v1.45.0
-- bus/bus.go --
package bus

import "github.com/IBM/sarama"

func Publish(topic string) { sarama.Send(topic) }
-- bus/options/options.go --
package options

func Topic() string { return "orders" }
-- bus/hash/hash.go --
package hash

func Sum32(key []byte) uint32 { return uint32(len(key)) }
-- sarama/go.mod --
module github.com/IBM/sarama
-- sarama/sarama.go --
package sarama

func Send(topic string) {}
`

// unpack writes an archive to a new directory, and returns the app's directory in it.
func unpack(t *testing.T, archive string) string {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "")
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	must(t, err)
	root := t.TempDir()
	must(t, os.CopyFS(root, files))
	return filepath.Join(root, "app")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loadApp(t *testing.T, dir string) *packages.Package {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}, ".")
	must(t, err)
	if packages.PrintErrors(loaded) > 0 {
		t.FailNow()
	}
	return loaded[0]
}

func analyse(t *testing.T, analyzer *analysis.Analyzer, app *packages.Package) *checker.Action {
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, []*packages.Package{app}, nil)
	must(t, err)
	return graph.Roots[0]
}

// summariesOf returns what the fact of the app in dir holds.
func summariesOf(t *testing.T, dir string) []summary {
	var fact summaries
	app := loadApp(t, dir)
	analyse(t, engine, app).PackageFact(app.Types, &fact)
	return fact.Packages
}

func TestACrashInADependencyIsReported(t *testing.T) {
	app := loadApp(t, unpack(t, withWrapper))
	app.Imports["example.com/bus"].TypesInfo = nil
	analyzer := New("test", "has no rules", Options{Config: func(string) (*policy.Config, error) { return new(policy.Config), nil }})
	got := analyse(t, analyzer, app).Diagnostics
	if len(got) != 1 || !strings.Contains(got[0].Message, "internal error while checking example.com/bus:") {
		t.Errorf("got %v, want the crash", got)
	}
}

func TestALibraryThatCouldCarryIsStillALibrary(t *testing.T) {
	all := summariesOf(t, unpack(t, withWrapper))
	if pkg := decodeLibrary(all, "example.com/bus/hash"); pkg == nil || pkg.Role != ir.Library {
		t.Errorf("the package with a hash function is %+v", pkg)
	}
	if pkg := decodeLibrary(all, "example.com/bus/options"); pkg != nil {
		t.Errorf("the package without one is %+v, and the standalone command has none", pkg)
	}
}

func TestAnImportOfALongerModulePathIsNotTheModules(t *testing.T) {
	dir := unpack(t, `
-- app/go.mod --
module example.com/app
-- app/main.go --
package main

import _ "example.com/appstore"
-- app/store/store.go --
package store
`)
	if got := unimportedIn(dir); !slices.Equal(got, []string{filepath.Join(dir, "store")}) {
		t.Errorf("got %q, want the store", got)
	}
}
