package change

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/match"
	"github.com/kafkalint/kafkalint/internal/source"
)

// line is a line of the code before the change. Its number is 0 for one that the change has added or edited.
type line struct {
	path   string
	number int
}

func (l line) String() string {
	if l.path == "" || l.number == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d", l.path, l.number)
}

// lineOf returns the line of a place in the copy.
func (b *Base) lineOf(at source.Position) line {
	path, _ := b.copy.Path(at.File)
	return line{path, at.Line}
}

// oldLineOf returns the line that a place in the working tree had before the change.
func oldLineOf(diff *gitdiff.Diff, at source.Position) line {
	path, _ := diff.Repo.Path(at.File)
	file := diff.Files[path]
	if file != nil {
		path = file.OldPath
	}
	return line{path, file.OldLine(at.Line)}
}

// clue is something that a finding has in common with its earlier self.
type clue struct {
	rule     string
	silenced bool // to remove the comment is to introduce the finding
	line     line
	text     string
}

// cluesOf lists them, best first. The line comes before the fingerprint: a copy pasted above takes the original's.
func cluesOf(findings []finding.Finding, lineOf func(source.Position) line) [][]clue {
	clues := make([][]clue, len(findings))
	for i, f := range findings {
		at, silenced := lineOf(f.At), f.Suppression != nil && f.Suppression.InSource
		clues[i] = []clue{{f.Rule, silenced, at, f.Message}, {f.Rule, silenced, at, ""}, {silenced: silenced, text: f.Fingerprint}}
	}
	return clues
}

// introduced gives those of now that have no counterpart in the base, or that the change has made worse.
func (b *Base) introduced(diff *gitdiff.Diff, now []finding.Finding) (introduced []finding.Finding) {
	clues := cluesOf(now, func(at source.Position) line { return oldLineOf(diff, at) })
	for i, j := range match.Pairs(clues, cluesOf(b.findings, b.lineOf)) {
		f := now[i]
		if (j < 0 || worsened(diff, b.findings[j], f)) && (diff.Touches(f) || b.versioned(diff, f.At.File)) {
			introduced = append(introduced, f)
		}
	}
	return introduced
}

// versioned reports whether git keeps a file's history. Nothing can be known
// of the past of one that is ignored, in a submodule or outside the repository.
func (b *Base) versioned(diff *gitdiff.Diff, name string) bool {
	path, ok := diff.Repo.Path(name)
	if !ok || diff.Files[path] != nil {
		return ok
	}
	exported := filepath.Join(b.copy.Root, path)
	resolved, _ := filepath.EvalSymlinks(exported)
	return resolved == exported
}

// worsened reports whether a finding has become an error, or has more evidence on a changed line.
func worsened(diff *gitdiff.Diff, old, now finding.Finding) bool {
	if now.Severity == finding.Error && old.Severity != finding.Error {
		return true
	}
	gained := map[string]int{}
	for _, related := range now.Related {
		gained[related.Message]++
	}
	for _, related := range old.Related {
		gained[related.Message]--
	}
	return slices.ContainsFunc(now.Related, func(related finding.Related) bool {
		return gained[related.Message] > 0 && diff.Changed(related.At)
	})
}
