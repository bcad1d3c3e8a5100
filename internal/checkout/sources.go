package checkout

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Sources yields the Go files of any build that ./... would match in dir, nearest first, except tests and those below skip.
func Sources(dir, skip string) iter.Seq[string] {
	return func(yield func(string) bool) { walkSources(dir, skip, yield) }
}

func walkSources(dir, skip string, yield func(string) bool) bool {
	entries, _ := os.ReadDir(dir) // what cannot be read cannot be built either
	var below []string
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case isIgnored(name) || path == skip:
		case entry.IsDir():
			below = append(below, path)
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !yield(path):
			return false
		}
	}
	for _, path := range below {
		if _, err := os.Stat(filepath.Join(path, "go.mod")); err != nil && !walkSources(path, skip, yield) {
			return false
		}
	}
	return true
}

// Modules yields the directories of the modules that ./... would reach from dir.
func Modules(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		root := dir + string(filepath.Separator) // so that dir itself may be a link
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil: // what cannot be read cannot be built either
			case entry.IsDir() && path != root && isIgnored(entry.Name()):
				return fs.SkipDir
			case entry.Name() == "go.mod" && !yield(filepath.Dir(path)):
				return fs.SkipAll
			}
			return nil
		})
	}
}

// isIgnored reports whether ./... passes over a file or directory of that name.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || name == "testdata" || name == "vendor" || name == "node_modules"
}
