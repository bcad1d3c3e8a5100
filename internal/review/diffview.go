package review

import (
	"os"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/gitdiff"
)

// diffView finds lines of the working tree in a diff. A host numbers lines as
// the head of the pull request has them, and a merge checkout may have them
// elsewhere, so each hunk is found by its text.
type diffView struct {
	repo   *gitdiff.Repo
	files  map[string]*gitdiff.File
	starts map[*gitdiff.File][]int // the working tree's line for each hunk's first; 0 if not found
}

func newDiffView(repo *gitdiff.Repo, files map[string]*gitdiff.File) *diffView {
	return &diffView{repo: repo, files: files, starts: map[*gitdiff.File][]int{}}
}

// file gives the diff of the file with that absolute name, or nil.
func (v *diffView) file(name string) *gitdiff.File {
	path, _ := v.repo.Path(name)
	return v.files[path]
}

// locate gives the hunk that shows a line of the working tree, or nil, and the line's index in it.
func (v *diffView) locate(name string, line int) (*gitdiff.Hunk, int) {
	file := v.file(name)
	if file == nil {
		return nil, 0
	}
	starts, ok := v.starts[file]
	if !ok {
		content, _ := os.ReadFile(name) // an unreadable file shows no hunk
		starts = align(file.Hunks, splitLines(content))
		v.starts[file] = starts
	}
	for i, start := range starts {
		if start > 0 && start <= line && line < start+len(file.Hunks[i].Lines) {
			return &file.Hunks[i], line - start
		}
	}
	return nil, 0
}

// align finds each hunk in lines, as near as it can to where the one before suggests.
func align(hunks []gitdiff.Hunk, lines []string) []int {
	starts := make([]int, len(hunks))
	shift := 0
	for i, hunk := range hunks {
		if len(hunk.Lines) == 0 {
			continue
		}
		fits := func(start int) bool {
			end := start - 1 + len(hunk.Lines)
			return start > 0 && end <= len(lines) &&
				slices.EqualFunc(hunk.Lines, lines[start-1:end], func(l gitdiff.Line, text string) bool { return l.Text == text })
		}
		expected := hunk.Lines[0].Number + shift
		for distance := range max(expected, len(lines)) {
			candidates := []int{expected + distance, expected - distance}
			if j := slices.IndexFunc(candidates, fits); j >= 0 {
				starts[i], shift = candidates[j], candidates[j]-hunk.Lines[0].Number
				break
			}
		}
	}
	return starts
}

// splitLines gives a file's lines without their endings.
func splitLines(content []byte) []string {
	var lines []string
	for line := range strings.Lines(string(content)) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}
