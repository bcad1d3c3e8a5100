package cli

import (
	"context"
	"flag"
	"fmt"
	"strings"
)

func (a *app) explainCommand(*flag.FlagSet) action {
	return func(_ context.Context, args []string) (status, error) {
		name, err := atMostOne("rule", args)
		if err != nil {
			return failed, err
		}
		if name == "" {
			return clean, a.listRules()
		}
		var names []string
		for _, rule := range a.rules() {
			if strings.EqualFold(rule.Name, name) {
				return clean, a.print(strings.TrimSpace(rule.Text) + "\n")
			}
			names = append(names, rule.Name)
		}
		return failed, unknown("rule", name, names)
	}
}

func (a *app) listRules() error {
	var b strings.Builder
	for _, rule := range a.rules() {
		fmt.Fprintf(&b, "%-12s %-8s %s\n", rule.Name, rule.Severity, rule.Summary)
	}
	b.WriteString("\nRun 'kafkalint explain RULE' for examples and remedies.\n")
	return a.print(b.String())
}
