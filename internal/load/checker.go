package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/abridge"
	"github.com/kafkalint/kafkalint/internal/load/declarations"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// checker type-checks code for all the programs of a unit.
//
// It sees a package in excerpts, which differ from run to run. So a fault only makes the
// package a suspect, and what is reported comes from then checking the whole of it.
type checker struct {
	*unit
	summaries map[*golist.Package]*summary

	mu       sync.Mutex // guards what follows
	set      *declarations.Set
	opened   map[*scanned]bool
	suspects sync.Map // of *golist.Package

	verdicts  parallel.Memo[*golist.Package, []string]
	libraries parallel.Memo[*golist.Package, *ir.Package]
}

func newChecker(u *unit, summaries map[*golist.Package]*summary) *checker {
	c := &checker{unit: u, summaries: summaries, opened: map[*scanned]bool{}}
	c.set = declarations.New(declarations.Config{
		Fset: token.NewFileSet(), Sizes: types.SizesFor("gc", u.Env.GOARCH), Source: c.source, Suspect: c.suspect,
		HasCode: func(pkg *golist.Package) bool { return u.isMember(pkg) || summaries[pkg] != nil },
	})
	return c
}

// source lends the text of a file, as it was scanned if it was.
func (c *checker) source(pkg *golist.Package, name string, use func([]byte)) {
	if s := c.summaries[pkg]; s != nil {
		if i, ok := slices.BinarySearchFunc(s.files, name, func(f *scanned, name string) int { return strings.Compare(f.name, name) }); ok && s.files[i].src != nil {
			use(s.files[i].src)
			return
		}
	}
	c.files.Lend(name, c.isWatched(pkg), func(src []byte, _ error) { use(src) })
}

func (c *checker) config(pkg *golist.Package, report func(error)) *types.Config {
	config := c.set.TypesConfig(pkg)
	config.GoVersion, config.Error = languageOf(c.moduleOf(pkg)), report
	return config
}

func (c *checker) suspect(pkg *golist.Package, err error) {
	if e, ok := errors.AsType[types.Error](err); !ok || !mayComeFromC(pkg, e) {
		c.suspects.Store(pkg, true)
	}
}

// checkImportsOf looks for an import that a file does not use, which no excerpt can show.
func (c *checker) checkImportsOf(pkg *golist.Package, file *scanned, syntax *ast.File) {
	if c.opened[file] {
		return
	}
	c.opened[file] = true
	unused := map[string]bool{}
	for _, spec := range syntax.Imports {
		if path, _ := strconv.Unquote(spec.Path.Value); spec.Name != nil {
			unused[spec.Name.Name] = spec.Name.Name != "_" && spec.Name.Name != "."
		} else if dep := pkg.Import(path); dep != nil {
			unused[dep.Name] = true
		}
	}
	for qualifier := range abridge.Exported(file.src) {
		if unused[string(qualifier)] {
			unused[string(qualifier)] = false
		}
	}
	for _, isUnused := range unused {
		if isUnused {
			c.suspect(pkg, nil)
		}
	}
}

// typeProblems returns the type errors of a package, if the code that has been loaded showed any.
func (c *checker) typeProblems(pkg *golist.Package) []string {
	// Type errors that follow from a fault reported elsewhere would only bury it.
	if _, suspect := c.suspects.Load(pkg); !suspect || c.isBroken(pkg) || c.hasSyntaxErrors(pkg) || pkg.InCycle || slices.ContainsFunc(pkg.Deps, c.isBroken) {
		return nil
	}
	return c.verdicts.Get(pkg, func() []string {
		c.mu.Lock()
		defer c.mu.Unlock()
		_, faults := c.checkWhole(pkg, nil)
		return c.describe(pkg, faults)
	})
}

// isBroken reports whether pkg has a fault that every program which imports it reports.
// A carrier's syntax error is not one, since to another program it may be a mere library.
func (c *checker) isBroken(pkg *golist.Package) bool {
	return pkg.Error != nil || lacksCgo(pkg) || c.isMember(pkg) && c.hasSyntaxErrors(pkg)
}

func (c *checker) hasSyntaxErrors(pkg *golist.Package) bool {
	return c.summaries[pkg] != nil && len(c.summaries[pkg].problems) > 0
}

// library summarises a Library package, or returns nil if it can hold no hash function.
func (c *checker) library(pkg *golist.Package) *ir.Package {
	return c.libraries.Get(pkg, func() *ir.Package {
		c.mu.Lock()
		defer c.mu.Unlock()
		unit, _ := c.checkWhole(pkg, lower.NewInfo())
		return lower.Package(unit)
	})
}

// checkWhole checks a package apart from what the set has of it.
func (c *checker) checkWhole(pkg *golist.Package, info *types.Info) (unit lower.Unit, faults []fault) {
	unit = lower.Unit{Fset: c.set.Fset, Types: types.NewPackage(pkg.Path, pkg.Name), Info: info, Role: c.role(pkg)}
	unit.Files = parallel.Map(pkg.Files(), func(name string) (file *ast.File) {
		c.source(pkg, name, func(src []byte) { file, _ = parser.ParseFile(unit.Fset, name, src, withComments) })
		return file
	})
	for _, file := range unit.Files {
		c.set.UseImports(pkg, file)
	}
	c.set.Declare()
	config := c.config(pkg, func(err error) {
		if e, ok := errors.AsType[types.Error](err); ok && !mayComeFromC(pkg, e) {
			faults = append(faults, fault{unit.Fset.Position(e.Pos), e.Msg})
		}
	})
	_ = types.NewChecker(config, unit.Fset, unit.Types, info).Files(unit.Files)
	return unit, faults
}

// mayComeFromC reports whether a type error may be only for want of cgo. Without
// it C's types are invalid and its constants unknown, in importers too.
func mayComeFromC(pkg *golist.Package, e types.Error) bool {
	file := e.Fset.File(e.Pos)
	return file != nil && slices.Contains(pkg.CgoFiles, filepath.Base(file.Name())) ||
		strings.Contains(e.Msg, "invalid type") || strings.HasPrefix(e.Msg, "duplicate key unknown ")
}
