// Package gitdiff asks the local git which lines of Go code a change touched.
package gitdiff

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Repo is a git repository with a working tree.
type Repo struct {
	Root string // absolute, with symbolic links resolved
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	root, err := (&Repo{Root: dir}).line(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("finding the repository of %s: %w", dir, err)
	}
	return &Repo{Root: filepath.FromSlash(root)}, nil
}

// Path gives git's name for an absolute file name: relative to the root, in
// forward slashes. It reports false for a file outside the repository.
func (r *Repo) Path(file string) (string, bool) {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		file = resolved
	}
	rel, err := filepath.Rel(r.Root, file)
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	return filepath.ToSlash(rel), true
}

// Tracked lists the files that git tracks, with those of the submodules that are checked out.
func (r *Repo) Tracked(ctx context.Context) ([]string, error) {
	return r.paths(ctx, "ls-files", "-z", "--recurse-submodules")
}

// Commit resolves a revision to the ID of a commit that is present locally.
func (r *Repo) Commit(ctx context.Context, rev string) (string, error) {
	id, err := r.line(ctx, "rev-parse", "--verify", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q is not a commit of this clone (a shallow clone may need to fetch it): %w", rev, err)
	}
	return id, nil
}

// Parents lists the parents of a commit, even those that a shallow clone lacks.
func (r *Repo) Parents(ctx context.Context, commit string) ([]string, error) {
	out, err := r.git(ctx, nil, "cat-file", "commit", commit)
	if err != nil {
		return nil, err
	}
	header, _, _ := strings.Cut(string(out), "\n\n")
	var parents []string
	for line := range strings.SplitSeq(header, "\n") {
		if id, ok := strings.CutPrefix(line, "parent "); ok {
			parents = append(parents, id)
		}
	}
	return parents, nil
}

// MergeBase finds the commit at which HEAD left the history of rev.
func (r *Repo) MergeBase(ctx context.Context, rev string) (string, error) {
	commit, err := r.Commit(ctx, rev)
	if err != nil {
		return "", err
	}
	id, err := r.line(ctx, "merge-base", commit, "HEAD")
	if err != nil {
		return "", fmt.Errorf("%q and HEAD have no common commit in this clone (a shallow clone needs more history): %w", rev, err)
	}
	return id, nil
}

// Fetch gets one commit from the remote "origin", unless it is already present.
func (r *Repo) Fetch(ctx context.Context, commit string) error {
	if _, err := r.Commit(ctx, commit); err == nil {
		return nil
	}
	shallow, err := r.line(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return err
	}
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"}
	if shallow == "true" { // a depth would cut a full clone's history short
		args = append(args, "--depth=1")
	}
	_, err = r.git(ctx, []string{"GIT_TERMINAL_PROMPT=0"}, append(args, "--end-of-options", "origin", commit)...)
	return err
}

// line runs git for an answer of one line.
func (r *Repo) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.git(ctx, nil, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// paths runs git for a list of names that each end in a NUL.
func (r *Repo) paths(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.git(ctx, nil, args...)
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 }), err
}

func (r *Repo) git(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = r.Root
	cmd.Env = append(slices.DeleteFunc(os.Environ(), redirectsGit), env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		for args[0] == "-c" { // so that the error names the command
			args = args[2:]
		}
		if message := strings.Join(strings.Fields(stderr.String()), " "); message != "" {
			return nil, fmt.Errorf("git %s: %s", args[0], message)
		}
		return nil, fmt.Errorf("git %s: %w", args[0], err)
	}
	return out, nil
}

// redirectsGit reports whether an environment entry would change which files
// git looks at, or how it prints them. Hooks run with some of these set.
func redirectsGit(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	switch name {
	case "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_DIFF_OPTS",
		"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS":
		return true
	}
	return false
}
