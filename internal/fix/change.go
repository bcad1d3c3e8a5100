// Package fix applies the fixes that findings suggest to files.
package fix

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// ErrChanged is why a file that someone else wrote during the run is left alone.
var ErrChanged = errors.New("the file changed while kafkalint was running; run it again")

// Change is a new content for one file.
type Change struct {
	File          string // absolute, with symbolic links resolved
	Before, After []byte
	Fixes         int // how many findings' fixes it holds
}

// Plan returns the changes that the findings' fixes make to the files as they
// are now, sorted by file. A fix that overlaps an earlier one is left out. A
// file that cannot be fixed gets an error instead of a change.
func Plan(findings []finding.Finding) (changes []Change, errs []error) {
	byFile := map[string][]*finding.Fix{}
	for _, f := range findings {
		if f.Fix == nil {
			continue
		}
		file, err := filepath.EvalSymlinks(f.Fix.File)
		if err != nil {
			errs = append(errs, notFixed(f.Fix.File, err))
			continue
		}
		byFile[file] = append(byFile[file], f.Fix)
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		change, err := plan(file, byFile[file])
		if err != nil {
			errs = append(errs, notFixed(file, err))
		} else if !bytes.Equal(change.Before, change.After) {
			changes = append(changes, change)
		}
	}
	return changes, errs
}

func plan(file string, fixes []*finding.Fix) (Change, error) {
	before, err := os.ReadFile(file)
	if err != nil {
		return Change{}, err
	}
	after, applied, err := rewrite(before, fixes)
	return Change{File: file, Before: before, After: after, Fixes: applied}, err
}

// Diff returns the change as a patch of the file called name in its repository. Git's header
// has git apply read the name from the repository's root, but it skips files outside the directory that it runs in.
func (c Change) Diff(name string) string {
	header := fmt.Sprintf("diff --git a/%s b/%[1]s\n", name)
	if strings.Contains(name, " ") {
		name += "\t" // tells patch where the name ends
	}
	return header + udiff.Unified("a/"+name, "b/"+name, string(c.Before), string(c.After))
}

// apply rewrites the file if it still holds Before. It does so in place, since a new file would have another owner.
func (c Change) apply() error {
	return lockedfile.Transform(c.File, func(current []byte) ([]byte, error) {
		if !bytes.Equal(current, c.Before) {
			return nil, ErrChanged
		}
		return c.After, nil
	})
}

func (c Change) undo() error {
	return Change{File: c.File, Before: c.After, After: c.Before}.apply()
}

func notFixed(file string, err error) error { return fmt.Errorf("cannot fix %s: %w", file, err) }
