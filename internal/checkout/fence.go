package checkout

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Fence lists the files and directories that code from a stranger may have kafkalint read.
// A nil Fence holds everything.
type Fence []string

// NewFence returns the fence around the absolute names.
func NewFence(names ...string) Fence { return Fence{}.With(names...) }

// With returns a fence that also holds the absolute names.
func (f Fence) With(names ...string) Fence {
	if f == nil {
		return nil
	}
	f = slices.Clone(f)
	for _, name := range names {
		f = append(f, resolve(name))
	}
	return f
}

// Holds reports whether an absolute name, with its symbolic links followed, is inside the fence.
// A .git directory is not, since it can hold credentials.
func (f Fence) Holds(name string) bool {
	if f == nil {
		return true
	}
	name = resolve(name)
	return slices.ContainsFunc(f, func(root string) bool {
		rel, err := filepath.Rel(root, name)
		return err == nil && filepath.IsLocal(rel) && !slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(rel)), "/"), ".git")
	})
}

// Outside returns the error for a name that a fence does not hold.
func Outside(name string) error {
	return fmt.Errorf("%s leads outside the checkout, where a review does not read; if you trust that place, pass -allow=DIR", name)
}

// resolve follows the symbolic links in as much of a name as exists.
func resolve(name string) string {
	for dir := range Upward(name) {
		if real, err := filepath.EvalSymlinks(dir); err == nil {
			return filepath.Join(real, name[len(dir):])
		}
	}
	return name
}
