package cli

import (
	"fmt"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// summary is the closing count, such as "3 findings (1 error), 2 fixable with -fix".
func summary(shown []finding.Finding, hidden int) string {
	text := count(len(shown), "finding")
	if n := countFunc(shown, func(f finding.Finding) bool { return f.Severity == finding.Error }); n > 0 {
		text += " (" + count(n, "error") + ")"
	}
	if n := fixable(shown); n > 0 {
		text += fmt.Sprintf(", %d fixable with -fix", n)
	}
	if hidden > 0 {
		text += ", " + count(hidden, "old finding") + " hidden"
	}
	return text
}

// incomplete ends a count that must not be taken for the whole story.
func incomplete(unchecked []error) string {
	if len(unchecked) == 0 {
		return ""
	}
	return "; some code could not be checked"
}

func fixable(list []finding.Finding) int {
	return countFunc(list, func(f finding.Finding) bool { return f.Fix != nil })
}

func countFunc(list []finding.Finding, match func(finding.Finding) bool) (n int) {
	for _, f := range list {
		if match(f) {
			n++
		}
	}
	return n
}

func count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
