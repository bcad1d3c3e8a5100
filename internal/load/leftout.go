package load

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
)

// leftOut returns the files under the patterns' wildcards that import a client and are not in this build.
// The go command passes over them without a word, and so would let a module seem clean.
func (u *unit) leftOut() []string {
	if !requiresClient(u.query) {
		return nil
	}
	built := map[string][]string{} // by directory
	for _, pkg := range u.roots {
		built[pkg.Dir] = slices.Concat(built[pkg.Dir], pkg.GoFiles, pkg.CgoFiles)
	}
	return slices.Concat(parallel.Map(u.query.Sources, func(dir string) (files []string) {
		entries, _ := os.ReadDir(dir) // the go command has reported any error
		for _, entry := range entries {
			name := entry.Name()
			if snapshot.IsGoFile(entry) && !strings.HasSuffix(name, "_test.go") && !slices.Contains(built[dir], name) && u.isKafkaCode(filepath.Join(dir, name)) {
				files = append(files, filepath.Join(dir, name))
			}
		}
		return files
	})...)
}

// isKafkaCode reports whether a file imports a client, and is meant for some build.
func (l *loader) isKafkaCode(name string) (is bool) {
	l.files.Lend(name, false, func(src []byte, _ error) {
		file, _ := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
		is = !isIgnored(file) && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			path, _ := strconv.Unquote(spec.Path.Value)
			return registry.Owner(path) != nil
		})
	})
	return is
}

// isIgnored reports whether a file has the constraint "ignore", which by convention no build satisfies.
func isIgnored(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil && expr.String() == "ignore" {
				return true
			}
		}
	}
	return false
}
