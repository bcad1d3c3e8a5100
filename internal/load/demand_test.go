package load

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
)

const farFromKafka = `
-- app/topics/far.go --
package topics

func Sound() string { return "sound" }

func Faulty() int { return "faulty" }
`

func nearAnd(name string) func(*ir.Program) []*ir.Func {
	return func(p *ir.Program) []*ir.Func {
		return append(p.NearClients(), p.Func(ir.Ref{Pkg: "example.com/app/topics", Name: name}))
	}
}

func TestOnlyWhatIsAskedForIsTypeChecked(t *testing.T) {
	root := unpack(t, clientModule, appModule, farFromKafka)
	t.Setenv("KAFKALINT_CACHE", "off")
	opts := Options{Dir: filepath.Join(root, "app")}
	runAsking(t, opts, nearAnd("Sound")).expect(t, "app orders sound")
	if got := runAsking(t, opts, nearAnd("Faulty")).String(); !strings.Contains(got, "topics/far.go:5:28: cannot use") {
		t.Errorf("a type error in a loaded function: got %s", got)
	}
	write(t, root, strings.Replace(farFromKafka, `"faulty"`, ")", 1))
	if got := runAsking(t, opts, nearAnd("Sound")).String(); !strings.Contains(got, "topics/far.go:5:28: expected operand") {
		t.Errorf("a syntax error in any function: got %s", got)
	}
}

func command(name string) string {
	return "-- app/" + name + "/main.go --\npackage main\nimport (`example.com/app/topics`; `github.com/IBM/sarama`)\nfunc main() { sarama.Send(topics.Name) }"
}

func TestProgramsShareFunctions(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule, farFromKafka, command("tool")), "app")
	var got []*ir.Func
	runAsking(t, Options{Dir: dir}, func(p *ir.Program) []*ir.Func {
		got = slices.Concat(got, p.Mentioning(ir.Search{Name: "Sound"}), nearAnd("Sound")(p)[1:])
		return nil
	})
	if len(got) != 4 || len(slices.Compact(got)) != 1 {
		t.Errorf("got %v, want one function four times", got)
	}
}

func TestASharedPackageIsAtHomeOnce(t *testing.T) {
	root := unpack(t, clientModule, appModule, farFromKafka, command("b"), command("c"))
	ifAtHome := func(p *ir.Program) []*ir.Func {
		if p.Elsewhere(p.Packages[len(p.Packages)-1].Path) {
			t.Error("a top is not at home in its own program")
		}
		if p.Elsewhere("example.com/app/topics") {
			return nil
		}
		return nearAnd("Sound")(p)[1:]
	}
	dir := filepath.Join(root, "app")
	runAsking(t, Options{Dir: dir}, ifAtHome).expect(t, "app sound; app/b; app/c")
	runAsking(t, Options{Dir: dir, Patterns: []string{"./b", "./c"}}, ifAtHome).expect(t, "app/b sound; app/c") // not from the cache
}

func TestALibrarysDirectiveComesWithTheFunctionThatUsesIt(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule, withDependency, command("tool"), `
-- app/topics/settings.go --
package topics

import "example.com/dep/settings"

func Configured() string { return settings.Load().Kafka.Topic }
`), "app")
	o := runAsking(t, Options{Dir: dir}, func(p *ir.Program) []*ir.Func {
		if p.Package("example.com/app") == nil {
			return p.NearClients()
		}
		return nearAnd("Configured")(p)
	})
	if app, tool := o.Programs[0].Model.Directives, o.Programs[1].Model.Directives; len(app) != 1 || len(tool) != 0 {
		t.Errorf("directives are %v and %v, want one and none", app, tool)
	}
}
