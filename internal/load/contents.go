package load

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// contents is ir.Contents whose functions are checked and lowered when one of the run's programs first asks for them.
type contents struct {
	checker *checker
	pkg     *golist.Package
	files   []*scanned // as in the outline
	outline *ir.Outline
	funcs   []atomic.Pointer[function]
	types   parallel.Memo[string, *ir.TypeDecl]
}

// function is all that outlives the syntax and types of a piece.
type function struct {
	ir        *ir.Func
	declaring []*golist.Package // the Library packages with directives whose declarations it uses
}

func (c *checker) newContents(pkg *golist.Package, files []*scanned) *contents {
	var sketches []*lower.Sketch
	for _, file := range files {
		sketches, file.sketch = append(sketches, file.sketch), nil
	}
	outline := lower.Outline(sketches)
	return &contents{checker: c, pkg: pkg, files: files, outline: outline, funcs: make([]atomic.Pointer[function], outline.Count)}
}

func (c *contents) Outline() *ir.Outline { return c.outline }

func (c *contents) Func(number int) *ir.Func { return c.funcs[number].Load().ir }

func (c *contents) TypeDecl(name string) *ir.TypeDecl {
	return c.types.Get(name, func() *ir.TypeDecl {
		c.checker.mu.Lock()
		defer c.checker.mu.Unlock()
		set := c.checker.set
		set.DeclareType(c.pkg, name)
		return lower.TypeDecl(set.Fset, set.Package(c.pkg), name)
	})
}

// request is the functions that are wanted from one file.
type request struct {
	*contents
	file    int
	numbers []int // within the file
}

// requestsFor groups the entries that are not loaded yet by file, in order.
func requestsFor(entries []ir.Entry) []request {
	type key struct {
		*contents
		file int
	}
	wanted := map[key][]int{}
	for _, e := range entries {
		if c, lazy := e.Package.Contents.(*contents); lazy && c.funcs[e.Number].Load() == nil {
			files := c.outline.Files
			k := key{c, sort.Search(len(files), func(i int) bool { return files[i].End > e.Number })}
			wanted[k] = append(wanted[k], e.Number-files[k.file].First)
		}
	}
	var requests []request
	for _, k := range slices.SortedFunc(maps.Keys(wanted), func(a, b key) int { return cmp.Or(a.pkg.Rank-b.pkg.Rank, a.file-b.file) }) {
		slices.Sort(wanted[k])
		requests = append(requests, request{k.contents, k.file, slices.Compact(wanted[k])})
	}
	return requests
}

// load checks and lowers those of the functions that no program has asked for before.
func (c *checker) load(entries []ir.Entry) {
	if len(requestsFor(entries)) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	requests := requestsFor(entries)
	excerpts := parallel.Map(requests, func(r request) excerpt { return r.files[r.file].excerpt(c.set.Fset, r.numbers) })
	for i, r := range requests {
		c.set.Use(r.pkg, excerpts[i].syntax)
	}
	c.set.Declare()
	for i, r := range requests {
		c.checkImportsOf(r.pkg, r.files[r.file], excerpts[i].syntax)
		funcs := c.lower(r.pkg, excerpts[i])
		for _, number := range r.numbers {
			r.funcs[r.outline.Files[r.file].First+number].Store(cmp.Or(funcs[number], &function{}))
		}
		excerpts[i] = excerpt{}
	}
}

// lower returns the functions of an excerpt by their numbers.
func (c *checker) lower(pkg *golist.Package, e excerpt) map[int]*function {
	unit := lower.Unit{Fset: c.set.Fset, Files: []*ast.File{e.syntax}, Types: c.set.Package(pkg), Info: lower.NewInfo(), Role: c.role(pkg)}
	config := c.config(pkg, func(err error) { c.suspect(pkg, err) })
	config.DisableUnusedImportCheck = true
	underBlankNames(e.pieces, unit, func() { _ = types.NewChecker(config, unit.Fset, unit.Types, unit.Info).Files(unit.Files) })

	funcs := make(map[int]*function, len(e.pieces))
	for i, fn := range lower.Funcs(unit, e.pieces) {
		funcs[e.numbers[i]] = &function{ir: fn}
	}
	for id, obj := range unit.Info.Uses {
		if dep := c.set.WithDirectives(obj); dep != nil && c.isLibrary(dep) {
			i := sort.Search(len(e.pieces), func(i int) bool { return e.pieces[i].End() > id.Pos() })
			if i < len(e.pieces) {
				funcs[e.numbers[i]].declaring = append(funcs[e.numbers[i]].declaring, dep)
			}
		}
	}
	return funcs
}

// underBlankNames calls check with the pieces renamed to _, since the package has their declarations already.
func underBlankNames(pieces []ast.Node, unit lower.Unit, check func()) {
	names := map[*ast.Ident]string{}
	for _, piece := range pieces {
		for _, id := range lower.NamesOf(piece) {
			names[id], id.Name = id.Name, "_"
		}
	}
	check()
	for id, name := range names {
		id.Name = name
		if fn, ok := unit.Info.Defs[id].(*types.Func); ok && fn.Type() != nil {
			unit.Info.Defs[id] = types.NewFunc(id.Pos(), unit.Types, name, fn.Signature())
		} else {
			unit.Info.Defs[id] = unit.Types.Scope().Lookup(name)
		}
	}
}
