package driver

import (
	"bytes"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// A package is analysed without its importers, and yet what to say of a wrapper
// depends on whether it has any: if so, they know the topics and will raise the
// finding; if not, nobody else will. The module's import clauses tell which.

// hasImporter reports whether another package of the module imports that of the pass.
func hasImporter(pass *analysis.Pass) bool {
	dir := packageDir(pass)
	root := checkout.Module(dir)
	if root == "" {
		return false
	}
	// Importers tend to be near, so search outwards.
	for searched := ""; ; searched, dir = dir, filepath.Dir(dir) {
		found := false
		walkImports(dir, searched, func(_ string, imports []string) bool {
			found = slices.Contains(imports, pass.Pkg.Path())
			return !found
		})
		if found || dir == root || dir == filepath.Dir(dir) {
			return found
		}
	}
}

func packageDir(pass *analysis.Pass) string {
	dir := ""
	for _, file := range pass.Files { // some of those that cgo writes are elsewhere
		dir = filepath.Dir(pass.Fset.Position(file.Package).Filename)
		if checkout.Module(dir) != "" {
			break
		}
	}
	return dir
}

// Unimported lists the directories of the libraries that no other package of their module imports, in the
// module and the workspace around dir. Cached findings are only good while it stays the same.
func Unimported(dir string) []string {
	_, modules, _ := checkout.Workspace(dir) // the go command reports a bad go.work
	if root := checkout.Module(dir); root != "" && !slices.Contains(modules, root) {
		modules = append(modules, root)
	}
	var dirs []string
	for _, root := range modules {
		dirs = append(dirs, unimportedIn(root)...)
	}
	return dirs
}

func unimportedIn(root string) []string {
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the go command reports a bad one
	module := modfile.ModulePath(goMod)
	var dirs []string
	imported := map[string]bool{}
	walkImports(root, "", func(dir string, imports []string) bool {
		if dir != "" {
			dirs = append(dirs, dir)
		}
		for _, path := range imports {
			if rest, ok := strings.CutPrefix(path, module); ok {
				imported[filepath.Join(root, filepath.FromSlash(rest))] = true
			}
		}
		return true
	})
	return slices.Compact(slices.DeleteFunc(dirs, func(dir string) bool { return imported[dir] }))
}

// walkImports calls visit, while it returns true, with the imports of each source file that ./... would
// match in dir, except below skip. It is also given the file's directory, unless that holds a command.
func walkImports(dir, skip string, visit func(library string, imports []string) bool) bool {
	entries, _ := os.ReadDir(dir) // what cannot be read cannot be built either
	var below []string
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || path == skip:
		case entry.IsDir() && name != "testdata" && name != "vendor" && name != "node_modules":
			below = append(below, path)
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			if pkg, imports := readImports(path); pkg == "main" && !visit("", imports) || pkg != "main" && pkg != "" && !visit(dir, imports) {
				return false
			}
		}
	}
	for _, path := range below {
		if _, err := os.Stat(filepath.Join(path, "go.mod")); err != nil && !walkImports(path, skip, visit) {
			return false
		}
	}
	return true
}

// readImports returns the package name and imports of a file, or nothing if the default build leaves it out.
func readImports(path string) (pkg string, imports []string) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", nil
	}
	context := build.Default
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	if built, _ := context.MatchFile(filepath.Split(path)); !built {
		return "", nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, data, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return "", nil
	}
	for _, spec := range file.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			imports = append(imports, path)
		}
	}
	return file.Name.Name, imports
}
