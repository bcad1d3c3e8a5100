package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// maxSummary leaves room below the 65,536 characters that GitHub allows a comment.
const maxSummary = 60000

// entry is a finding as the summary lists it.
type entry struct {
	record
	text    string // one line
	related string
}

// summary is the one comment on the request as a whole.
type summary struct {
	verdict
	listed []finding.Finding // the introduced findings that have no inline comment
	past   []entry           // what earlier runs reported and this one does not
}

// parseEntries reads the findings that an earlier summary listed.
func (r *run) parseEntries(body string) []entry {
	var entries []entry
	for line := range strings.Lines(body) {
		if text, rec, ok := r.markers.parse(line); ok {
			entries = append(entries, entry{record: rec, text: strings.TrimPrefix(text, "- ")})
		}
	}
	return entries
}

func (r *run) summaryText(s summary) string {
	var b strings.Builder
	b.WriteString(r.markers.summary() + "\n\n### kafkalint")
	if r.markers.job != "." {
		b.WriteString(" for " + code(r.markers.job))
	}
	b.WriteString("\n\n" + s.opening() + "\n")
	if s.unchecked {
		b.WriteString("\n**Some packages did not load**, so there may be more, and nothing is marked as fixed. The job's log has the errors.\n")
	}
	if s.estimated {
		b.WriteString("\nThe code before this change could not be checked, so findings were chosen by the lines that changed. The job's log says why.\n")
	}
	if s.uncompared {
		b.WriteString("\nNot all producers could be compared with those before this change, so moved keys may be missed.\n")
	}
	listed := make([]entry, len(s.listed))
	for i, f := range s.listed {
		listed[i] = entry{record: recordOf(f), text: r.headline(f), related: r.relatedList(f, "  ")}
	}
	r.writeSection(&b, "Findings", listed)
	r.writeSection(&b, "Reported earlier, not confirmed by this run", slices.DeleteFunc(slices.Clone(s.past), func(e entry) bool { return e.fixed }))
	r.writeSection(&b, "Fixed", slices.DeleteFunc(slices.Clone(s.past), func(e entry) bool { return !e.fixed }))
	return strings.TrimSpace(b.String())
}

func (s summary) opening() string {
	total, inline := len(s.introduced), len(s.introduced)-len(s.listed)
	switch {
	case total == 0 && s.unchecked:
		return "No new findings in the packages that were checked."
	case total == 0:
		return "This change introduces no findings."
	case inline == 0:
		return fmt.Sprintf("This change introduces %s.", count(total, "finding"))
	}
	return fmt.Sprintf("This change introduces %s; see the %s.", count(total, "finding"), count(inline, "inline comment"))
}

func (r *run) writeSection(b *strings.Builder, title string, entries []entry) {
	if len(entries) == 0 {
		return
	}
	fmt.Fprintf(b, "\n#### %s\n\n", title)
	for i, e := range entries {
		item := fmt.Sprintf("- %s %s\n%s", e.text, r.markers.format(e.record), e.related)
		if b.Len()+len(item) > maxSummary {
			fmt.Fprintf(b, "- and %d more\n", len(entries)-i)
			return
		}
		b.WriteString(item)
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
