package golist

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
)

// Limits on the search for modules in a directory that belongs to no project.
// A folder of checked-out services is within them, and a home directory or a disk is not.
const (
	maxLooseModules = 100
	maxLooseDirs    = 20_000 // that are in no module
)

// tree is what lies below a directory.
type tree struct {
	modules []string            // nested ones
	sources map[string][]string // by module, the directories with Go files

	ignores   map[string][]*modfile.Ignore // by module
	limited   bool
	looseDirs int
}

// search returns what the wildcard dir/... reaches.
func search(dir string) (*tree, error) {
	module := checkout.Module(dir)
	t := &tree{sources: map[string][]string{}, limited: module == "" && !inProject(dir)}
	t.ignores = map[string][]*modfile.Ignore{module: Manifest(module).Ignore}
	t.walk(dir, module)
	if excess := t.excess(); excess != "" {
		return nil, fmt.Errorf("%s is not in a Go module or a repository, and holds more than %s; "+
			"run kafkalint inside a project, or name the ones to check, as in `kafkalint ./orders/... ./billing/...`", dir, excess)
	}
	return t, nil
}

// inProject reports whether dir is in a workspace, or in a repository other than one of dotfiles.
func inProject(dir string) bool {
	home, _ := os.UserHomeDir()
	for dir := range checkout.Upward(dir) {
		if dir != home && checkout.IsRepositoryRoot(dir) {
			return true
		}
	}
	work, _, _ := checkout.Workspace(dir)
	return work != ""
}

// excess names the limit that the search has passed, if any.
func (t *tree) excess() string {
	switch {
	case t.limited && len(t.modules) > maxLooseModules:
		return fmt.Sprint(maxLooseModules, " modules")
	case t.limited && t.looseDirs > maxLooseDirs:
		return fmt.Sprint(maxLooseDirs, " directories outside modules")
	}
	return ""
}

// walk skips what the go command's wildcard skips. An unreadable directory is left for go list to report.
func (t *tree) walk(dir, module string) {
	entries, _ := os.ReadDir(dir)
	isModule := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() })
	if isModule && dir != module {
		module = dir
		t.modules, t.ignores[dir] = append(t.modules, dir), Manifest(dir).Ignore
	}
	if module == "" {
		t.looseDirs++
	} else if slices.ContainsFunc(entries, snapshot.IsGoFile) {
		t.sources[module] = append(t.sources[module], dir)
	}
	for _, entry := range entries {
		name := entry.Name()
		if t.excess() != "" {
			return
		}
		if !entry.IsDir() || name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules" && module == "" {
			continue
		}
		if below := filepath.Join(dir, name); !isModuleCache(below) && !t.isIgnored(below, module) {
			nested := len(t.modules)
			t.walk(below, module)
			if name == "node_modules" { // go lists the packages there, but its modules are not the user's
				t.modules = t.modules[:nested]
			}
		}
	}
}

// isIgnored reports whether an ignore line of the module's go.mod covers a directory in it.
// A path that starts with ./ is below the module's root, and any other is at any depth.
func (t *tree) isIgnored(dir, module string) bool {
	relative := filepath.ToSlash(strings.TrimPrefix(dir, module)) + "/"
	return slices.ContainsFunc(t.ignores[module], func(line *modfile.Ignore) bool {
		ignored := path.Clean("/"+line.Path) + "/"
		return strings.HasPrefix(relative, ignored) || !strings.HasPrefix(line.Path, "./") && strings.Contains(relative, ignored)
	})
}

// Manifest returns the go.mod in a directory. It is empty if there is none, or a bad one, which go list will report.
func Manifest(dir string) *modfile.File {
	data, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	if file, err := modfile.ParseLax("go.mod", data, nil); err == nil {
		return file
	}
	return new(modfile.File)
}

// isModuleCache recognises the pkg/mod of a GOPATH, which CI jobs often keep in the checkout.
func isModuleCache(dir string) bool {
	if filepath.Base(dir) != "mod" {
		return false
	}
	_, err := os.Stat(filepath.Join(dir, "cache", "download"))
	return err == nil
}
