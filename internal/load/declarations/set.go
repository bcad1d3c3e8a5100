// Package declarations type-checks just the declarations that some code needs,
// and more as more code comes. Most packages are never read, and of the rest
// no function body is parsed.
package declarations

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/kafkalint/kafkalint/internal/load/golist"
)

// Config is what a Set needs to know. Source and HasCode are called concurrently.
type Config struct {
	Fset  *token.FileSet
	Sizes types.Sizes
	// Source lends the text of a file to use.
	Source func(pkg *golist.Package, name string, use func([]byte))
	// HasCode reports whether code may be checked as part of the package, and so use all that is in it.
	HasCode func(*golist.Package) bool
	// Suspect is told of each such package whose declarations seem faulty, with the type error if there is one.
	Suspect func(*golist.Package, error)
}

// Set is the declarations that have been selected so far. It is not safe for concurrent use.
type Set struct {
	Config
	parts   map[*golist.Package]*part
	pending map[*golist.Package]map[string]bool // names wanted from packages that are not read yet

	mentioned map[member]bool
	waiting   map[member][]func() // what to select if the member is mentioned

	packages map[*golist.Package]*types.Package
	origins  map[*types.Package]*golist.Package
	grown    map[*part]bool      // those with declarations that have no types yet
	trivial  map[*ast.Field]bool // the fields that were checked with a trivial type
	stale    bool                // the types cannot be built on: one of those fields is now needed, or checking panicked
}

// part is what is selected from one package.
type part struct {
	*index
	kept    map[*declaration]bool
	order   []*declaration
	checker *types.Checker
	checked int // how many in order it has seen
}

// New returns an empty set.
func New(config Config) *Set {
	s := &Set{
		Config: config, parts: map[*golist.Package]*part{}, pending: map[*golist.Package]map[string]bool{},
		mentioned: map[member]bool{{name: "Error"}: true}, waiting: map[member][]func(){}, grown: map[*part]bool{},
	}
	s.forgetTypes()
	return s
}

func (s *Set) forgetTypes() {
	s.packages, s.origins, s.trivial = map[*golist.Package]*types.Package{}, map[*types.Package]*golist.Package{}, map[*ast.Field]bool{}
	for _, p := range s.parts {
		p.checker, p.checked, s.grown[p] = nil, 0, true
	}
}

// Declare gives types to all that has been selected. It may replace those that it gave before.
func (s *Set) Declare() {
	if s.readPending(); s.stale {
		s.forgetTypes()
	}
	s.stale = true
	for _, p := range slices.SortedFunc(maps.Keys(s.grown), func(a, b *part) int { return a.pkg.Rank - b.pkg.Rank }) {
		if p.checker == nil {
			config := s.TypesConfig(p.pkg)
			config.IgnoreFuncBodies, config.Error = true, func(err error) {
				if s.HasCode(p.pkg) {
					s.Suspect(p.pkg, err)
				}
			}
			p.checker = types.NewChecker(config, s.Fset, s.Package(p.pkg), nil)
		}
		_ = p.checker.Files(s.unchecked(p))
		if p.checked = len(p.order); p.redeclares && s.HasCode(p.pkg) {
			s.Suspect(p.pkg, nil)
		}
	}
	s.stale = false
	clear(s.grown)
}

// DeclareType declares a type with its constants and all its methods, the promoted ones too.
func (s *Set) DeclareType(pkg *golist.Package, name string) {
	s.want(pkg, name)
	s.Declare()
	obj := s.Package(pkg).Scope().Lookup(name)
	if obj == nil {
		return
	}
	s.keepMethods(obj.Type(), map[*types.Named]bool{})
	if _, basic := obj.Type().Underlying().(*types.Basic); basic {
		p := s.parts[pkg]
		for _, c := range p.constants {
			p.parse(c, nil)
			for _, d := range c.constants {
				s.keep(p, d)
			}
		}
	}
	s.Declare()
}

func (s *Set) keepMethods(t types.Type, seen map[*types.Named]bool) {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if seen[named.Origin()] {
			return
		}
		seen[named.Origin()] = true
		if p := s.parts[s.origins[named.Obj().Pkg()]]; p != nil {
			for _, method := range p.methods[named.Obj().Name()] {
				s.keepMethod(p, method)
			}
		}
	}
	if structure, ok := t.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if field.Embedded() {
				s.keepMethods(field.Type(), seen)
			}
		}
	}
}

// Package returns what has been declared of pkg, which may be nothing.
func (s *Set) Package(pkg *golist.Package) *types.Package {
	out := s.packages[pkg]
	if out == nil {
		out = types.NewPackage(pkg.Path, pkg.Name)
		out.MarkComplete()
		s.packages[pkg], s.origins[out] = out, pkg
	}
	return out
}

// WithDirectives returns the listed package that a declaration is in, if that may hold a directive, and otherwise nil.
func (s *Set) WithDirectives(obj types.Object) *golist.Package {
	if p := s.parts[s.origins[obj.Pkg()]]; p != nil && p.directives {
		return p.pkg
	}
	return nil
}

// TypesConfig returns a configuration that takes the imports of pkg from the set.
func (s *Set) TypesConfig(pkg *golist.Package) *types.Config {
	return &types.Config{FakeImportC: true, Sizes: s.Sizes, Importer: importer{s, pkg}}
}

// importer resolves the imports of one package.
type importer struct {
	set  *Set
	from *golist.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	dep := i.from.Import(path)
	if dep == nil || dep.Name == "" {
		return nil, errors.New("the go command did not find it")
	}
	return i.set.Package(dep), nil
}
