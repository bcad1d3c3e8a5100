package callgraph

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

const app = "example.com/app"

func graphOf(t *testing.T, code string) *Graph {
	t.Helper()
	fset, info := token.NewFileSet(), lower.NewInfo()
	file, err := parser.ParseFile(fset, "/app/app.go", "package app\n"+code, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	files := []*ast.File{file}
	checked, err := new(types.Config).Check(app, fset, files, info)
	if err != nil {
		t.Fatal(err)
	}
	pkg := lower.Package(lower.Unit{Fset: fset, Files: files, Types: checked, Info: info, Role: ir.Own})
	return New(&ir.Program{Packages: []*ir.Package{pkg}})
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
