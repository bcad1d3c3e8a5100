package fix

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// Undone is a file whose fixes were taken back, because they brought a new finding.
type Undone struct {
	File    string
	Finding finding.Finding // as it was with the fixes
}

// addedFindings returns the findings of each rule and file that has more of them than before, the newly worded first.
// Lines and wording are no test of what is new, since a fix changes both for the findings that stay.
func addedFindings(before, after []finding.Finding) []finding.Finding {
	type kind struct{ rule, file string }
	growth, worded := map[kind]int{}, map[string]bool{}
	for _, f := range before {
		growth[kind{f.Rule, f.At.File}]--
		worded[f.Message] = true
	}
	for _, f := range after {
		growth[kind{f.Rule, f.At.File}]++
	}
	var novel, familiar []finding.Finding
	for _, f := range after {
		switch {
		case growth[kind{f.Rule, f.At.File}] <= 0:
		case worded[f.Message]:
			familiar = append(familiar, f)
		default:
			novel = append(novel, f)
		}
	}
	return append(novel, familiar...)
}

// takeBack undoes the changes to the files that the added findings point to, or
// all of them if they point to none. It returns the others, which are to be checked again.
func (s *session) takeBack(written []Change, added []finding.Finding) (others []Change) {
	blamed := map[string]finding.Finding{}
	for _, f := range slices.Backward(added) {
		for _, place := range append([]finding.Related{{At: f.At}}, f.Related...) {
			if file, err := filepath.EvalSymlinks(place.At.File); err == nil {
				blamed[file] = f
			}
		}
	}
	isBlamed := func(c Change) bool { return blamed[c.File].Rule != "" }
	if !slices.ContainsFunc(written, isBlamed) {
		for _, c := range written {
			blamed[c.File] = added[0]
		}
	}
	for _, c := range written {
		if !isBlamed(c) {
			others = append(others, c)
		} else if err := c.undo(); err != nil {
			s.giveUp(c.File, fmt.Errorf("the fix added a finding, and could not be taken back: %w", err))
		} else {
			s.givenUp[c.File], s.Undone = true, append(s.Undone, Undone{c.File, blamed[c.File]})
		}
	}
	return others
}
