package checkout

import (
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
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || path == skip:
		case entry.IsDir() && name != "testdata" && name != "vendor" && name != "node_modules":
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
