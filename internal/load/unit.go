package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/load/store"
	"github.com/kafkalint/kafkalint/internal/model"
)

// unit is the import graph of one module or workspace.
type unit struct {
	*loader
	*golist.Listing
	query *golist.Query

	roots []*golist.Package // the matched packages, and their tests where those count
	tops  []*golist.Package
	nodes map[*golist.Package]node
	// homes gives, for each of the user's packages, the one top whose program models the functions that nothing mentions.
	homes  map[*golist.Package]*golist.Package
	hosted map[*golist.Package][]string // the same by top, as import paths

	sizes   parallel.Memo[*golist.Package, int64]
	senders parallel.Memo[*golist.Package, bool] // whether it has an interface for sending
}

// node is what follows for a package from all that it imports.
type node struct {
	reaches bool      // it is a client's, or imports one
	matters bool      // it or something that it imports is the user's or a client's
	key     store.Key // of its sources and those of all its imports
}

func newUnit(l *loader, q *golist.Query, list *golist.Listing) *unit {
	u := &unit{loader: l, Listing: list, query: q, nodes: make(map[*golist.Package]node, len(list.Packages))}
	for i, sources := range parallel.Map(list.Packages, u.sourceKey) {
		pkg := list.Packages[i]
		n := node{reaches: isClient(pkg)}
		n.matters = n.reaches || pkg.Own()
		parts := []string{sources.Part()}
		for _, dep := range pkg.Deps {
			d := u.nodes[dep]
			n.reaches, n.matters = n.reaches || d.reaches, n.matters || d.matters
			parts = append(parts, d.key.Part())
		}
		n.key = store.KeyOf(parts...)
		u.nodes[pkg] = n
	}

	var matched, tests []*golist.Package
	for _, pkg := range list.Packages {
		if pkg.ForTest == "" && !pkg.DepOnly {
			matched = append(matched, pkg)
		} else if isTest(pkg) && l.Tests(u.moduleOf(pkg).Dir) {
			tests = append(tests, pkg)
		}
	}
	u.roots, u.tops = slices.Concat(matched, tests), slices.Concat(topsOf(matched), topsOf(tests))
	u.chooseHomes()
	return u
}

// chooseHomes puts each top at home in its own program, and each other package in the first that has it and reaches a client.
func (u *unit) chooseHomes() {
	u.homes, u.hosted = map[*golist.Package]*golist.Package{}, map[*golist.Package][]string{}
	for _, top := range u.tops {
		u.homes[top] = top
	}
	for _, top := range u.tops {
		if !u.reachesClient(top) {
			continue
		}
		homeless, _ := closure([]*golist.Package{top}, func(pkg *golist.Package) bool { return u.matters(pkg) && u.homes[pkg] == nil })
		for _, pkg := range homeless {
			u.homes[pkg], u.hosted[top] = top, append(u.hosted[top], pkg.ImportPath)
		}
	}
}

// sourceKey hashes what one package is made of. The toolchain and the module
// cache hold one content for each directory and version.
func (u *unit) sourceKey(pkg *golist.Package) store.Key {
	module := u.moduleOf(pkg)
	parts := []string{pkg.ImportPath, pkg.Dir, module.Path, pkg.Version(), module.GoVersion, fmt.Sprint(pkg.Own(), pkg.Error != nil)}
	parts = slices.Concat(parts, pkg.GoFiles, pkg.CgoFiles)
	if u.isWatched(pkg) {
		for _, name := range pkg.Files() {
			parts = append(parts, u.files.Digest(name).Content.Part())
		}
	}
	return store.KeyOf(parts...)
}

// isWatched reports whether the files of pkg are hashed, which only the cache needs.
func (l *loader) isWatched(pkg *golist.Package) bool { return l.cache != nil && pkg.Mutable() }

// key names the result of a kind of work on the tops. Messages hold paths relative to the working directory.
func (u *unit) key(work string, tops ...*golist.Package) store.Key {
	parts := []string{work, u.Dir, u.Tags, u.Env.String()}
	for _, top := range tops {
		parts = append(parts, u.nodes[top].key.Part(), strings.Join(u.hosted[top], "\n"))
	}
	return store.KeyOf(parts...)
}

