package review

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// enclose settles what the change may have the analysis read, since errors and comments quote what is read.
// The go command heeds no fence, so whatever would lead it outside is refused before it starts.
func (r *run) enclose(ctx context.Context) error {
	allowed := checkout.NewFence()
	for _, dir := range r.Settings.Allow {
		allowed = allowed.With(checkout.Absolute(r.Dir, dir))
	}
	r.fence = allowed.With(r.repo.Root)
	// The job's own configuration may lie outside, unless its path leads through the checkout, where the change could have put a link.
	if r.Config != "" && !slices.ContainsFunc(slices.Collect(checkout.Upward(filepath.Dir(r.Config))), checkout.NewFence(r.repo.Root).Holds) {
		r.fence = r.fence.With(r.Config)
	}

	files, err := r.repo.Tracked(ctx)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(r.repo.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, file := range files {
		name := filepath.Join(r.repo.Root, file)
		if isGoLink(name) && !allowed.Holds(name) {
			// The fence judges only where a link ends. The root also refuses one that passes outside on its way,
			// as through /proc/self, since that could end elsewhere for the go command.
			if _, err := root.Stat(file); err != nil && !errors.Is(err, fs.ErrNotExist) || !r.fence.Holds(name) {
				return checkout.Outside("the link " + file)
			}
		}
		for _, written := range moduleWords(name) {
			dir := checkout.Absolute(filepath.Dir(name), written)
			if _, err := os.Stat(dir); err == nil && !r.fence.Holds(dir) {
				return fmt.Errorf("%s: %w", file, checkout.Outside(written))
			}
		}
	}
	return nil
}

// isGoLink reports whether a file is a symbolic link that the go command could follow.
func isGoLink(name string) bool {
	if link, err := os.Lstat(name); err != nil || link.Mode()&fs.ModeSymlink == 0 {
		return false
	}
	target, err := os.Stat(name)
	base := strings.ToLower(filepath.Base(name))
	return err == nil && target.IsDir() || filepath.Ext(base) == ".go" ||
		slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, base)
}

// moduleWords returns the words of a go.mod or go.work, among which are the directories that it uses or replaces with.
// Reading them by meaning would fail on a directive that only a newer go command knows, and so hide them all.
func moduleWords(name string) (words []string) {
	if base := strings.ToLower(filepath.Base(name)); base != "go.mod" && base != "go.work" {
		return nil
	}
	text, _ := os.ReadFile(name)
	file, err := modfile.ParseLax(name, text, nil)
	if err != nil {
		return nil // the go command stops there too
	}
	for _, statement := range file.Syntax.Stmt {
		switch statement := statement.(type) {
		case *modfile.Line:
			words = append(words, statement.Token...)
		case *modfile.LineBlock:
			for _, line := range statement.Line {
				words = append(words, line.Token...)
			}
		}
	}
	for i, word := range words {
		if unquoted, err := strconv.Unquote(word); err == nil {
			words[i] = unquoted
		}
	}
	return words
}
