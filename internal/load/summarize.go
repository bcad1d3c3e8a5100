package load

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/abridge"
	"github.com/kafkalint/kafkalint/internal/load/declarations"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// summary is all that outlives the syntax and types of a package.
type summary struct {
	ir        *ir.Package       // only the directives, if no program that reaches a client has the package
	declaring []*golist.Package // the Library packages with directives whose declarations it uses
	problems  []string
	crashed   bool
}

// checked is a package during type-checking.
type checked struct {
	types    *types.Package
	unparsed bool // it has syntax errors, so declarations may be missing
}

// checker type-checks some packages in full, and what they need of all others.
type checker struct {
	*analysis
	selection *declarations.Selection
	packages  map[*golist.Package]*checked
	declaring map[string]*golist.Package // by path, the selected Library packages that have directives
}

// summarize checks the full packages, calling done after each, and lowers those that are in lowered.
func (a *analysis) summarize(ctx context.Context, full []*golist.Package, lowered map[*golist.Package]bool, done func()) map[*golist.Package]*summary {
	c := &checker{analysis: a, packages: map[*golist.Package]*checked{}, declaring: map[string]*golist.Package{}}
	c.selection = a.catalog.Select(full, func(pkg *golist.Package, name string) []byte {
		src, _, _ := a.source(pkg, name)
		return src
	})
	all := slices.Concat(full, c.selection.Packages())
	for _, pkg := range all {
		c.packages[pkg] = &checked{types: types.NewPackage(pkg.Path, pkg.Name)}
		if c.selection.HasDirectives(pkg) && a.isLibrary(pkg) {
			c.declaring[pkg.Path] = pkg
		}
	}
	summaries := make(map[*golist.Package]*summary, len(full))
	for _, pkg := range full {
		summaries[pkg] = &summary{}
	}
	parallel.InOrder(all, func(pkg *golist.Package) []*golist.Package { return pkg.Deps }, func(pkg *golist.Package) {
		switch s := summaries[pkg]; {
		case ctx.Err() != nil:
		case s == nil:
			c.check(pkg, c.selection.Syntax(pkg), nil, types.Config{IgnoreFuncBodies: true, Error: func(error) {}})
		default:
			c.summarizeOne(pkg, lowered[pkg], s)
			done()
		}
	})
	return summaries
}

// source returns the text of a file of a package that is checked in full.
// Protobuf code is large and its functions are never lowered, so it is abridged.
func (u *unit) source(pkg *golist.Package, name string) (src []byte, abridged bool, err error) {
	src, err = u.files.Read(name, pkg.Mutable())
	if lower.IsProtobuf(name) && !declarations.HasDirective(src) {
		return abridge.Source(src), true, err
	}
	return src, false, err
}

func (c *checker) summarizeOne(pkg *golist.Package, lowered bool, s *summary) {
	s.crashed = true
	defer contain("package "+pkg.Path, &s.problems)
	fset := c.catalog.Fset

	var files []*ast.File
	var faults []fault
	var partial []*token.File // abridged, so an import or a variable may only seem unused
	for _, name := range pkg.Files() {
		src, abridged, err := c.source(pkg, name)
		if err != nil {
			faults = append(faults, faultsOf(err)...)
			continue
		}
		file, err := parser.ParseFile(fset, name, src, withComments)
		if abridged {
			neverReturn(file)
			partial = append(partial, fset.File(file.FileStart))
		}
		files, faults = append(files, file), append(faults, faultsOf(err)...)
	}
	c.packages[pkg].unparsed = len(faults) > 0

	// Type errors that follow from a fault reported elsewhere would only bury it.
	explained := c.packages[pkg].unparsed || pkg.Error != nil || slices.ContainsFunc(pkg.Deps, c.isBroken) || pkg.InCycle
	config := types.Config{GoVersion: languageOf(c.moduleOf(pkg)), Error: func(err error) {
		e, ok := errors.AsType[types.Error](err)
		if ok && !explained && !(e.Soft && slices.Contains(partial, fset.File(e.Pos))) && !mayComeFromC(pkg, e) {
			faults = append(faults, fault{fset.Position(e.Pos), e.Msg})
		}
	}}
	var info *types.Info
	if lowered {
		info = lower.NewInfo()
	}
	c.check(pkg, files, info, config)
	s.problems = c.describe(pkg, faults)

	if lowered {
		if isClient(pkg) {
			files = onlyTests(fset, files, info)
		}
		s.ir = lower.Package(lower.Unit{Fset: fset, Files: files, Types: c.packages[pkg].types, Info: info, Role: c.role(pkg)})
		s.declaring = c.declaringIn(info)
	} else {
		s.ir = &ir.Package{}
		for _, file := range files {
			s.ir.Directives = append(s.ir.Directives, directive.Scan(fset, file, lower.ClassOf(fset, file, c.role(pkg)))...)
		}
	}
	s.crashed = false
}

