package load

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// analysis is the work on a unit that the cache could not spare.
type analysis struct {
	*checker
	packages map[*golist.Package]*ir.Package       // the members and carriers of the programs that reach a client
	carriers map[*golist.Package][]*golist.Package // by top
}

// analyze gives the outcome for each top of a unit that reaches a client.
func (u *unit) analyze(ctx context.Context) []outcome {
	outcomes := parallel.Map(u.tops, func(top *golist.Package) (o outcome) {
		if !u.cache.Get(u.key("analyze", top), &o) {
			return outcome{}
		}
		return o
	})
	var missing []*golist.Package
	place := map[*golist.Package]*outcome{}
	for i, top := range u.tops {
		if outcomes[i].Model == nil {
			missing, place[top] = append(missing, top), &outcomes[i]
		}
	}

	a := u.newAnalysis(missing)
	u.progress.add(analysing, 0, len(missing))
	parallel.Each(missing, func(top *golist.Package) {
		if ctx.Err() != nil {
			return
		}
		*place[top] = a.outcome(top)
		u.save(u.key("analyze", top), place[top])
		u.progress.add(analysing, 1, 0)
	})
	return outcomes
}

// newAnalysis checks the syntax of the tops' programs, and outlines those that reach a client.
func (u *unit) newAnalysis(tops []*golist.Package) *analysis {
	producing := slices.DeleteFunc(slices.Clone(tops), func(top *golist.Package) bool { return !u.reachesClient(top) })
	all, outlined := u.members(tops...), u.members(producing...)
	_, isOutlined := closure(producing, u.matters)
	a := &analysis{packages: map[*golist.Package]*ir.Package{}, carriers: map[*golist.Package][]*golist.Package{}}
	for i, carriers := range parallel.Map(producing, u.carriersOf) {
		a.carriers[producing[i]] = carriers
		for _, pkg := range carriers {
			if !isOutlined[pkg] {
				isOutlined[pkg], all, outlined = true, append(all, pkg), append(outlined, pkg)
			}
		}
	}
	u.progress.add(checking, 0, len(all))
	a.checker = newChecker(u, u.scanPackages(all, isOutlined))
	for i, pkg := range parallel.Map(outlined, a.outline) {
		a.packages[outlined[i]] = pkg
	}
	u.progress.add(checking, len(all), 0)
	return a
}

func (a *analysis) outline(pkg *golist.Package) *ir.Package {
	files := a.summaries[pkg].files
	if isClient(pkg) {
		files = slices.DeleteFunc(slices.Clone(files), func(f *scanned) bool { return !strings.HasSuffix(f.name, "_test.go") })
	}
	out := &ir.Package{
		Path: pkg.Path, Name: pkg.Name, Module: a.moduleOf(pkg).Path, Role: a.role(pkg),
		Imports: importPaths(pkg), Directives: directivesOf(files), Contents: a.newContents(pkg, files),
	}
	if out.Role == ir.Library {
		out.Role = ir.Carrier
	}
	return out
}

func (a *analysis) outcome(top *golist.Package) (o outcome) {
	if !a.reachesClient(top) {
		return a.plainOutcome(top, a.summaries)
	}
	defer contain("package "+top.Path, &o.Problems)
	packages := slices.Concat(a.carriers[top], a.members(top))
	program, declaring := a.programOf(top, packages)
	for _, pkg := range packages {
		o.Problems = append(o.Problems, a.summaries[pkg].problems...)
	}
	m := a.Analyze(program)
	m.Gaps = append(m.Gaps, a.forkGaps(top)...)
	m.Directives = append(m.Directives, a.directivesIn(declaring)...)
	for _, pkg := range packages {
		o.Problems = append(o.Problems, a.typeProblems(pkg)...)
	}
	o.Model = m
	return o
}

// programOf also returns a set that gathers the Library packages with directives that the program's
// loaded functions use. What other programs have loaded must not count, since models are cached apart.
func (a *analysis) programOf(top *golist.Package, packages []*golist.Package) (*ir.Program, map[*golist.Package]bool) {
	program := &ir.Program{Versions: a.versions(top), Library: a.libraryOf(top), Tests: isTest(top)}
	elsewhere, declaring := map[string]bool{}, map[*golist.Package]bool{}
	for _, pkg := range packages {
		program.Packages, elsewhere[pkg.Path] = append(program.Packages, a.packages[pkg]), pkg.Own() && a.homes[pkg] != top
	}
	program.Elsewhere = func(path string) bool { return elsewhere[path] }
	program.Load = func(entries []ir.Entry) {
		a.load(entries)
		for _, e := range entries {
			if c, lazy := e.Package.Contents.(*contents); lazy {
				for _, dep := range c.funcs[e.Number].Load().declaring {
					if !slices.Contains(a.carriers[top], dep) {
						declaring[dep] = true
					}
				}
			}
		}
	}
	return program, declaring
}

func (a *analysis) directivesIn(packages map[*golist.Package]bool) (all []directive.Directive) {
	ordered := slices.SortedFunc(maps.Keys(packages), func(a, b *golist.Package) int { return strings.Compare(a.Path, b.Path) })
	summaries := a.scanPackages(ordered, nil)
	for _, pkg := range ordered {
		all = append(all, directivesOf(summaries[pkg].files)...)
	}
	return all
}

// libraryOf returns ir.Program.Library for a top. It answers only for what the
// top imports, since nothing else is in the key under which the model is cached.
func (a *analysis) libraryOf(top *golist.Package) func(path string) *ir.Package {
	var byPath map[string]*golist.Package
	return func(path string) *ir.Package {
		if byPath == nil {
			byPath = map[string]*golist.Package{}
			imports, _ := closure([]*golist.Package{top}, func(pkg *golist.Package) bool { return !pkg.Standard })
			for _, pkg := range imports {
				byPath[pkg.Path] = pkg
			}
		}
		if pkg := byPath[path]; pkg != nil && a.isLibrary(pkg) && sizeOf(pkg) <= lower.MaxLibraryBytes {
			return a.library(pkg)
		}
		return nil
	}
}

func (u *unit) isLibrary(pkg *golist.Package) bool {
	return !pkg.Standard && !isClient(pkg) && u.role(pkg) == ir.Library
}