// isTest reports whether pkg has test files, rather than being rebuilt for the tests of another.
func isTest(pkg *golist.Package) bool {
	return pkg.ForTest != "" && (pkg.Path == pkg.ForTest || pkg.Path == pkg.ForTest+"_test")
}

func isClient(pkg *golist.Package) bool { return registry.IsAPI(pkg.Path, pkg.Name) }

// isBuiltIn reports whether pkg is a client's and has no test files, so that none of it is summarised.
func isBuiltIn(pkg *golist.Package) bool { return isClient(pkg) && !isTest(pkg) }

// topsOf returns those of the packages that have code to analyse and that no other such one imports, other than as an example.
func topsOf(packages []*golist.Package) []*golist.Package {
	packages = slices.DeleteFunc(slices.Clone(packages), func(pkg *golist.Package) bool {
		return len(pkg.GoFiles)+len(pkg.CgoFiles) == 0 || isBuiltIn(pkg)
	})
	imports := map[string][]*golist.Package{} // by the importer's folder of examples, if any
	for _, pkg := range packages {
		examples := checkout.Examples(pkg.Path)
		imports[examples] = append(imports[examples], pkg.Deps...)
	}
	imported := map[*golist.Package]bool{}
	for examples, direct := range imports {
		all, _ := closure(direct, nil)
		for _, pkg := range all {
			imported[pkg] = imported[pkg] || !checkout.Illustrates(examples, pkg.Path)
		}
	}
	return slices.DeleteFunc(packages, func(pkg *golist.Package) bool { return imported[pkg] })
}

// closure returns the roots and all that they import, each after its imports,
// and the same as a set. It passes only through imports that within, if set, accepts.
func closure(roots []*golist.Package, within func(*golist.Package) bool) (order []*golist.Package, set map[*golist.Package]bool) {
	set = map[*golist.Package]bool{}
	var visit func(*golist.Package)
	visit = func(pkg *golist.Package) {
		if set[pkg] {
			return
		}
		set[pkg] = true
		for _, dep := range pkg.Deps {
			if within == nil || within(dep) {
				visit(dep)
			}
		}
		order = append(order, pkg)
	}
	for _, root := range roots {
		visit(root)
	}
	return order, set
}

// members returns the packages of the tops' programs whose functions can be followed, each after its imports.
func (u *unit) members(tops ...*golist.Package) []*golist.Package {
	order, _ := closure(tops, u.matters)
	return slices.DeleteFunc(order, func(pkg *golist.Package) bool { return !u.isMember(pkg) })
}

func (u *unit) isMember(pkg *golist.Package) bool {
	return !isBuiltIn(pkg) && u.role(pkg) != ir.Library
}

// versions returns the version of each client package in the top's program.
func (u *unit) versions(top *golist.Package) map[string]string {
	versions := map[string]string{}
	order, _ := closure([]*golist.Package{top}, u.reachesClient)
	for _, pkg := range order {
		if isClient(pkg) {
			versions[pkg.Path] = pkg.Version()
		}
	}
	return versions
}

func (u *unit) reachesClient(pkg *golist.Package) bool { return u.nodes[pkg].reaches }

func (u *unit) matters(pkg *golist.Package) bool { return u.nodes[pkg].matters }

func (u *unit) role(pkg *golist.Package) ir.Role {
	switch {
	case pkg.Own():
		return ir.Own
	case u.reachesClient(pkg):
		return ir.Wrapper
	}
	return ir.Library
}

// moduleOf returns the module of pkg or, for a list of files or the standard library, the one that was asked.
func (u *unit) moduleOf(pkg *golist.Package) golist.Module {
	if pkg.Module == nil {
		return golist.Module{Dir: u.query.Dir}
	}
	return *pkg.Module
}

func (u *unit) program(top *golist.Package, m *model.Program) Program {
	module := u.moduleOf(top)
	return Program{m, module.Path, module.Dir}
}
