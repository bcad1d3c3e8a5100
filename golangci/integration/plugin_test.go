package integration

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The example's findings. Only main sees the evidence for the last two.
const (
	acks       = "bus/bus.go:acks"
	roundrobin = "bus/bus.go:roundrobin"
	nokey      = "checkout/checkout.go:nokey"
	all        = acks + " " + roundrobin + " " + nokey
)

func TestAgreesWithStandalone(t *testing.T) {
	c := newCheckout(t, "testdata")
	for _, dir := range []string{"standalone", "strict"} {
		c.check(os.RemoveAll(filepath.Join(c.dir, "src", dir)))
	}
	want := c.standalone("./src/...")
	if len(want) == 0 {
		t.Fatal("the standalone command found nothing")
	}
	compare := func(when string) {
		got := c.lint("./src/...")
		for _, f := range unmatched(want, got) {
			t.Errorf("%s: only the standalone command reports %v", when, f)
		}
		for _, f := range unmatched(got, want) {
			// A package's own finding stands even if all its importers would have excused it.
			if len(unmatched([]finding{f}, c.standalone("./"+path.Dir(f.File)))) > 0 {
				t.Errorf("%s: only golangci-lint reports %v", when, f)
			}
		}
	}
	compare("cold")
	compare("warm")

	// Now the commands are analysed again, and the summaries of their imports come from the cache.
	commands, err := filepath.Glob(filepath.Join(c.dir, "src", "*", "*", "main.go"))
	if c.check(err); len(commands) == 0 {
		t.Fatal("no command among the fixtures")
	}
	for _, command := range commands {
		name := strings.TrimPrefix(command, c.dir)
		c.write(name, c.read(name)+"\n// edited\n")
	}
	compare("after edits")
	t.Logf("%d findings compared", len(want))
}

// unmatched ignores messages: one raised in a library cannot name the topics that only its importers know.
func unmatched(findings, others []finding) []finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool {
		return slices.ContainsFunc(others, func(other finding) bool {
			other.Message = f.Message
			return other == f
		})
	})
}

// The example is analysed from scratch in each new directory, so these share one, and each leaves it as it was.
func TestExample(t *testing.T) {
	shared := newCheckout(t, "example")
	for _, test := range []struct {
		name string
		run  func(checkout)
	}{
		{"messages", testMessages}, {"configuration", testConfiguration}, {"bad configuration", testBadConfiguration}, {"pinned policy", testPinnedPolicy},
		{"sample", testSample}, {"test files", testTestFiles}, {"nolint", testNoLint}, {"two commands", testTwoCommands}, {"fix", testFix}, {"second checkout", testSecondCheckout},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := checkout{t, shared.dir}
			c.check(os.RemoveAll(c.dir))
			c.check(os.CopyFS(c.dir, os.DirFS(filepath.Join(root, "example"))))
			c.configure("")
			test.run(c)
		})
	}
}

// A finding that main raises in another package reads as it does elsewhere, and says where it came from.
func testMessages(c checkout) {
	findings := c.standalone()
	f := findings[slices.IndexFunc(findings, func(f finding) bool { return f.Rule == "nokey" })]
	want := fmt.Sprintf("%s:%d:%d: nokey: %s (as used by example.com/shop) (kafkalint)\n", filepath.FromSlash(f.File), f.Line, f.Column, f.Message)
	if status, stdout, _ := c.run("golangci-lint", "run", "--default=none", "--allow-parallel-runners"); status != 1 || !strings.Contains(stdout, want) {
		c.Errorf("exit status %d, and no %q in\n%s", status, want, stdout)
	}
}

func testPinnedPolicy(c checkout) {
	c.check(os.Mkdir(filepath.Join(c.dir, "policy"), 0o777))
	c.write("policy/go.mod", "module corp.example/policy")
	c.write("go.mod", c.read("go.mod")+"\nrequire corp.example/policy v1.0.0\n\nreplace corp.example/policy => ./policy\n")
	c.configure("{extends: corp.example/policy/org.yml}")
	for policy, want := range map[string]string{"rules: {acks: off}": roundrobin + " " + nokey, "rules: {nokey: off}": acks + " " + roundrobin} {
		c.write("policy/org.yml", policy)
		c.expect(policy, c.lint(), want)
	}
}

