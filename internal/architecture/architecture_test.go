// Package architecture holds the test that keeps imports going one way. See docs/architecture.md.
package architecture

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/kafkalint/kafkalint/"

// layers lists the parts of the linter from the bottom up. A part may import only itself and the layers before its own.
var layers = [][]string{
	{"internal/source", "internal/policy/names", "internal/textfile", "internal/heap", "internal/match", "internal/checkout", "internal/load/binaryid"},
	{"internal/directive", "internal/finding"},
	{"internal/model", "internal/ir", "internal/edit"},
	{"internal/lower", "internal/known", "internal/framework"},
	{"internal/carrier", "internal/policy", "internal/value", "internal/hashing"},
	{"internal/client", "internal/evidence"},
	{"internal/client/sarama", "internal/client/franz", "internal/client/kafkago", "internal/client/confluent"},
	{"internal/client/registry"},
	{"internal/flow", "internal/rule", "internal/load"},
	{"internal/driver"},
	{"internal/vet"},
	{"analyzers"},
	{"internal/check", "golangci", "staticcheck"},
	{"internal/gitdiff", "internal/fix", "internal/keys"},
	{"internal/report"},
	{"internal/change"},
	{"internal/review", "internal/inventory"},
	{"internal/cli"},
	{"cmd"},
}

// tooling is not part of the linter.
var tooling = []string{"benchmark", "e2e", "integrations", "internal/architecture"}

func under(dir, pkg string) bool { return pkg == dir || strings.HasPrefix(pkg, dir+"/") }

// partOf returns the most specific part that holds a package, and its layer.
func partOf(pkg string) (part string, layer int) {
	for i, parts := range layers {
		for _, candidate := range parts {
			if under(candidate, pkg) && len(candidate) > len(part) {
				part, layer = candidate, i
			}
		}
	}
	return part, layer
}

// list returns, for each package, what a template of go list gives.
func list(t *testing.T, field string) map[string][]string {
	t.Helper()
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, module+"...").Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		packages[strings.TrimPrefix(fields[0], module)] = fields[1:]
	}
	return packages
}

func TestImportsGoOneWay(t *testing.T) {
	for pkg, imports := range list(t, "Imports") {
		if slices.ContainsFunc(tooling, func(dir string) bool { return under(dir, pkg) }) {
			continue
		}
		part, layer := partOf(pkg)
		if part == "" {
			t.Errorf("%s is in no layer", pkg)
		}
		for _, path := range imports {
			imported, ours := strings.CutPrefix(path, module)
			if other, otherLayer := partOf(imported); ours && other != part && otherLayer >= layer {
				t.Errorf("%s imports %s, which is not in an earlier layer", pkg, imported)
			}
		}
	}
}

func TestRulesSeeOnlyTheModel(t *testing.T) {
	for pkg, imports := range list(t, "Imports") {
		for _, path := range imports {
			for _, hidden := range []string{"internal/client", "internal/flow", "internal/ir", "internal/value"} {
				if under("analyzers", pkg) && under(module+hidden, path) {
					t.Errorf("%s imports %s; extend the model instead", pkg, path)
				}
			}
		}
	}
}

// Its packages would add to the start of the command, which go vet pays for each package.
func TestOnlyOnePackageNeedsStaticcheck(t *testing.T) {
	for pkg, dependencies := range list(t, "Deps") {
		if uses := slices.ContainsFunc(dependencies, func(path string) bool { return under("honnef.co", path) }); uses != (pkg == "staticcheck") {
			t.Errorf("%s depends on honnef.co/go/tools: %t", pkg, uses)
		}
	}
}

func TestAnalyzersLeaveOutTheCommandAndTheBot(t *testing.T) {
	dependencies := list(t, "Deps")
	for _, pkg := range []string{"analyzers", "golangci"} {
		if len(dependencies[pkg]) == 0 {
			t.Fatalf("go list does not know %s", pkg)
		}
		for _, path := range dependencies[pkg] {
			if path == "net/http" || under(module+"internal/review", path) || under(module+"internal/load", path) && path != module+"internal/load/binaryid" || under(module+"internal/report", path) {
				t.Errorf("%s depends on %s", pkg, path)
			}
		}
	}
}
