package carrier

import (
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// A package that is in the program anyway would be in it twice, and go vet has no summary of a large one.
func TestANamedCarrierIsASmallLibraryToo(t *testing.T) {
	const named = "gocloud.dev/internal/openurl"
	driver := Package{Path: "driver", Module: "driver", Role: ir.Wrapper, Imports: []string{"client"}}
	for _, test := range []struct {
		role       ir.Role
		fits, want bool
	}{{ir.Library, true, true}, {ir.Library, false, false}, {ir.Own, true, false}} {
		pkg := Package{Path: named, Module: "gocloud.dev", Role: test.role, Fits: func() bool { return test.fits }}
		if got := Choose([]Package{pkg, driver}, func(path string) bool { return path == "client" })[named]; got != test.want {
			t.Errorf("%+v: chosen is %t", test, got)
		}
	}
}

func TestChoose(t *testing.T) {
	yes, no := func() bool { return true }, func() bool { return false }
	library := func(path, module string, fits, sends func() bool, imports ...string) Package {
		return Package{Path: path, Module: module, Role: ir.Library, Imports: imports, Fits: fits, Sends: sends}
	}
	libraries := []Package{
		library("bus/message", "bus", yes, yes),
		library("bus/cqrs", "bus", yes, no, "bus/message"),
		library("bus/unrelated", "bus", yes, no),
		library("addon", "addon", yes, no, "bus/message"), // built on a carrier of another module
		library("logs", "logs", yes, no),
		library("mail", "mail", yes, yes), // no driver imports it
		library("large", "large", no, yes),
		library("driver/sibling", "driver", yes, no),
		library("driver/large", "driver", no, no),
		library("gocloud.dev/internal/openurl", "gocloud.dev", yes, no),
	}
	driver := Package{Path: "driver", Module: "driver", Role: ir.Wrapper, Imports: []string{"client", "bus/message", "logs", "large"}}
	choose := func(packages []Package) []string {
		return slices.Sorted(maps.Keys(Choose(packages, func(path string) bool { return path == "client" })))
	}
	if got := choose(libraries); len(got) > 0 {
		t.Errorf("without a driver: got %q, want none", got)
	}
	want := []string{"bus/cqrs", "bus/message", "driver/sibling", "gocloud.dev/internal/openurl"}
	if got := choose(append(libraries, driver)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDeclaresSender(t *testing.T) {
	for decl, want := range map[string]bool{
		"type Topic interface{ Close(); SendBatch() }": true,
		"type (A int; B interface{ Publish() })":       true,
		"type topic interface{ SendBatch() }":          false,
		"type Topic interface{ io.Closer; Resend() }":  false,
		"type Topic struct{ Send func() }":             false,
		"var Topic interface{ Send() }":                false,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; "+decl, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := DeclaresSender(file); got != want {
			t.Errorf("%s: got %v, want %v", decl, got, want)
		}
	}
}
