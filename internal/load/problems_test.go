package load

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/load/golist"
)

func TestBrokenPackagesLeaveTheRestChecked(t *testing.T) {
	const bad = "-- app/bad/bad.go --\npackage bad\n"
	const near = bad + "import _ `github.com/IBM/sarama`; "
	const prefix = "error: package example.com/app/bad does not load: "
	for name, test := range map[string]struct{ files, want string }{
		"syntax":         {bad + "func f() { if }", prefix + "bad/bad.go:2:15: expected operand"},
		"syntax of head": {bad + "import 3", prefix + "bad/bad.go:2:8: "},
		"empty file":     {"-- app/bad/bad.go --\n", prefix + "bad/bad.go:1:1: expected 'package'"},
		"two names":      {bad + "-- app/bad/other.go --\npackage other", prefix + "found packages bad (bad.go) and other"},
		"type":           {near + "\nvar n int = `one`", prefix + "bad/bad.go:3:13: cannot use"},
		"many":           {near + strings.Repeat("var _ = absent\n", 8), "bad/bad.go:6:9: undefined: absent\n\tand 3 more"},
		"declaration":    {near + "func f(T) {}\ntype T struct { a absent }", prefix + "bad/bad.go:3:19: undefined: absent"},
		"redeclaration":  {near + "func f() { g() }\nfunc g() {}\nfunc g() {}", prefix + "bad/bad.go:4:6: g redeclared"},
		"unused import":  {near + "import `os`\nfunc f() {} // os.Exit", `"os" imported and not used`},
		"missing import": {bad + "import `example.com/app/gone/v2`\nvar _ = gone.X", prefix + "bad/bad.go:2:8: "},
		"cycle": {
			bad + "import _ `example.com/app/bad/b`\n-- app/bad/b/b.go --\npackage b\nimport _ `example.com/app/bad`",
			"import cycle not allowed: example.com/app/bad imports example.com/app/bad/b imports example.com/app/bad",
		},
		"still analysed": {
			bad + "import `github.com/IBM/sarama`\nfunc f() { absent(); sarama.Send(`kept`) }",
			"app/bad kept; " + prefix + "bad/bad.go:3:12: undefined: absent",
		},
		"crash": {
			bad + "import `github.com/IBM/sarama`\nfunc f() { sarama.Send(`crash`) }",
			"error: kafkalint crashed on package example.com/app/bad: asked to (in load.runAsking.func1.1, helpers_test.go:",
		},
		"broken module": {"-- app/bad/go.mod --\nnonsense", "go.mod:1: unknown directive: nonsense"},
		"not downloaded": {
			bad + "import _ `example.com/far`\n-- app/bad/go.mod --\nmodule example.com/app/bad\ngo 1.24\nrequire example.com/far v1.0.0\n" +
				"-- app/bad/go.sum --\nexample.com/far v1.0.0 h1:AAAA\nexample.com/far v1.0.0/go.mod h1:AAAA",
			"(importing example.com/far); run `go mod download`",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(unpack(t, clientModule, appModule, test.files), "app")
			first := run(t, Options{Dir: dir})
			if got := first.String(); !strings.HasPrefix(got, "app orders; ") || !strings.Contains(got, test.want) || len(first.Errors) != 1 {
				t.Errorf("got %s\nwant the good program and one error with %s", got, test.want)
			}
			if len(first.Whole) > 0 && !strings.Contains(test.files, "go.mod") {
				t.Errorf("Whole = %q", first.Whole)
			}
			run(t, Options{Dir: dir}).expect(t, first.String())
		})
	}
}

func TestWithoutAClientOnlySyntaxIsChecked(t *testing.T) {
	dir := unpack(t, `
-- go.mod --
module example.com/plain
-- a/a.go --
package a

var n int = "one" //kafkalint:ordered
`)
	if o := run(t, Options{Dir: dir}); o.String() != "plain/a" || len(o.Programs[0].Model.Directives) != 1 {
		t.Errorf("got %s with %+v", o, o.Programs[0].Model)
	}
	write(t, dir, "-- a/a.go --\npackage a\nvar n = )")
	if got := run(t, Options{Dir: dir}).String(); !strings.Contains(got, "a/a.go:2:9: expected operand") {
		t.Errorf("got %s", got)
	}
}

