package load

import (
	"context"
	"go/token"
	"os"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/declarations"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// analysis is the work on a unit that the cache could not spare.
type analysis struct {
	*unit
	catalog   *declarations.Catalog
	summaries map[*golist.Package]*summary
	libraries parallel.Memo[*golist.Package, *ir.Package]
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

	a := &analysis{unit: u, catalog: &declarations.Catalog{Fset: token.NewFileSet(), Files: u.files}}
	producing := slices.DeleteFunc(slices.Clone(missing), func(top *golist.Package) bool { return !u.reachesClient(top) })
	_, lowered := closure(producing, u.matters)
	full := u.members(missing...)
	u.progress.add(checking, 0, len(full))
	a.summaries = a.summarize(ctx, full, lowered, func() { u.progress.add(checking, 1, 0) })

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

func (a *analysis) outcome(top *golist.Package) (o outcome) {
	if !a.reachesClient(top) {
		return a.plainOutcome(top, a.summaries)
	}
	defer contain("package "+top.Path, &o.Problems)
	program := &ir.Program{Versions: a.versions(top), Library: a.libraryOf(top), Tests: isTest(top)}
	var declaring []*golist.Package
	for _, pkg := range a.members(top) {
		s := a.summaries[pkg]
		o.Problems = append(o.Problems, s.problems...)
		for _, dep := range s.declaring {
			if !slices.Contains(declaring, dep) {
				declaring = append(declaring, dep)
				if library := a.library(dep); library != nil {
					program.Packages = append(program.Packages, library)
				}
			}
		}
		if s.ir != nil {
			program.Packages = append(program.Packages, s.ir)
		}
	}
	if a.summaries[top].ir != nil {
		o.Model = a.Analyze(program)
	}
	return o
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
		if pkg := byPath[path]; pkg != nil && a.isLibrary(pkg) && isSmall(pkg) {
			return a.library(pkg)
		}
		return nil
	}
}

func (u *unit) isLibrary(pkg *golist.Package) bool {
	return !pkg.Standard && !isClient(pkg) && u.role(pkg) == ir.Library
}

// isSmall reports whether lowering would look for hash functions in the package.
func isSmall(pkg *golist.Package) bool {
	var size int64
	for _, name := range pkg.Files() {
		if stat, err := os.Stat(name); err == nil {
			size += stat.Size()
		}
		if size > lower.MaxLibraryBytes {
			return false
		}
	}
	return true
}

// library summarises a Library package, against a selection of declarations of
// its own. That is sound because summaries refer to each other only by name.
func (a *analysis) library(pkg *golist.Package) *ir.Package {
	return a.libraries.Get(pkg, func() *ir.Package {
		s := a.summarize(context.Background(), []*golist.Package{pkg}, map[*golist.Package]bool{pkg: true}, func() {})[pkg]
		if s.crashed {
			panic(s.problems[0])
		}
		return s.ir
	})
}
