// Package checkout finds the module, workspace and repository around a directory.
package checkout

import (
	"iter"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// Upward yields an absolute directory and each one above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

// Module returns the absolute directory of the nearest go.mod in or above dir, or "".
func Module(dir string) string { return nearestWith("go.mod", dir) }

// Workspace returns the go.work file that the go command would use in dir, or
// "", and the directories of the modules that it lists.
func Workspace(dir string) (file string, modules []string, err error) {
	switch file = os.Getenv("GOWORK"); file {
	case "off":
		return "", nil, nil
	case "", "auto":
		if dir = nearestWith("go.work", dir); dir == "" {
			return "", nil, nil
		}
		file = filepath.Join(dir, "go.work")
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return file, nil, err
	}
	work, err := modfile.ParseWork(file, text, nil)
	if err != nil {
		return file, nil, err
	}
	for _, use := range work.Use {
		modules = append(modules, Absolute(filepath.Dir(file), use.Path))
	}
	return file, modules, nil
}

// GitRoot returns the top of the git working tree that holds the absolute directory dir, or dir if there is none.
func GitRoot(dir string) string {
	for above := range Upward(dir) {
		if _, err := os.Stat(filepath.Join(above, ".git")); err == nil {
			return above
		}
	}
	return dir
}

// IsRepositoryRoot reports whether dir is the top of a working copy.
func IsRepositoryRoot(dir string) bool {
	return slices.ContainsFunc([]string{".git", ".hg", ".jj", ".svn"}, func(marker string) bool {
		_, err := os.Lstat(filepath.Join(dir, marker))
		return err == nil
	})
}

// Absolute returns what path names when it is read from the absolute directory dir.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func nearestWith(name, dir string) string {
	start, err := filepath.Abs(dir)
	if err != nil {
		return ""
	}
	for dir := range Upward(start) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return dir
		}
	}
	return ""
}
