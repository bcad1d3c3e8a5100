package golist

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/kafkalint/kafkalint/internal/load/snapshot"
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

	work string // the go.work file in force, if any
}

// Pattern is an argument for go list.
type Pattern struct {
	Text   string
	Origin string // the user's pattern that it stands for, alone or with others
}

// Plan divides patterns, which are relative to dir, among the modules that
// they cover. Unlike for the go command, d/... covers the modules below d.
// It returns an error for each pattern that leads to no module.
func Plan(dir string, patterns []string) (queries []*Query, errs []error) {
	var p planner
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

type planner struct{ queries []*Query }

func (p *planner) addPath(dir, origin string) error {
	base, _, wild := strings.Cut(origin, "...")
	if wild {
		base = filepath.Dir(base)
	}
	path, base := absolute(dir, origin), absolute(dir, base)
	if _, err := os.Stat(base); err != nil {
		return fmt.Errorf("pattern %s matches no packages: %w", origin, err)
	}
	var found tree
	if wild {
		found.walk(base, nearest(base, "go.mod"))
	}
	if path != filepath.Join(base, "...") {
		found.modules = nil
	}
	if module := nearest(base, "go.mod"); module != "" {
		p.add(module, path, origin, found.sources[module])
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
	module := nearest(dir, "go.mod")
	for _, q := range p.queries {
		if q.Dir == dir || slices.Contains(q.Modules, module) {
			return q
		}
	}
	q := &Query{Dir: dir}
	work, members := workspace(dir)
	switch {
	case module == "" || slices.ContainsFunc(members, func(member string) bool { return sameFile(member, module) }):
		q.work, q.Modules = work, members
	case work != "" && members == nil: // go list will say what is wrong with the file
		q.work = work
		fallthrough
	default:
		q.Dir, q.Modules = module, []string{module}
	}
	p.queries = append(p.queries, q)
	return q
}

// workspace returns the go.work file that the go command would use in dir, and the modules that it lists.
func workspace(dir string) (file string, members []string) {
	switch file = os.Getenv("GOWORK"); file {
	case "off":
		return "", nil
	case "", "auto":
		if dir = nearest(dir, "go.work"); dir == "" {
			return "", nil
		}
		file = filepath.Join(dir, "go.work")
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return file, nil
	}
	work, err := modfile.ParseWork(file, data, nil)
	if err != nil {
		return file, nil
	}
	members = []string{}
	for _, use := range work.Use {
		members = append(members, absolute(filepath.Dir(file), use.Path))
	}
	return file, members
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func sameFile(a, b string) bool {
	statA, errA := os.Stat(a)
	statB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(statA, statB)
}

// nearest returns the first of dir and its parents that holds the named file, or "".
func nearest(dir, name string) string {
	for {
		if stat, err := os.Stat(filepath.Join(dir, name)); err == nil && !stat.IsDir() {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// tree is what lies below a directory.
type tree struct {
	modules []string            // nested ones
	sources map[string][]string // by module, the directories with Go files
}

// walk skips what the go command's wildcard skips. An unreadable directory is left for go list to report.
func (t *tree) walk(dir, module string) {
	entries, _ := os.ReadDir(dir)
	isModule := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() })
	if isModule && dir != module {
		module = dir
		t.modules = append(t.modules, dir)
	}
	if slices.ContainsFunc(entries, snapshot.IsGoFile) {
		if t.sources == nil {
			t.sources = map[string][]string{}
		}
		t.sources[module] = append(t.sources[module], dir)
	}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() || name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules" && module == "" {
			continue
		}
		nested := len(t.modules)
		t.walk(filepath.Join(dir, name), module)
		if name == "node_modules" { // go lists the packages there, but its modules are not the user's
			t.modules = t.modules[:nested]
		}
	}
}
