package staticcheck

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/driver"
)

// modules tells which module a package is in, which lintcmd does not. The engine needs
// that to tell the user's code from dependencies and the standard library, and for clients' versions.
type modules struct {
	roots  []string // of the main modules
	byPath map[string]*analysis.Module
}

// readModules reads the go.mod of the module around dir, or those of its workspace.
func readModules(dir string) (*modules, error) {
	_, roots, err := checkout.Workspace(dir)
	if err != nil {
		return nil, err
	}
	if root := checkout.Module(dir); root != "" && !slices.Contains(roots, root) {
		roots = append(roots, root)
	}
	m := &modules{roots: roots, byPath: map[string]*analysis.Module{}}
	for _, root := range roots {
		name := filepath.Join(root, "go.mod")
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, err := modfile.ParseLax(name, text, nil)
		if err != nil {
			return nil, err
		}
		own := modfile.ModulePath(text)
		m.byPath[own] = &analysis.Module{Path: own, Main: true, Dir: root, GoMod: name}
		for _, r := range file.Require {
			if known := m.byPath[r.Mod.Path]; known == nil || !known.Main && semver.Compare(known.Version, r.Mod.Version) < 0 {
				m.byPath[r.Mod.Path] = &analysis.Module{Path: r.Mod.Path, Version: r.Mod.Version}
			}
		}
	}
	return m, nil
}

// supply returns a copy of an analyzer whose passes have their module, and leave no needless facts.
func (m *modules) supply(a *analysis.Analyzer) *analysis.Analyzer {
	supplied := *a
	supplied.Run = func(pass *analysis.Pass) (any, error) {
		adapted := *pass
		adapted.Module = m.of(pass)
		defer driver.DropRepeats(&adapted)
		return a.Run(&adapted)
	}
	return &supplied
}

// cachedVersion finds the version in the name of a file in the module cache.
var cachedVersion = regexp.MustCompile(`@(v\d+\.\d+\.\d+[^/]*)/`)

// of returns the module of the pass's package, or nil for the standard library.
func (m *modules) of(pass *analysis.Pass) *analysis.Module {
	var names []string // all, since some of those that cgo writes are elsewhere
	for _, file := range pass.Files {
		names = append(names, pass.Fset.Position(file.Package).Filename)
	}
	if len(names) == 0 || slices.ContainsFunc(names, isStandard) {
		return nil
	}
	for prefix := pass.Pkg.Path(); prefix != "."; prefix = path.Dir(prefix) {
		if module := m.byPath[prefix]; module != nil {
			return module
		}
	}
	// Before Go 1.17 a go.mod did not list every dependency. What is left is the user's, such as files named on the command line.
	unlisted := &analysis.Module{Path: pass.Pkg.Path()}
	for _, name := range names {
		if match := cachedVersion.FindStringSubmatch(filepath.ToSlash(name)); match != nil {
			unlisted.Version = match[1]
		}
	}
	return unlisted
}

// isStandard goes by the file's module, since the user's own path need not have a dot either.
func isStandard(file string) bool {
	root := checkout.Module(filepath.Dir(file))
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the go command has read it already
	return root != "" && modfile.ModulePath(goMod) == "std"
}
