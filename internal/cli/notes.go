package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/report"
)

// note writes remarks that change no exit status.
func note(w io.Writer, notes []string) {
	for _, text := range notes {
		for line := range strings.Lines(text) {
			fmt.Fprintln(w, report.Inert(strings.TrimRight(line, "\r\n")))
		}
	}
}

// runNotes words what has had no effect in the configuration, and the Kafka code that is not in the build.
func runNotes(tree *report.Tree, result *check.Result) []string {
	notes := unheldVariables(tree, result)
	if len(result.LeftOut) == 0 {
		return notes
	}
	files := tree.Path(result.LeftOut[0])
	if more := len(result.LeftOut) - 1; more > 0 {
		files += " and " + count(more, "other file")
	}
	return append(notes, "build constraints leave out the Kafka code in "+files+"; to check it, run again with its -tags or GOOS")
}
