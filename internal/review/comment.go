package review

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/review/host"
	"github.com/kafkalint/kafkalint/internal/source"
)

// maxRelated is how many of a finding's related places are listed.
const maxRelated = 10

// thread is an inline comment of an earlier run.
type thread struct {
	host.Comment
	record
	headline   string
	suggestion string // the block, with the break before it
}

// commentText is a marker, a headline and a list of related places. No line
// starts with text from the analysed code, so none can be a GitLab quick action.
func (r *run) commentText(f finding.Finding) string {
	return strings.TrimSpace(r.markers.format(recordOf(f)) + "\n\n" + r.headline(f) + "\n\n" + r.relatedList(f, ""))
}

func (r *run) parseThread(c host.Comment) (thread, bool) {
	marker, text, _ := strings.Cut(strings.ReplaceAll(c.Body, "\r\n", "\n"), "\n")
	_, rec, ok := r.markers.parse(marker)
	t := thread{Comment: c, record: rec}
	t.headline, _, _ = strings.Cut(strings.TrimSpace(text), "\n")
	if i := strings.Index(text, host.SuggestionOpening); i >= 0 {
		t.suggestion = text[i:]
	}
	return t, ok
}

// fixedText leaves the suggestion out, so that nobody applies it.
func (r *run) fixedText(t thread) string {
	t.fixed = true
	return r.markers.format(t.record) + "\n\n**Fixed.** ~~" + t.headline + "~~"
}

func (r *run) headline(f finding.Finding) string {
	return fmt.Sprintf("%s (%s) at %s: %s", ruleLabel(f.Rule), f.Severity, r.link(f.At), prose(f.Message))
}

func ruleLabel(rule string) string { return "**" + prose(rule) + "**" }

func (r *run) relatedList(f finding.Finding, indent string) string {
	var list strings.Builder
	for i, related := range f.Related {
		if i == maxRelated {
			fmt.Fprintf(&list, "%s- and %d more\n", indent, len(f.Related)-i)
			break
		}
		fmt.Fprintf(&list, "%s- %s: %s\n", indent, r.link(related.At), prose(related.Message))
	}
	return list.String()
}

// link points at the commit that was checked, since a merge's lines may not be the head's.
func (r *run) link(at source.Position) string {
	label := code(fmt.Sprintf("%s:%d", r.displayPath(at), at.Line))
	path, ok := r.repo.Path(at.File)
	if !ok || r.change.BlobURL == "" {
		return label
	}
	escaped := strings.NewReplacer("%2F", "/", "@", "%40").Replace(url.PathEscape(path))
	return fmt.Sprintf("[%s](%s/%s/%s#L%d)", label, r.change.BlobURL, r.checkout.commit, escaped, at.Line)
}

// displayPath keeps the directories of the CI machine out of a review.
func (r *run) displayPath(at source.Position) string {
	if path, ok := r.repo.Path(at.File); ok {
		return path
	}
	return filepath.Base(at.File)
}
