package golist

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// Query is what one run of go list is asked: about one module, or one workspace.
type Query struct {
	Dir      string
	Patterns []Pattern
	Modules  []string // the directories of the main modules
	Whole    []string // those of which the patterns match every package
	Sources  []string // the directories with Go files that the patterns' wildcards reach
	Tags     string
	Tests    bool
	Overlay  Overlay

	work string // the go.work file in force, if any
}

// Pattern is an argument for go list.
type Pattern struct {
	Text   string
	Origin string // the user's pattern that it stands for, alone or with others
}

// Required returns the paths of the modules that the main modules require.
func (q *Query) Required() (paths []string) {
	for _, dir := range q.Modules {
		for _, required := range Manifest(dir).Require {
			paths = append(paths, required.Mod.Path)
		}
	}
	return paths
}

// Plan divides patterns, which are relative to dir, among the modules that
// they cover. Unlike for the go command, d/... covers the modules below d.
// It leaves out those for which excluded, if set, holds, and returns an error
// for each pattern that leads to no module.
func Plan(dir string, patterns []string, excluded func(moduleDir string) bool) (queries []*Query, errs []error) {
	p := planner{excluded: excluded}
	for _, pattern := range patterns {
		isPath := build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern)
		if strings.HasPrefix(pattern, "-") {
			errs = append(errs, fmt.Errorf("%s is not a package pattern; flags go before patterns", pattern))
		} else if !isPath && !strings.HasSuffix(pattern, ".go") {
			q := p.query(dir)
			q.Patterns = append(q.Patterns, Pattern{filepath.ToSlash(filepath.Clean(pattern)), pattern})
		} else if err := p.addPath(dir, pattern); err != nil {
			errs = append(errs, err)
		}
	}
	return p.queries, errs
}

type planner struct {
	excluded func(moduleDir string) bool
	queries  []*Query
}

func (p *planner) addPath(dir, origin string) error {
	base, _, wild := strings.Cut(origin, "...")
	if wild {
		base = filepath.Dir(base)
	}
	path, base := checkout.Absolute(dir, origin), checkout.Absolute(dir, base)
	if _, err := os.Stat(base); err != nil {
		return fmt.Errorf("pattern %s matches no packages: %w", origin, err)
	}
	found := new(tree)
	if wild {
		var err error
		if found, err = search(base); err != nil {
			return err
		}
	}
	if path != filepath.Join(base, "...") {
		found.modules = nil
	}
	below := len(found.modules)
	if p.excluded != nil {
		found.modules = slices.DeleteFunc(found.modules, p.excluded)
	}
	if module := checkout.Module(base); module != "" {
		p.add(module, path, origin, found.sources[module])
	} else if below > 0 && len(found.modules) == 0 {
		return fmt.Errorf("pattern %s matches only modules that the configuration excludes", origin)
	} else if len(found.modules) == 0 {
		return fmt.Errorf("no go.mod in %s or above it; run kafkalint inside a Go module, or make one with `go mod init`", base)
	}
	for _, module := range found.modules {
		p.add(module, filepath.Join(module, "..."), origin, found.sources[module])
	}
	return nil
}

func (p *planner) add(module, path, origin string, sources []string) {
	q := p.query(module)
	if path == filepath.Join(module, "...") {
		q.Whole = append(q.Whole, module)
	}
	if relative, err := filepath.Rel(q.Dir, path); err == nil {
		if path = filepath.ToSlash(relative); !build.IsLocalImport(path) {
			path = "./" + path
		}
	}
	q.Patterns = append(q.Patterns, Pattern{path, origin})
	q.Sources = append(q.Sources, sources...)
}

// query returns the query for the module or workspace that holds dir.
func (p *planner) query(dir string) *Query {
	module := checkout.Module(dir)
	for _, q := range p.queries {
		if q.Dir == dir || slices.Contains(q.Modules, module) {
			return q
		}
	}
	q := &Query{Dir: dir}
	work, members, err := checkout.Workspace(dir)
	switch {
	case module == "" || slices.ContainsFunc(members, func(member string) bool { return sameFile(member, module) }):
		q.work, q.Modules = work, members
	case err != nil: // go list will say what is wrong with the file
		q.work = work
		fallthrough
	default:
		q.Dir, q.Modules = module, []string{module}
	}
	p.queries = append(p.queries, q)
	return q
}

func sameFile(a, b string) bool {
	statA, errA := os.Stat(a)
	statB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(statA, statB)
}
