package driver

import (
	"bytes"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// A package is analysed without its importers, and yet what to say of a fault that
// they could cure depends on whether it has any: if so, those that do not cure it will
// raise the finding; if not, nobody else will. The module's import clauses tell which.

// hasImporter reports whether another package of the module imports that of the pass, other than as an example.
func hasImporter(pass *analysis.Pass) bool {
	own := packageDir(pass)
	root := checkout.Module(own)
	if root == "" {
		return false
	}
	// Importers tend to be near, so search outwards.
	for searched, dir := "", own; ; searched, dir = dir, filepath.Dir(dir) {
		found := false
		walkImports(dir, searched, func(file header) bool {
			found = slices.Contains(file.imports, pass.Pkg.Path()) && !file.illustrates(own)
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

// unimported lists the directories of the libraries that reach a client and have no importer, in the
// module and the workspace around dir. Cached findings are only good while it stays the same.
func unimported(dir string) []string {
	var dirs []string
	for _, root := range mainModules(dir) {
		dirs = append(dirs, reachingClient(root, unimportedIn(root))...)
	}
	return dirs
}

// mainModules returns the roots of the module and the workspace's modules around dir.
func mainModules(dir string) []string {
	_, roots, _ := checkout.Workspace(dir) // the go command reports a bad go.work
	if root := checkout.Module(dir); root != "" && !slices.Contains(roots, root) {
		roots = append(roots, root)
	}
	return roots
}

func unimportedIn(root string) []string {
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the go command reports a bad one
	module := modfile.ModulePath(goMod)
	var dirs []string
	imported := map[string]bool{}
	walkImports(root, "", func(file header) bool {
		if file.pkg != "main" {
			dirs = append(dirs, file.dir)
		}
		for _, path := range file.imports {
			if rest, ok := strings.CutPrefix(path+"/", module+"/"); ok {
				dir := filepath.Join(root, filepath.FromSlash(rest))
				imported[dir] = imported[dir] || !file.illustrates(dir)
			}
		}
		return true
	})
	return slices.Compact(slices.DeleteFunc(dirs, func(dir string) bool { return imported[dir] }))
}

// reachingClient leaves out the directories whose packages are certain to import no client, directly
// or not. Only the go command can tell that, since the way may lead through other modules.
func reachingClient(root string, dirs []string) []string {
	if len(dirs) == 0 {
		return nil
	}
	const format = `{{if not .Incomplete}}{{.Dir}}{{"\t"}}{{join .Deps " "}}{{end}}`
	list := exec.Command("go", append([]string{"list", "-e", "-pgo=off", "-buildvcs=false", "-f", format}, dirs...)...)
	list.Dir = root
	list.Env = append(list.Environ(), "GOPROXY=off") // these packages may be no part of the run
	out, _ := list.Output()                          // if it fails, nothing is certain
	unrelated := map[string]bool{}
	for line := range strings.Lines(string(out)) {
		dir, deps, _ := strings.Cut(line, "\t")
		unrelated[dir] = !slices.ContainsFunc(strings.Fields(deps), inClient)
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return unrelated[dir] })
}

// header is what the start of a source file says.
type header struct {
	dir, pkg string
	imports  []string
}

func (h header) illustrates(dir string) bool {
	return checkout.Illustrates(filepath.ToSlash(h.dir), filepath.ToSlash(dir))
}

// walkImports calls visit, while it returns true, with each source file that ./... would match in dir, except below skip.
func walkImports(dir, skip string, visit func(header) bool) {
	for path := range checkout.Sources(dir, skip) {
		if pkg, imports := readImports(path); pkg != "" && !visit(header{filepath.Dir(path), pkg, imports}) {
			return
		}
	}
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
