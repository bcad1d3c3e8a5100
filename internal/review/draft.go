package review

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/fix"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/review/host"
)

// Limits on a suggestion; a larger one would bury its comment.
const (
	maxSuggestionLines = 30
	maxSuggestionBytes = 8000
)

// draft places a finding's comment: on its own line if the diff shows that,
// or else on the changed line that gives it evidence.
func (r *run) draft(view *diffView, offered suggested, f finding.Finding) (host.Draft, bool) {
	for n, at := range gitdiff.Places(f) {
		hunk, i := view.locate(at.File, at.Line)
		if hunk == nil || n > 0 && !hunk.Lines[i].Added() {
			continue
		}
		d := host.Draft{File: view.file(at.File), Lines: hunk.Lines[i : i+1], Text: r.commentText(f)}
		if f.Fix == nil || f.Fix.File != at.File {
			return d, true
		}
		s, ok := suggest(f, at.Line)
		switch start, end := i-(at.Line-s.first), i+(s.last-at.Line)+1; {
		case !ok || start < 0 || end > len(hunk.Lines):
		case offered.overlaps(at.File, s):
			d.Text += "\n\nAnother suggestion already covers these lines. `kafkalint -fix` makes both changes."
		default:
			d.Lines, d.Suggestion = hunk.Lines[start:end], s.lines
			offered[at.File] = append(offered[at.File], s)
		}
		return d, true
	}
	return host.Draft{}, false
}

// suggestion replaces the lines from first to last.
type suggestion struct {
	first, last int
	lines       []string
}

// suggested holds the suggestions that are open, by file. Two must not share a line:
// each replaces it whole, so the hosts cannot apply both.
type suggested map[string][]suggestion

func (open suggested) overlaps(file string, s suggestion) bool {
	return slices.ContainsFunc(open[file], func(other suggestion) bool { return s.first <= other.last && other.first <= s.last })
}

// remember adds the suggestion that an earlier run has made for f.
func (open suggested) remember(f finding.Finding) {
	for _, at := range gitdiff.Places(f) {
		if f.Fix == nil || f.Fix.File != at.File {
			continue
		}
		if s, ok := suggest(f, at.Line); ok {
			open[at.File] = append(open[at.File], s)
			return
		}
	}
}

// suggest states a finding's fix as one replacement of whole lines that include line.
func suggest(f finding.Finding, line int) (suggestion, bool) {
	changes, _ := fix.Plan([]finding.Finding{f}) // the comment is worth posting without a fix
	if len(changes) != 1 {
		return suggestion{}, false
	}
	before, after := splitLines(changes[0].Before), splitLines(changes[0].After)
	head, tail := 0, 0
	for head < min(line-1, len(before), len(after)) && before[head] == after[head] {
		head++
	}
	for tail < min(len(before)-line, len(after)-head) && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	s := suggestion{first: head + 1, last: len(before) - tail, lines: after[head : len(after)-tail]}
	fits := s.last-s.first < maxSuggestionLines && len(strings.Join(s.lines, "\n")) <= maxSuggestionBytes
	return s, fits && !slices.ContainsFunc(s.lines, func(l string) bool { return strings.Contains(l, "```") }) // would end the block
}
