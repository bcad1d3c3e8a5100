package callgraph

import (
	"fmt"
	"strings"
	"testing"
)

const shared = `package app
	func init() { atStart() }
	func atStart() {}
	func Called() { func() { inLiteral() }() }
	func inLiteral() {}
	func Uncalled() { behindUncalled() }
	func behindUncalled() {}

	func Loop() { round() }
	func round() { Loop() }
	func ping() { pong() }
	func pong() { ping() }

	type Runner interface{ Run() }
	type made struct{}
	type unmade struct{}
	type reflected struct{}
	func (made) Run() {}
	func (unmade) Run() {}
	func (*reflected) Run() {}
	func Make() Runner { return made{} }
	func MakeOther() Runner { return unmade{} }`

// expectLive asks about the functions in their order, since an answer is kept for the next.
func expectLive(t *testing.T, g *Graph, live, dead string) {
	t.Helper()
	for _, name := range strings.Fields(live) {
		if !g.MayRun(g.Body(ref(name))) {
			t.Errorf("%s is taken not to run", name)
		}
	}
	for _, name := range strings.Fields(dead) {
		if g.MayRun(g.Body(ref(name))) {
			t.Errorf("%s is taken to run", name)
		}
	}
}

func TestWhatACommandMayRun(t *testing.T) {
	g := New(programOf(t, shared, `package main
		import "example.com/app"
		func main() { app.Called(); app.Loop(); app.Make().Run() }
		func Exported() { app.Uncalled() }`))
	expectLive(t, g, "atStart inLiteral Called Loop round made.Run reflected.Run", "behindUncalled Uncalled ping pong unmade.Run")
}

// A library's importers may call any of its functions, and give them any receiver.
func TestWhatALibraryMayRun(t *testing.T) {
	g := New(programOf(t, shared, `package top
		import "example.com/app"
		func Start(r app.Runner) { app.Called(); r.Run() }`))
	expectLive(t, g, "inLiteral made.Run unmade.Run", "behindUncalled Loop")
}

func TestALongSearchTakesAFunctionToRun(t *testing.T) {
	code := "package app\nfunc f0() {}\n"
	for i := range maxLiveSearch {
		code += fmt.Sprintf("func f%d() { f%d() }\n", i+1, i)
	}
	const command = `package main
		import _ "example.com/app"
		func main() {}`
	expectLive(t, New(programOf(t, code, command)), "f0", "")
	expectLive(t, New(programOf(t, code, command)), "", "f1")
}
