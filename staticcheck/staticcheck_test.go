package staticcheck_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// asCommand makes the test binary the example's command, which saves linking another.
const asCommand = "KAFKALINT_TEST_STATICCHECK"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		ExampleAnalyzers()
	}
	m.Run()
}

// project is a copy of the example module, whose path has no dot, as the standard library's have none.
type project struct {
	*testing.T
	dir, cache string
}

func (p project) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) reset() {
	p.check(os.RemoveAll(p.dir))
	p.check(os.CopyFS(p.dir, os.DirFS("../example")))
	for _, name := range []string{"go.mod", "main.go"} {
		p.replace(name, "example.com/shop", "shop")
	}
}

func (p project) write(name, text string) {
	p.check(os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o666))
}

func (p project) replace(name, old, replacement string) {
	p.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	if p.check(err); !strings.Contains(string(text), old) {
		p.Fatalf("%s has no %q", name, old)
	}
	p.write(name, strings.ReplaceAll(string(text), old, replacement))
}

func (p project) run(args ...string) (status int, output string) {
	self, err := os.Executable()
	p.check(err)
	cmd := exec.CommandContext(p.Context(), self, args...)
	cmd.Dir = p.dir
	cmd.Env = append(cmd.Environ(), asCommand+"=1", "STATICCHECK_CACHE="+p.cache)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		p.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

var headline = regexp.MustCompile(`(?m)^(\S+\.go):\d+:\d+: .* \((\w+)\)$`)

// expect checks all packages, and compares the findings with their "file:check" forms. It returns the output.
func (p project) expect(want []string, flags ...string) string {
	p.Helper()
	status, output := p.run(append(flags, "./...")...)
	var got []string
	for _, match := range headline.FindAllStringSubmatch(output, -1) {
		got = append(got, filepath.ToSlash(match[1])+":"+match[2])
	}
	if !slices.Equal(got, want) || status != min(len(want), 1) {
		p.Errorf("%q: exit status %d and %q, want %q\n%s", flags, status, got, want, output)
	}
	return output
}

// The example's findings. Only main sees the evidence for the last two.
const (
	acks       = "bus/bus.go:acks"
	roundrobin = "bus/bus.go:roundrobin"
	nokey      = "checkout/checkout.go:nokey"
)

// These share a directory and a cache, so that the dependencies are analysed once for each configuration.
func TestCommand(t *testing.T) {
	dir, cache := t.TempDir(), t.TempDir()
	for _, test := range []struct {
		name string
		run  func(project)
	}{
		{"findings", testFindings}, {"selection", testSelection}, {"ignores", testIgnores},
		{"configuration", testConfiguration}, {"documentation", testDocumentation},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := project{t, dir, cache}
			p.reset()
			test.run(p)
		})
	}
}

func testFindings(p project) {
	all := []string{acks, roundrobin, nokey}
	cold := p.expect(all)
	if !strings.Contains(cold, `: message for "orders" has no key`) || strings.Contains(cold, "nokey: ") {
		p.Errorf("the message should name the topic, and leave the rule's name to the end:\n%s", cold)
	}
	if warm := p.expect(all); warm != cold {
		p.Errorf("from the cache:\n%s\nand before:\n%s", warm, cold)
	}
	if _, report := p.run("-f=json", "./..."); !regexp.MustCompile(`"end":\{[^}]*bus.go","line":20,"column":32}`).MatchString(report) {
		p.Errorf("roundrobin should end where the balancer does:\n%s", report)
	}
	p.replace("checkout/checkout.go", "topic, nil,", "topic, []byte(id),")
	p.write("other.go", "package main\n\nfunc is(b bool) bool { return b == true }\n")
	p.expect([]string{acks, roundrobin, "other.go:S1002"})
}

func testSelection(p project) {
	p.expect([]string{nokey}, "-checks=S*,nokey")
	p.expect(nil, "-checks=S*")
}

// The first is raised in the directive's package, and the others by main.
func testIgnores(p project) {
	p.replace("bus/bus.go", "\treturn &Bus{", "\t//lint:ignore acks losing one is fine\n\treturn &Bus{")
	p.replace("bus/bus.go", "&kafka.LeastBytes{},", "&kafka.LeastBytes{}, //lint:ignore roundrobin consumers sort")
	p.expect([]string{nokey})
	p.replace("checkout/checkout.go", `"cancelled"})`, `"cancelled"}) //lint:ignore nokey,hotkey consumers sort`)
	p.expect(nil)
}

func testConfiguration(p project) {
	p.expect([]string{acks, roundrobin, nokey})
	p.write(".kafkalint.yml", "rules: {acks: off}")
	p.expect([]string{roundrobin, nokey})
	p.write(".kafkalint.yml", "rules: {akcs: off}")
	if status, output := p.run("./..."); status == 0 || !strings.Contains(output, ".kafkalint.yml:1") {
		p.Errorf("with a bad configuration: exit status %d\n%s", status, output)
	}
}

func testDocumentation(p project) {
	if _, list := p.run("-list-checks"); !regexp.MustCompile(`(?m)^nokey \w`).MatchString(list) || strings.Contains(list, "kafkalint_") {
		p.Errorf("-list-checks prints:\n%s", list)
	}
	if _, page := p.run("-explain", "nokey"); !strings.Contains(page, "\n## ") {
		p.Errorf("-explain prints:\n%s", page)
	}
}
