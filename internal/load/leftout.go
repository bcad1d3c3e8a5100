package load

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
)

// unbuilt are the tags that by convention no build sets: a file that needs one is only run by hand, or read by a tool.
var unbuilt = []string{"ignore", "tools", "wireinject"}

// leftOut returns the Kafka code in the matched directories that is not in this build.
// The go command passes over them without a word, and so would let a module seem clean.
func (u *unit) leftOut() []string {
	if !requiresClient(u.query) {
		return nil
	}
	built := map[string][]string{} // by directory
	for _, pkg := range u.roots {
		if pkg.Own() && pkg.Module != nil { // a list of files has no module, and leaves out what the user wants left out
			built[pkg.Dir] = slices.Concat(built[pkg.Dir], pkg.GoFiles, pkg.CgoFiles)
		}
	}
	dirs := slices.AppendSeq(slices.Clone(u.query.Sources), maps.Keys(built))
	slices.Sort(dirs)
	return slices.Concat(parallel.Map(slices.Compact(dirs), func(dir string) (files []string) {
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

// isKafkaCode reports whether a file imports a client or a framework, and is meant for some build.
func (l *loader) isKafkaCode(name string) (is bool) {
	l.files.Lend(name, false, func(src []byte, _ error) {
		file, _ := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
		is = !isUnbuilt(file) && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			path, _ := strconv.Unquote(spec.Path.Value)
			return registry.Owner(path) != nil || framework.Of(path) != nil
		})
	})
	return is
}

func isUnbuilt(file *ast.File) bool {
	byOldLine := false
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil {
				if constraint.IsGoBuild(comment.Text) { // the go command then disregards any +build lines
					return needsUnbuiltTag(expr)
				}
				byOldLine = byOldLine || needsUnbuiltTag(expr)
			}
		}
	}
	return byOldLine
}

func needsUnbuiltTag(expr constraint.Expr) bool {
	switch expr := expr.(type) {
	case *constraint.TagExpr:
		return slices.Contains(unbuilt, expr.Tag)
	case *constraint.AndExpr:
		return needsUnbuiltTag(expr.X) || needsUnbuiltTag(expr.Y)
	case *constraint.OrExpr:
		return needsUnbuiltTag(expr.X) && needsUnbuiltTag(expr.Y)
	}
	return false
}
