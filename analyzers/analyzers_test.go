package analyzers_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/policy"
)

var update = flag.Bool("update", false, "write the pages in docs/rules")

func TestAnalyzersAreValid(t *testing.T) {
	if err := analysis.Validate(analyzers.New(nil)); err != nil {
		t.Fatal(err)
	}
}

// The configuration cannot import the rules, so it has a list of its own.
func TestConfigurationKnowsEveryRule(t *testing.T) {
	var names []string
	for _, doc := range analyzers.Docs() {
		names = append(names, doc.Name)
	}
	if want := slices.Sorted(slices.Values(policy.RuleNames)); !slices.Equal(slices.Sorted(slices.Values(names)), want) {
		t.Errorf("the rules are %v, but the configuration knows %v", names, want)
	}
}

func TestRulePages(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, doc := range analyzers.Docs() {
		if !strings.HasPrefix(doc.Text, "# "+doc.Name) || !strings.HasSuffix(doc.Summary, ".") {
			t.Errorf("the doc of %s must start with its name as a heading, and then a summary of one line", doc.Name)
		}
		if link := "docs/rules/" + doc.Name + ".md"; !strings.Contains(string(readme), link) {
			t.Errorf("README.md has no link to %s", link)
		}
		file := filepath.Join("..", "docs", "rules", doc.Name+".md")
		want := "<!-- Generated from the analyzer's doc by `go test ./analyzers -update`. -->\n\n" + doc.Text
		if *update {
			if err := os.WriteFile(file, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if have, _ := os.ReadFile(file); string(have) != want {
			t.Errorf("%s is out of date; run go test ./analyzers -update", file)
		}
	}
}
