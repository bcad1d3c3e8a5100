// Package staticcheck offers kafkalint's rules to a command built with
// honnef.co/go/tools/lintcmd, such as a team's own staticcheck. See docs/go-vet.md.
package staticcheck

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/analysis/facts/directives"
	"honnef.co/go/tools/analysis/lint"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/finding"
)

// Analyzers returns a check for each rule, for a run in the working directory. Each package
// is checked under the nearest .kafkalint.yml. It fails if that file or a go.mod is invalid.
func Analyzers() ([]*lint.Analyzer, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	modules, err := readModules(dir)
	if err != nil {
		return nil, err
	}
	// The modules' directories are in the key because facts hold absolute paths.
	key, err := driver.CacheKey(dir, modules.roots)
	if err != nil {
		return nil, err
	}

	shieldDeprecated()
	rules, docs := analyzers.New(nil), analyzers.Docs()
	engine, salt := modules.supply(rules[0].Requires[0]), driver.Salt(key)
	checks := make([]*lint.Analyzer, len(rules))
	for i, rule := range rules {
		rule.Requires = []*analysis.Analyzer{engine, salt, directives.Analyzer}
		rule.Run = hosted(rule.Run)
		checks[i] = &lint.Analyzer{Analyzer: rule, Doc: documentation(docs[i])}
	}
	return checks, nil
}

func documentation(rule finding.RuleDoc) *lint.RawDocumentation {
	_, text, _ := strings.Cut(rule.Text, rule.Summary)
	doc := &lint.RawDocumentation{Title: rule.Summary, Text: text, Severity: lint.SeverityWarning}
	if rule.Severity == finding.Error {
		doc.Severity = lint.SeverityError
	}
	return doc
}

// hosted adapts a rule to the ways of lintcmd.
func hosted(run func(*analysis.Pass) (any, error)) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		claimIgnores(pass)
		adapted := *pass
		adapted.Report = func(d analysis.Diagnostic) {
			d.Message = strings.TrimPrefix(d.Message, pass.Analyzer.Name+": ") // lintcmd names the check itself
			pass.Report(d)
		}
		if _, err := run(&adapted); err != nil {
			pass.Reportf(pass.Files[0].Package, "kafkalint: %v", err) // lintcmd would drop the error, and exit 0
		}
		return nil, nil
	}
}

// claimIgnores gives each //lint:ignore of the rule something to ignore, or lintcmd would call it unused. The rule
// has applied it already: lintcmd looks only at one line, and not at all for a finding that another package raises.
func claimIgnores(pass *analysis.Pass) {
	for _, d := range pass.ResultOf[directives.Analyzer].([]lint.Directive) {
		hasReason := len(d.Arguments) > 1 // without one, lintcmd would show this report
		if d.Command == "ignore" && hasReason && slices.Contains(strings.Split(d.Arguments[0], ","), pass.Analyzer.Name) {
			pass.Reportf(d.Node.Pos(), "findings are silenced here")
		}
	}
}
