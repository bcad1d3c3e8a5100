package fix

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// maxRounds bounds the checks of one run. Real fixes settle in three or four.
const maxRounds = 12

// Check analyses the files as they are now.
type Check func(context.Context) (Checked, error)

// Checked is what a Check found.
type Checked struct {
	Wanted    []finding.Finding // those to fix
	All       []finding.Finding // with those that the user has hidden
	Unchecked []error           // one for each package that could not be checked
}

// Outcome is what Apply did.
type Outcome struct {
	Fixes  int      // how many were applied
	Files  []string // those that were changed, each once
	Errors []error  // why some fixes were not applied
	Undone []Undone
}

// Apply checks and fixes in turn until no fix is left. Unless it fails, the
// last call of check saw the files as Apply leaves them. The outcome is valid
// even with an error: each file then holds whole fixes or none.
//
// A fix holds offsets into the text that was analysed, so a file is only written
// if it reads the same before and after the check that gave the fix. The first
// check therefore writes nothing: it finds out which files to read before the second.
func Apply(ctx context.Context, check Check) (Outcome, error) {
	s := session{known: map[string][]byte{}, givenUp: map[string]bool{}}
	var written []Change // and not yet found to be harmless
	var before Checked   // the check that asked for them
	for round := 1; ; round++ {
		now, err := check(ctx)
		if err == nil && len(written) > 0 {
			if len(now.Unchecked) > len(before.Unchecked) {
				s.undo(written, now.Unchecked)
				written = nil
				continue
			}
			if added := addedFindings(before.All, now.All); len(added) > 0 {
				written = s.takeBack(written, added)
				continue
			}
		}
		s.keep(written)
		if err != nil {
			return s.Outcome, err
		}
		before = now

		changes, errs := Plan(now.Wanted)
		changes = slices.DeleteFunc(changes, func(c Change) bool { return s.givenUp[c.File] })
		if len(changes) > 0 && round >= maxRounds {
			errs = append(errs, fmt.Errorf("fixes were still being suggested after %d checks", round))
			changes = nil
		}
		if len(changes) == 0 {
			s.Errors = append(s.Errors, errs...)
			return s.Outcome, nil
		}
		written = s.write(ctx, changes)
		if err := ctx.Err(); err != nil {
			s.keep(written)
			return s.Outcome, err
		}
	}
}

type session struct {
	Outcome
	known   map[string][]byte // the content of files before the latest check
	givenUp map[string]bool
}

// write makes the changes to files that are known not to have changed during the check.
func (s *session) write(ctx context.Context, changes []Change) (written []Change) {
	for _, c := range changes {
		if ctx.Err() != nil {
			break
		}
		known, ok := s.known[c.File]
		if !ok {
			s.known[c.File] = c.Before
			continue
		}
		if !bytes.Equal(known, c.Before) {
			s.giveUp(c.File, ErrChanged)
			continue
		}
		if err := c.apply(); err != nil {
			s.giveUp(c.File, err)
			continue
		}
		s.known[c.File] = c.After
		written = append(written, c)
	}
	return written
}

func (s *session) keep(written []Change) {
	for _, c := range written {
		s.Fixes += c.Fixes
		if !slices.Contains(s.Files, c.File) {
			s.Files = append(s.Files, c.File)
		}
	}
}

// undo takes back a round of changes after which fewer packages load.
func (s *session) undo(written []Change, unchecked []error) {
	for _, c := range written {
		if err := c.undo(); err != nil {
			s.giveUp(c.File, fmt.Errorf("packages stopped loading, and the fix could not be taken back: %w", err))
		} else {
			s.giveUp(c.File, errors.New("the fix was taken back, because packages stopped loading"))
		}
	}
	s.Errors = append(s.Errors, fmt.Errorf("with those fixes: %w", errors.Join(unchecked...)))
}

func (s *session) giveUp(file string, err error) {
	s.givenUp[file] = true
	s.Errors = append(s.Errors, notFixed(file, err))
}