// mayComeFromC reports whether a type error may be only for want of cgo. Without
// it C's types are invalid and its constants unknown, in importers too.
func mayComeFromC(pkg *golist.Package, e types.Error) bool {
	file := e.Fset.File(e.Pos)
	return file != nil && slices.Contains(pkg.CgoFiles, filepath.Base(file.Name())) ||
		strings.Contains(e.Msg, "invalid type") || strings.HasPrefix(e.Msg, "duplicate key unknown ")
}

// onlyTests returns the test files of a client's package, and drops the variables of the others from info.
func onlyTests(fset *token.FileSet, files []*ast.File, info *types.Info) []*ast.File {
	isAPI := func(pos token.Pos) bool { return !strings.HasSuffix(fset.File(pos).Name(), "_test.go") }
	info.InitOrder = slices.DeleteFunc(info.InitOrder, func(init *types.Initializer) bool { return isAPI(init.Rhs.Pos()) })
	return slices.DeleteFunc(files, func(file *ast.File) bool { return isAPI(file.FileStart) })
}

// neverReturn puts an endless loop in each body that abridging emptied, which suits any signature.
func neverReturn(file *ast.File) {
	for node := range ast.Preorder(file) {
		if body, ok := node.(*ast.BlockStmt); ok && len(body.List) == 0 {
			defer func() {
				body.List = []ast.Stmt{&ast.ForStmt{For: body.Lbrace, Body: &ast.BlockStmt{Lbrace: body.Lbrace}}}
			}()
		}
	}
}

func (c *checker) isBroken(pkg *golist.Package) bool {
	return pkg.Error != nil || lacksCgo(pkg) || c.packages[pkg] != nil && c.packages[pkg].unparsed
}

func (c *checker) check(pkg *golist.Package, files []*ast.File, info *types.Info, config types.Config) {
	config.FakeImportC, config.Sizes = true, types.SizesFor("gc", c.Env.GOARCH)
	config.Importer = importer{c, pkg}
	out := c.packages[pkg].types
	defer out.MarkComplete() // even if there were no files, or a panic
	_ = types.NewChecker(&config, c.catalog.Fset, out, info).Files(files)
}

// importer resolves the imports of one package.
type importer struct {
	*checker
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
	if c := i.packages[dep]; c != nil {
		return c.types, nil
	}
	unneeded := types.NewPackage(dep.Path, dep.Name)
	unneeded.MarkComplete()
	return unneeded, nil
}

// declaringIn goes by what the package uses rather than by what was read,
// which depends on the other programs of the run.
func (c *checker) declaringIn(info *types.Info) []*golist.Package {
	if len(c.declaring) == 0 {
		return nil
	}
	used := map[*golist.Package]bool{}
	for _, obj := range info.Uses {
		if obj.Pkg() != nil && c.declaring[obj.Pkg().Path()] != nil {
			used[c.declaring[obj.Pkg().Path()]] = true
		}
	}
	return slices.SortedFunc(maps.Keys(used), func(a, b *golist.Package) int { return strings.Compare(a.Path, b.Path) })
}