func TestPatternsThatMatchNothing(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule, "-- app/docs/a.md --"), "app")
	for pattern, want := range map[string]string{
		"./docs/...":            "pattern ./docs/... matches no packages",
		"./absent/...":          "pattern ./absent/... matches no packages",
		"example.com/app/x/...": "pattern example.com/app/x/... matches no packages",
		"./docs":                "no Go files in",
		"docs":                  "there is no such import path; for a directory, write ./docs",
		"-strict":               "flags go before patterns",
		"github.com/IBM/sarama": "matches only dependencies",
	} {
		o := run(t, Options{Dir: dir, Patterns: []string{".", pattern}})
		if got := o.String(); !strings.HasPrefix(got, "app orders; ") || !strings.Contains(got, want) || len(o.Errors) != 1 {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}

func TestAPatternThatMatchesGosOwnPackages(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule), "app")
	const want = "matches Go's own packages and none of yours; for a directory, write ./container/..."
	if got := run(t, Options{Dir: dir, Patterns: []string{"container/..."}}).String(); !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNothingCanBeListed(t *testing.T) {
	for name, test := range map[string]struct{ files, variable, value, want string }{
		"no module":     {"-- a.go --\npackage a", "GOWORK", "off", "run kafkalint inside a Go module"},
		"no go command": {"-- go.mod --\nmodule a", "PATH", "", "install Go"},
		"newer go.mod":  {"-- go.mod --\nmodule a\ngo 1.999", "GOTOOLCHAIN", "local", "install that version of Go"},
		"bad go.work":   {"-- go.mod --\nmodule a\n-- go.work --\nnonsense", "GOWORK", "", "go.work:1: unknown directive"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := unpack(t, test.files)
			t.Setenv(test.variable, test.value)
			if _, err := Run(t.Context(), Options{Dir: dir}); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("err = %v, want %s", err, test.want)
			}
		})
	}
}

func TestAMissingModuleIsOneError(t *testing.T) {
	const imports = "\nimport (_ `example.com/far/x`; _ `example.com/far/y`; _ `example.com/far/off/z`)\n"
	manifest := "go 1.24\nrequire (\nexample.com/far v1.0.0\nexample.com/far/off v1.0.0\n)\n"
	dir := filepath.Join(unpack(t, clientModule, strings.Replace(appModule, "go 1.24\n", manifest, 1),
		"-- app/a/a.go --\npackage a"+imports+"-- app/b/b.go --\npackage b"+imports), "app")
	o := run(t, Options{Dir: dir})
	if got := o.String(); len(o.Errors) != 2 || !strings.HasPrefix(got, "app orders; ") ||
		!strings.Contains(got, "module example.com/far does not load: 2 packages are missing; the first: a/a.go:2:9: ") ||
		!strings.Contains(got, "module example.com/far/off does not load: a/a.go:2:55: ") {
		t.Errorf("got %s", got)
	}
}

func TestNewerGo(t *testing.T) {
	for _, test := range []struct{ toolchain, goLine, want string }{
		{runtime.Version(), "1.21.3", ""},
		{"devel +abcdef", "1.24", ""},
		{"go1.999.1", "1.24", ""},
		{"go1.999.1", "1.999", "example.com/app is written in go1.999, which kafkalint"},
	} {
		pkg := &golist.Package{Listed: golist.Listed{GoFiles: []string{"a.go"}, Module: &golist.Module{Path: "example.com/app", Main: true, GoVersion: test.goLine}}}
		u := newUnit(&loader{}, &golist.Query{}, &golist.Listing{Env: golist.Env{GOVERSION: test.toolchain}, Packages: []*golist.Package{pkg}})
		if got := strings.Join(u.languageProblems(), "; "); !strings.HasPrefix(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%+v: got %q", test, got)
		}
		got := u.describe(pkg, []fault{{message: "undefined: x"}})[0]
		if strings.Contains(got, "GOTOOLCHAIN=go1.999.1 go install") != (test.toolchain == "go1.999.1") {
			t.Errorf("%+v: a type error is %q", test, got)
		}
	}
}

func TestAnInstantiationCycleIsReported(t *testing.T) {
	root := unpack(t, clientModule, appModule, `
-- app/more.go --
package main

type endless[P any] map[*endless[*P]]endless[[]P]

func f(endless[int]) {}
`)
	if got := run(t, Options{Dir: filepath.Join(root, "app")}).String(); !strings.Contains(got, "instantiation cycle") {
		t.Errorf("got %s, want the type error", got)
	}
}
