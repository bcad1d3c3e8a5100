// Package golist finds the modules that patterns cover and gets their import
// graphs from the go command, which compiles nothing to answer.
package golist

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

// fields are those of Listed. Others, such as Stale and EmbedFiles, are costly.
const fields = "ImportPath,Dir,Name,ForTest,Standard,DepOnly,Match,Module,GoFiles,CgoFiles,Imports,ImportMap,Error"

// Listed is a package as go list describes it.
type Listed struct {
	ImportPath        string // with " [p.test]" after it, if built for the tests of p
	Dir, Name         string
	ForTest           string
	Standard, DepOnly bool
	Match             []string
	Module            *Module
	GoFiles, CgoFiles []string
	Imports           []string
	ImportMap         map[string]string
	Error             *Error
}

// Module is the module of a package.
type Module struct {
	Path, Version string
	Dir           string
	GoVersion     string
	Main          bool
	Replace       *Module
}

// Error is why the go command could not load a package.
type Error struct {
	ImportStack []string
	Pos, Err    string
}

// Package is a node of the import graph.
type Package struct {
	Listed
	Path string     // the import path alone
	Deps []*Package // the direct imports, sorted, less any that would close a cycle
	Rank int        // its place in the listing, which is after those of its imports

	InCycle bool // an import was left out of Deps
}

// Files returns the absolute names of the package's Go files, sorted.
func (p *Package) Files() []string {
	files := slices.Concat(p.GoFiles, p.CgoFiles)
	slices.Sort(files)
	for i, name := range files {
		files[i] = filepath.Join(p.Dir, name)
	}
	return files
}

// Import returns the package that an import declaration of p names, or nil.
func (p *Package) Import(path string) *Package {
	if mapped, ok := p.ImportMap[path]; ok {
		path = mapped
	}
	i, ok := slices.BinarySearchFunc(p.Deps, path, func(dep *Package, path string) int {
		return strings.Compare(dep.ImportPath, path)
	})
	if !ok {
		return nil
	}
	return p.Deps[i]
}

// Own reports whether p is in a main module, or is a list of files from the command line.
func (p *Package) Own() bool {
	return p.Module != nil && p.Module.Main || p.Path == "command-line-arguments"
}

// Version returns the version of the code in p: its module's, or that of the module's replacement.
// A directory has none, and is taken for a copy of the version that it replaces, unless that is a placeholder.
func (p *Package) Version() string {
	switch {
	case p.Module == nil:
		return ""
	case p.Module.Replace != nil && p.Module.Replace.Version != "":
		return p.Module.Replace.Version
	case p.Module.Version == "v0.0.0" || module.IsZeroPseudoVersion(p.Module.Version):
		return ""
	}
	return p.Module.Version
}

// Mutable reports whether the files of p can be edited, as those of the
// toolchain and the module cache cannot. A vendored module has no Dir.
func (p *Package) Mutable() bool {
	if p.Standard || p.Dir == "" {
		return false
	}
	return p.Module == nil || p.Module.Dir == "" || cmp.Or(p.Module.Replace, p.Module).Version == ""
}

// link returns the graph of the listed packages, each after its imports.
func link(listed []Listed) []*Package {
	byID := make(map[string]*Package, len(listed))
	for _, l := range listed {
		path, _, _ := strings.Cut(l.ImportPath, " [")
		byID[l.ImportPath] = &Package{Listed: l, Path: path}
	}
	var order []*Package
	finished := make(map[*Package]bool, len(listed)) // false while its imports are being visited
	var visit func(*Package)
	visit = func(p *Package) {
		if _, seen := finished[p]; seen {
			return
		}
		finished[p] = false
		for _, id := range slices.Sorted(slices.Values(p.Imports)) {
			if dep := byID[id]; dep != nil {
				if visit(dep); finished[dep] {
					p.Deps = append(p.Deps, dep)
				} else {
					p.InCycle = true
				}
			}
		}
		finished[p] = true
		p.Rank, order = len(order), append(order, p)
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		visit(byID[id])
	}
	return order
}
