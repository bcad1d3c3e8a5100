package gitdiff

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	patch "github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Diff is what a change did to the Go files that exist after it.
type Diff struct {
	Repo  *Repo
	Files map[string]*File // by File.Path
}

// Diff compares revision from with revision to or, if to is empty, with the
// working tree, where untracked files count as added.
func (r *Repo) Diff(ctx context.Context, from, to string) (*Diff, error) {
	// Unlike "git diff", the plumbing commands ignore the user's diff settings.
	command, revs := "diff-tree", []string{from, to}
	if to == "" {
		command, revs = "diff-index", []string{from}
	}
	args := []string{command, "-r", "--patch", "--unified=3", "--find-renames", "-l0", "--text", "--ignore-cr-at-eol", "--no-ext-diff", "--no-textconv"}
	for _, rev := range revs {
		commit, err := r.Commit(ctx, rev)
		if err != nil {
			return nil, err
		}
		args = append(args, commit)
	}
	out, err := r.git(ctx, nil, append(args, "--", "*.go")...)
	if err != nil {
		return nil, err
	}
	parsed, _, err := patch.Parse(bytes.NewReader(out))
	if err != nil {
		return nil, fmt.Errorf("reading git's diff: %w", err)
	}
	d := &Diff{Repo: r, Files: make(map[string]*File, len(parsed))}
	for _, f := range parsed {
		if !f.IsDelete {
			d.Files[f.NewName] = &File{Path: f.NewName, OldPath: f.OldName, Hunks: hunksOf(f)}
		}
	}
	if to == "" {
		if err := d.addUntracked(ctx); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Diff) addUntracked(ctx context.Context) error {
	paths, err := d.Repo.paths(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", "*.go")
	if err != nil {
		return err
	}
	for _, path := range paths {
		name := filepath.Join(d.Repo.Root, path)
		if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
			continue // such as an editor's lock, which is a dangling link
		}
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		var hunk Hunk
		for text := range strings.Lines(string(content)) {
			hunk.Lines = append(hunk.Lines, Line{Number: len(hunk.Lines) + 1, Text: trimEOL(text)})
		}
		hunk.Added = len(hunk.Lines)
		d.Files[path] = &File{Path: path, Hunks: []Hunk{hunk}}
	}
	return nil
}

// File gives the change to the file of that absolute name, or nil if there is none.
func (d *Diff) File(name string) *File {
	path, _ := d.Repo.Path(name)
	return d.Files[path]
}

// Changed reports whether the change added or edited the line of a place.
func (d *Diff) Changed(at source.Position) bool {
	line, _ := d.File(at.File).Find(at.Line)
	return line != nil && line.Added()
}

// Touches reports whether a finding's place, or any related place, is on a changed line.
func (d *Diff) Touches(f finding.Finding) bool { return slices.ContainsFunc(Places(f), d.Changed) }

// Affects is Touches, but also counts the places beside deleted lines.
func (d *Diff) Affects(f finding.Finding) bool {
	return slices.ContainsFunc(Places(f), func(at source.Position) bool {
		line, hunk := d.File(at.File).Find(at.Line)
		return line != nil && hunk.Affects(*line)
	})
}

// Places lists a finding's place, then its related places.
func Places(f finding.Finding) []source.Position {
	all := []source.Position{f.At}
	for _, related := range f.Related {
		all = append(all, related.At)
	}
	return all
}
