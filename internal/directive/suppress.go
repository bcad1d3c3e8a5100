package directive

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/policy/names"
)

// readIgnore reads Staticcheck's "lint:ignore RULES reason" and "lint:file-ignore RULES reason".
// One that names only other linters' checks is none of our business.
func readIgnore(text string, tight bool) []reading {
	words := strings.Fields(text)
	verb := words[0]
	if verb != "lint:ignore" && verb != "lint:file-ignore" {
		return nil
	}
	var rules []string
	var found []reading
	reason := words[1:]
	for more := true; more && len(reason) > 0; reason = reason[1:] {
		more = strings.HasSuffix(reason[0], ",")
		for name := range strings.SplitSeq(strings.TrimSuffix(reason[0], ":"), ",") {
			switch rule, edits := names.Nearest(name, append([]string{tool}, names.Rules...)); {
			case edits == 0 && rule == tool:
				rules = append(rules, names.Rules...)
			case edits == 0:
				rules = append(rules, rule)
			case edits <= min(maxTypos, len(rule)/4):
				found = append(found, malformed("unknown rule %q in //%s; did you mean %s?", name, verb, rule)...)
			}
		}
	}
	switch {
	case len(rules) == 0:
		return found
	case !tight:
		return malformed("this comment silences nothing; write //%s, with no space after the slashes", verb)
	case len(reason) == 0:
		return malformed("//%s has no reason, so it silences nothing; say why after the rule's name", verb)
	}
	slices.Sort(rules)
	return append(found, reading{Directive{Kind: Ignore, Rules: slices.Compact(rules)}, verb == "lint:file-ignore"})
}

// noLintNamesUs reports whether golangci-lint would apply a comment that begins "nolint" to kafkalint.
func noLintNamesUs(text string) bool {
	list, ok := strings.CutPrefix(text, "nolint:")
	if !ok {
		return text == "nolint" || strings.HasPrefix(text, "nolint ")
	}
	list, _, _ = strings.Cut(list, "//")
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.ToLower(strings.TrimSpace(name)); name == tool || name == "all" {
			return true
		}
	}
	return strings.HasPrefix(list, "all ")
}
