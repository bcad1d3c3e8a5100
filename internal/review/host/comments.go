package host

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/gitdiff"
)

// Posted makes a function that asks h whether a comment with that body has arrived.
// It compares first lines, which identify a comment, because hosts tidy the rest.
func Posted(ctx context.Context, h Host, body string) func() (bool, error) {
	first, _, _ := strings.Cut(body, "\n")
	return func() (bool, error) {
		comments, err := h.Comments(ctx)
		return slices.ContainsFunc(comments, func(c Comment) bool { return strings.HasPrefix(c.Body, first) }), err
	}
}

// CheckAuthor fails if a comment was posted by another account than the one whose
// comments a rerun looks for, which would then post it again. Either may be unknown.
func CheckAuthor(posted, expected string) error {
	if posted == "" || expected == "" || strings.EqualFold(posted, expected) {
		return nil
	}
	return fmt.Errorf("the token posts as %s, not %s; pass -author=%[1]s so that reruns recognise their comments", posted, expected)
}

// Patch is one file of a host's diff.
type Patch struct {
	Path, OldPath string
	Hunks         string
}

// Select implements Host.Files over a host's listing, which it reads only as far as it must.
func Select[T any](listing iter.Seq2[T, error], paths []string, patchOf func(T) Patch) (map[string]*gitdiff.File, error) {
	wanted := make(map[string]bool, len(paths))
	for _, path := range paths {
		wanted[path] = true
	}
	files := map[string]*gitdiff.File{}
	for item, err := range listing {
		if err != nil {
			return nil, err
		}
		if patch := patchOf(item); wanted[patch.Path] {
			// A patch that was cut short is no more use than one that is missing.
			hunks, _ := gitdiff.ParseHunks(patch.Hunks)
			files[patch.Path] = &gitdiff.File{Path: patch.Path, OldPath: patch.OldPath, Hunks: hunks}
		}
		if len(files) == len(wanted) {
			break
		}
	}
	return files, nil
}
