package gitdiff

import (
	"fmt"
	"strings"

	patch "github.com/bluekeyes/go-gitdiff/gitdiff"
)

// File is the change to one file. A nil *File is a file that did not change.
type File struct {
	Path    string // relative to the repository's root, in forward slashes
	OldPath string // empty for a new file
	Hunks   []Hunk
}

// Hunk is a run of changed lines with the unchanged lines around them.
type Hunk struct {
	Lines   []Line // as they are after the change
	Deleted int    // how many old lines are gone
	Added   int
}

// Affects reports whether one of the hunk's lines is changed, or lies beside some that are gone.
func (h *Hunk) Affects(l Line) bool { return l.Added() || h.Deleted > h.Added }

// Line is a line of a hunk.
type Line struct {
	Number int
	Old    int    // its number before the change; 0 if it was added or edited
	Text   string // without the line ending
}

// Added reports whether the change added or edited the line.
func (l Line) Added() bool { return l.Old == 0 }

// ParseHunks reads hunks that have no file header, as code hosts give them.
func ParseHunks(text string) ([]Hunk, error) {
	if text == "" {
		return nil, nil
	}
	files, _, err := patch.Parse(strings.NewReader("diff --git a/f b/f\n--- a/f\n+++ b/f\n" + strings.TrimSuffix(text, "\n") + "\n"))
	if err != nil {
		return nil, fmt.Errorf("reading a patch: %w", err)
	}
	return hunksOf(files[0]), nil
}

func hunksOf(f *patch.File) []Hunk {
	hunks := make([]Hunk, len(f.TextFragments))
	for i, fragment := range f.TextFragments {
		hunk := Hunk{Deleted: int(fragment.LinesDeleted), Added: int(fragment.LinesAdded)}
		old := int(fragment.OldPosition)
		for _, l := range fragment.Lines {
			if l.New() {
				line := Line{Number: int(fragment.NewPosition) + len(hunk.Lines), Text: trimEOL(l.Line)}
				if l.Old() {
					line.Old = old
				}
				hunk.Lines = append(hunk.Lines, line)
			}
			if l.Old() {
				old++
			}
		}
		hunks[i] = hunk
	}
	return hunks
}

func trimEOL(text string) string { return strings.TrimRight(text, "\r\n") }

// Find gives the line of that number and its hunk, or nils if no hunk shows it.
func (f *File) Find(number int) (*Line, *Hunk) {
	if f == nil {
		return nil, nil
	}
	for i := range f.Hunks {
		if lines := f.Hunks[i].Lines; len(lines) > 0 && lines[0].Number <= number && number <= lines[len(lines)-1].Number {
			return &lines[number-lines[0].Number], &f.Hunks[i]
		}
	}
	return nil, nil
}

// OldLine gives the number that a line had before the change, or 0 if it was added or edited.
func (f *File) OldLine(number int) int {
	if f == nil {
		return number
	}
	if line, _ := f.Find(number); line != nil {
		return line.Old
	}
	old := number
	for _, hunk := range f.Hunks {
		if len(hunk.Lines) > 0 && hunk.Lines[0].Number < number {
			old += hunk.Deleted - hunk.Added
		}
	}
	return old
}