func testConfiguration(c checkout) {
	for _, step := range []struct{ file, shared, inline, want string }{
		{want: all},
		{file: "rules: {acks: off}", want: roundrobin + " " + nokey},
		{file: "rules: {nokey: off}", want: acks + " " + roundrobin},
		{file: "rules: {nokey: off}", inline: "{rules: {roundrobin: off}}", want: acks},
		{file: "rules: {nokey: off}", inline: "{rules: {nokey: error}}", want: all},
		{inline: `{topics: [{match: "ord*", ordered: false}]}`, want: acks},
		{inline: "{exclude: [bus]}", want: nokey},
		{inline: "{extends: shared.yml}", want: all},
		{inline: "{extends: shared.yml}", shared: "rules: {acks: off}", want: roundrobin + " " + nokey},
	} {
		c.write(".kafkalint.yml", step.file)
		c.write("shared.yml", step.shared)
		c.configure(step.inline)
		c.expect(strings.Join([]string{step.file, step.shared, step.inline}, " | "), c.lint(), step.want)
	}
}

func testBadConfiguration(c checkout) {
	c.expect("filling the cache", c.lint(), all)
	for _, bad := range []struct{ file, inline, cause string }{
		{file: "rules: {nokeys: off}", cause: ".kafkalint.yml:1"},
		{inline: "{strct: true}", cause: "strct"},
	} {
		c.write(".kafkalint.yml", bad.file)
		c.configure(bad.inline)
		if status, _, stderr := c.run("golangci-lint", lintArgs...); status <= 1 || !strings.Contains(stderr, bad.cause) {
			c.Errorf("%+v: exit status %d\n%s", bad, status, stderr)
		}
	}
}

func testSample(c checkout) {
	c.configure("{strict: true}")
	if status, stdout, stderr := c.run("golangci-lint", "config", "verify"); status != 0 {
		c.Errorf("exit status %d\n%s%s", status, stdout, stderr)
	}
}

// golangci-lint analyses a package together with its tests, in place of the package alone.
func testTestFiles(c checkout) {
	c.write("main_test.go", `package main

import "example.com/shop/bus"

func seed() { bus.New(nil).Publish(nil, "payments", nil, 0) }
`)
	c.write("bus/bus_test.go", "package bus\n")
	// A directory with only an external test also gives a package without files.
	c.write("e2e/shop_test.go", `package e2e_test; import _ "example.com/shop/bus"`)
	c.expect("by default", c.lint(), all)
	c.configure("{tests: true}")
	c.expect("when asked for", c.lint(), all+" main_test.go:nokey")
}

func testNoLint(c checkout) {
	c.replace("bus/bus.go", "&kafka.LeastBytes{},", "&kafka.LeastBytes{}, //nolint:kafkalint // consumers sort")
	c.replace("checkout/checkout.go", `"cancelled"})`, `"cancelled"}) //nolint:kafkalint // consumers sort`)
	c.expect("cold", c.lint("--enable=nolintlint"), acks)
	c.expect("warm", c.lint("--enable=nolintlint"), acks)
	c.expect("the wrapper alone", c.lint("--enable=nolintlint", "./bus"), acks)
	c.replace("checkout/checkout.go", "topic, nil,", "topic, []byte(id),")
	c.expect("once it is needless", c.lint("--enable=nolintlint"), acks+" checkout/checkout.go:nolintlint")
}

// Two commands raise the same findings in the packages that they share. Neither may rely on the other's cache entry.
func testTwoCommands(c checkout) {
	for _, command := range []string{"first", "second"} {
		c.write(command+"/main.go", c.read("main.go"))
	}
	c.check(os.Remove(filepath.Join(c.dir, "main.go")))
	c.lint()
	for _, command := range []string{"./first", "./second"} {
		c.expect(command, c.lint(command, "./bus", "./checkout"), all)
	}
}

func testFix(c checkout) {
	reference := newCheckout(c.T, "example")
	// The wrapper does not know its callers' keys, so its balancer is left as it is.
	reference.write(".kafkalint.yml", "rules: {roundrobin: off}")
	reference.run("kafkalint", "-fix")
	c.expect("filling the cache", c.lint(), all)
	c.lint("--fix")
	if got, want := c.read("bus/bus.go"), reference.read("bus/bus.go"); got != want {
		c.Errorf("--fix wrote\n%s\nand kafkalint -fix wrote\n%s", got, want)
	}
	if slices.ContainsFunc(c.lint(), func(f finding) bool { return f.Rule == "acks" }) {
		c.Error("--fix left a finding that has a fix")
	}
}

// golangci-lint shares its cache between copies of a module, and a fix must never reach the wrong one.
func testSecondCheckout(c checkout) {
	c.expect("filling the cache", c.lint(), all)
	second := newCheckout(c.T, "example")
	second.expect("unchanged", second.lint(), all)
	second.write("main.go", second.read("main.go")+"\n// edited\n")
	second.expect("with main edited", second.lint(), all)
}
