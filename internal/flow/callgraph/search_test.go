package callgraph

import (
	"fmt"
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

const app = "example.com/app"

func graphOf(t *testing.T, code string) *Graph {
	t.Helper()
	return New(programOf(t, "package app\n"+code))
}

// byPath imports the packages that have been checked.
type byPath map[string]*types.Package

func (p byPath) Import(path string) (*types.Package, error) { return p[path], nil }

// programOf makes a package under example.com of each source, which may import those before it.
func programOf(t *testing.T, sources ...string) *ir.Program {
	t.Helper()
	program, fset, checked := new(ir.Program), token.NewFileSet(), byPath{}
	for i, code := range sources {
		file, err := parser.ParseFile(fset, fmt.Sprintf("/app/%d.go", i), code, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		path, files, info := "example.com/"+file.Name.Name, []*ast.File{file}, lower.NewInfo()
		if checked[path], err = (&types.Config{Importer: checked}).Check(path, fset, files, info); err != nil {
			t.Fatal(err)
		}
		program.Packages = append(program.Packages, lower.Package(lower.Unit{Fset: fset, Files: files, Types: checked[path], Info: info, Role: ir.Own}))
	}
	return program
}

func ref(name string) ir.Ref { return ir.Ref{Pkg: app, Name: name} }

// expect compares the functions that have the uses with a sorted list of names.
func expect(t *testing.T, what string, uses []Use, want string) {
	t.Helper()
	var names []string
	for _, use := range uses {
		names = append(names, use.In.Name)
	}
	slices.Sort(names)
	if got := strings.Join(slices.Compact(names), " "); got != want {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func TestCallersAreFoundByType(t *testing.T) {
	g := graphOf(t, `
		type publisher struct{}
		func (p *publisher) Send(topic string) { p.Send(topic) }
		type mailer struct{}
		func (mailer) Send(address string) {}
		func (mailer) Quit() {}
		type outer struct{ *publisher }

		func direct(p *publisher) { p.Send("") }
		func asValue(p *publisher) func(string) { return p.Send }
		func promoted(o outer) { o.Send("") }
		func either(s interface{ Send(string) }) { s.Send("") }
		func mail(m mailer) { m.Send("") }
		func session(s interface{ Send(string); Quit() }) { s.Send("") }
		func otherParameter(s interface{ Send([]int) }) { s.Send(nil) }
		func otherResult(s interface{ Send(string) error }) { s.Send("") }`)
	expect(t, "publisher", g.Callers(g.Body(ref("publisher.Send"))), "asValue direct either promoted")
	expect(t, "mailer", g.Callers(g.Body(ref("mailer.Send"))), "either mail session")
}

func TestCallersThatCannotSeeTheSignature(t *testing.T) {
	program := programOf(t, `package relay
		type Sink[T any] interface{ Put(T) }
		type Pipe[T any] struct{ sink Sink[T] }
		func Feed[T any](s Sink[T], item T) { s.Put(item) }
		func (p *Pipe[T]) Drain(item T) { p.sink.Put(item) }
		func Plain(s interface{ Put(int) }) { s.Put(0) }`,
		`package app
		import _ "example.com/relay"
		type order struct{}
		type shop struct{}
		func (shop) Put(*order) {}
		func own(s interface{ Put(*order) }) { s.Put(nil) }`)
	g := New(program)
	put := g.Body(ref("shop.Put"))
	expect(t, "callers", g.Callers(put), "Feed Pipe.Drain own")
	if slices.ContainsFunc(program.Mentioning(g.SearchForCallers(put)), func(fn *ir.Func) bool { return fn.Name == "Plain" }) {
		t.Error("the search takes in a function that is neither generic nor able to name the parameter's type")
	}
}

func TestHasCallers(t *testing.T) {
	for name, want := range map[string]struct{ has, readsEarlier bool }{
		"Near": {has: true}, "Far": {true, true}, "Unused": {false, true}, "Recursive": {false, true},
	} {
		program := programOf(t, `package early
			type closer interface{ Near(); Far() }
			type other struct{}
			func (other) Unused() {}
			func (other) Recursive() {}
			func shut(c closer, o other) { c.Near(); c.Far(); o.Unused(); o.Recursive() }`,
			`package app
			import _ "example.com/early"
			type link struct{}
			func (link) Near() {}
			func (link) Far() {}
			func (link) Unused() {}
			func (l link) Recursive() { l.Recursive() }
			func use(l link) { l.Near() }`)
		g := New(program)
		fn, readsEarlier := g.Body(ref("link."+name)), false
		program.Load = func(entries []ir.Entry) {
			readsEarlier = readsEarlier || slices.ContainsFunc(entries, func(e ir.Entry) bool { return e.Package.Name == "early" })
		}
		if has := g.HasCallers(fn); has != want.has || readsEarlier != want.readsEarlier {
			t.Errorf("%s: has callers: %t, read the other package: %t; want %v", name, has, readsEarlier, want)
		}
		if callers := g.Callers(fn); len(callers) > 0 != want.has || g.HasCallers(fn) != want.has {
			t.Errorf("%s: HasCallers disagrees with its %d callers", name, len(callers))
		}
	}
}

func TestWritersOfAField(t *testing.T) {
	g := graphOf(t, `
		type config struct{ topic, key string }
		type mail struct{ topic string }
		type service struct{ cfg config }
		func (s *service) settings() *config { return &s.cfg }
		func decode(into any) {}

		func assigns(c *config) { c.topic = "" }
		func appends(c *config) { c.topic += "." }
		func nested(s *service) { s.cfg.topic = "" }
		func lends(c *config) *string { return &c.topic }
		func replaces(c *config) { *c = config{} }
		func decodes(c *config) { decode(c) }
		func viaGetter(s *service) { decode(s.settings()) }

		func reads(c *config) string { return c.topic }
		func otherField(c *config) { c.key = "" }
		func otherType(m *mail) { m.topic = "" }
		func fillsItsOwn() *config { c := &config{}; c.topic = ""; return c }`)
	expect(t, "writers", g.Writers(ref("topic"), "config"), "appends assigns decodes lends nested replaces viaGetter")
	expect(t, "builders", g.Builders(ref("config")), "fillsItsOwn replaces")
	expect(t, "providers", g.Providers(ref("config")), "fillsItsOwn service.settings")
}

func TestWritersOfAPackageVariable(t *testing.T) {
	g := graphOf(t, `
		var topics map[string]string
		func fill(map[string]string) {}
		func assigns() { topics = nil }
		func stores() { topics[""] = "" }
		func lends() { fill(topics) }
		func reads() string { return topics[""] }
		func shadows() { topics := map[string]string{}; topics[""] = "" }`)
	expect(t, "writers", g.Writers(ref("topics"), ""), "assigns lends stores")
	expect(t, "readers", g.Readers(ref("topics"), ""), "assigns lends reads stores")
}

func TestSendersAreFoundByElementType(t *testing.T) {
	g := graphOf(t, `
		type event struct{}
		func events(c chan<- event) { c <- event{} }
		func pointers(c chan *event) { c <- nil }
		func numbers(c chan int) { c <- 1 }
		func reader(c <-chan event) { <-c }`)
	expect(t, "senders", g.Senders(ElementName(g.Body(ref("reader")).Params[0].Type)), "events")
}
