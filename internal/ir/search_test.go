package ir_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/lower"
)

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) { return i[path], nil }

// program summarises packages of one file each, whose names are their paths. The one called client is a client.
func program(t *testing.T, sources ...string) *ir.Program {
	p, checked := &ir.Program{Versions: map[string]string{"client": ""}}, importer{}
	for _, src := range sources {
		name := strings.Fields(src)[1]
		unit := lower.Unit{Fset: token.NewFileSet(), Info: lower.NewInfo()}
		file, err := parser.ParseFile(unit.Fset, name+".go", src, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		unit.Files = []*ast.File{file}
		if unit.Types, err = (&types.Config{Importer: checked}).Check(name, unit.Fset, unit.Files, unit.Info); err != nil {
			t.Fatal(err)
		}
		if checked[name] = unit.Types; name != "client" {
			p.Packages = append(p.Packages, lower.Package(unit))
		}
	}
	return p
}

func names(funcs []*ir.Func) string {
	var list []string
	for _, fn := range funcs {
		list = append(list, fn.Name+strings.Join(fn.Sets, ""))
	}
	return strings.Join(list, " ")
}

func TestSearches(t *testing.T) {
	p := program(t, "package client\ntype Writer struct{ Topic string }", `package bus
		import "client"
		type Bus struct{ Topic string; w *client.Writer }
		type Outer struct{ *Bus }
		var Default = new(Bus)
		func (b *Bus) Send() { _ = b.w }
		func unkeyed() any { return []*Bus{{"t", nil}} }
		func keyed() any { return Bus{Topic: "t"} }
		func promoted(o Outer) { o.Send() }
		func local() { w, Topic := 1, 2; _, _ = w, Topic }`, `package middle
		import "bus"
		type Alias = bus.Bus
		type List []bus.Bus
		func Get() *bus.Bus { return bus.Default }
		func private(x struct{ w int }) { _ = x.w }`, `package apart
		func other(x struct{ Topic string }, c chan string) { c <- x.Topic }`, `package main
		import ("middle"; _ "apart")
		func indirect() { middle.Get().Topic = "t" }
		func aliased() { _ = new(middle.Alias) }
		func elided() { _ = middle.List{0: {}} } //kafkalint:ordered`)
	for search, want := range map[ir.Search]string{
		{Name: "w", From: "bus"}:        "Bus.Send unkeyed",
		{Name: "Topic", From: "bus"}:    "unkeyed keyed indirect",
		{Name: "Topic", From: "client"}: "unkeyed keyed indirect",
		{Name: "Topic"}:                 "unkeyed keyed other indirect",
		{Name: "Topic", From: "io"}:     "unkeyed keyed other indirect",
		{Name: "Bus", From: "bus"}:      "initDefault Bus.Send unkeyed keyed promoted Get aliased elided",
		{Name: "Default", From: "bus"}:  "initDefault Get",
		{Name: "Send"}:                  "Bus.Send promoted",
		{Name: ir.SendStatement}:        "other",
	} {
		if got := names(p.Mentioning(search)); got != want {
			t.Errorf("%+v: got %s, want %s", search, got, want)
		}
	}
	if got, want := names(p.NearClients()), "initDefault Bus.Send unkeyed keyed promoted local indirect aliased elided"; got != want {
		t.Errorf("near clients: got %s, want %s", got, want)
	}
}

func TestInitOrder(t *testing.T) {
	p := program(t, `package p
		func init() {}
		var a = c + b
		var early = func() int { d := 1; return d }()
		var b = T{}.f()
		var c = g()
		var d = early
		var late = 0
		type T struct{}
		func (T) f() int { return g() }
		func g() int { d++; return d }`)
	inits := p.Mentioning(ir.Search{Name: "init"})
	slices.SortFunc(inits, p.InitOrder)
	if got, want := strings.ReplaceAll(names(inits), "init", "_"), "_early _d _b _c _a _late _"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
