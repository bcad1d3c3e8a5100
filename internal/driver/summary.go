// Package driver runs kafkalint's engine and rules under any go/analysis
// driver: go vet, golangci-lint, singlechecker or analysistest.
package driver

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/flow"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/lower"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/rule"
)

// summaries is the fact of a package. Drivers need not pass on the facts of
// indirect imports, so it repeats those that its importers may need. It is free of configuration.
type summaries struct {
	Packages []summary // each after its imports
	Clients  []clientVersion
	Model    []byte // of the package's own program, if it has one
	// Makers holds the models of the packages that make a producer or a message themselves. They may have raised
	// a finding that the packages in between do not have, and that must still not be repeated.
	Makers []summary
	// Failure is a crash in the package or an import. The rules do not run on dependencies, so their importers must report it.
	Failure string
}

type summary struct {
	Path, Module    string
	Role            ir.Role
	Imports         []string // of a dependency
	Lazy            bool     // a library without directives, which a program only takes in if it has a use for it
	MayHash         bool     // a library that the partitioner evaluator may ask for
	MayCarry, Sends bool     // see noteCarrying
	Data            []byte
}

type clientVersion struct{ Path, Version string }

func (*summaries) AFact() {}

func (s *summaries) String() string { return fmt.Sprintf("%d summaries", len(s.Packages)) }

// engine summarises each package, and models those of the user's that reach a client.
var engine = &analysis.Analyzer{
	Name:       "kafkalintmodel",
	Doc:        "works out what a package and its imports do with Kafka",
	FactTypes:  []analysis.Fact{(*summaries)(nil)},
	ResultType: reflect.TypeFor[*result](),
	Run:        summarise,
}

// result is what the engine gives the rules for one package.
type result struct {
	model     *model.Program // nil unless the package is the user's
	withTests func() *model.Program
	imported  func() []*model.Program // the models of its direct imports, and of the makers among the others
	isTop     func() bool

	mu      sync.Mutex
	failure string // an internal one, until it has been reported
}

func summarise(pass *analysis.Pass) (any, error) {
	r := &result{}
	// For a directory with only external tests, golangci-lint also runs a package without files, and crashes if that has a fact.
	if len(pass.Files) == 0 || isStandard(pass) || strings.HasSuffix(pass.Pkg.Path(), ".test") {
		return r, nil
	}
	fact, models := gather(pass)
	r.contain(pass.Pkg.Path(), func() { r.fill(pass, fact, models) })
	if r.failure != "" {
		fact.Failure = r.failure
		pass.ExportPackageFact(fact)
	} else if len(fact.Clients) > 0 {
		r.failure = fact.Failure
	}
	return r, nil
}

// contain turns a panic into a failure. It must not become an error of the pass: go vet shows one only once.
func (r *result) contain(pkg string, body func()) {
	defer func() {
		if p := recover(); p != nil {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.failure = rule.Crash(pkg, p)
		}
	}()
	body()
}

func isStandard(pass *analysis.Pass) bool {
	first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	return (pass.Module == nil || pass.Module.Path == "") && !strings.Contains(first, ".") && first != "command-line-arguments"
}

// fill adds the package of the pass to what gather returned, and exports the fact.
func (r *result) fill(pass *analysis.Pass, fact *summaries, models [][]byte) {
	path, module, version := pass.Pkg.Path(), "", ""
	if pass.Module != nil {
		module, version = pass.Module.Path, pass.Module.Version
	}
	if registry.IsAPI(path, pass.Pkg.Name()) {
		pass.ExportPackageFact(&summaries{Clients: append(fact.Clients, clientVersion{path, version})})
		return
	}
	role := ir.Own
	if version != "" {
		if role = ir.Wrapper; len(fact.Clients) == 0 {
			role = ir.Library
		}
	}
	own := summary{Path: path, Module: module, Role: role}
	unit := lower.Unit{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo, Role: role}
	if role != ir.Own {
		for _, imported := range pass.Pkg.Imports() {
			own.Imports = append(own.Imports, imported.Path())
		}
	}
	pkg := lower.Package(unit)
	if role == ir.Library {
		own.MayHash = pkg != nil && pkg.Contents.Outline().Count > 0
		if noteCarrying(pass, &own, fact.Packages); own.MayCarry && !own.MayHash {
			unit.Role = ir.Carrier // of which the functions are kept in any case
			pkg = lower.Package(unit)
		}
	}
	if pkg == nil {
		return
	}
	pkg.Module = module
	if role == ir.Own {
		r.analyze(pass, fact, pkg)
		r.imported = sync.OnceValue(func() []*model.Program { return decodeModels(models) })
		if len(r.model.Producers)+len(r.model.Sends)+len(r.model.Admin) > 0 {
			fact.Model = encodeModel(r.model)
		}
		if slices.ContainsFunc(r.model.Producers, func(p *model.Producer) bool { return holds(pass, p.Place()) }) ||
			slices.ContainsFunc(r.model.Sends, func(s *model.Send) bool { return holds(pass, s.Message) }) {
			fact.Makers = append(fact.Makers, summary{Path: path, Data: fact.Model})
		}
	}
	if isExternalTest(pass) {
		return
	}
	own.Lazy, own.Data = role == ir.Library && len(pkg.Directives) == 0, ir.Encode(pkg)
	fact.Packages = append(fact.Packages, own)
	pass.ExportPackageFact(fact)
}

// gather merges the facts of the direct imports, and also returns their models.
func gather(pass *analysis.Pass) (merged *summaries, models [][]byte) {
	merged = &summaries{}
	seen, modelled := map[string]bool{}, map[string]bool{}
	for _, imported := range slices.SortedFunc(slices.Values(pass.Pkg.Imports()), func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) }) {
		var fact summaries
		if !pass.ImportPackageFact(imported, &fact) {
			continue
		}
		merged.Failure = cmp.Or(merged.Failure, fact.Failure)
		for _, s := range fact.Packages {
			if !seen[s.Path] {
				seen[s.Path], merged.Packages = true, append(merged.Packages, s)
			}
		}
		for _, c := range fact.Clients {
			if !seen[c.Path] {
				seen[c.Path], merged.Clients = true, append(merged.Clients, c)
			}
		}
		for _, maker := range fact.Makers {
			if !modelled[maker.Path] {
				modelled[maker.Path], merged.Makers, models = true, append(merged.Makers, maker), append(models, maker.Data)
			}
		}
		if fact.Model != nil && !modelled[imported.Path()] {
			models = append(models, fact.Model)
		}
	}
	return merged, models
}

func (r *result) analyze(pass *analysis.Pass, imports *summaries, pkg *ir.Package) {
	packages, clients := imports.Packages, imports.Clients
	analyze := func(tests bool) *model.Program {
		program := &ir.Program{Versions: map[string]string{}, Tests: tests}
		for _, c := range clients {
			program.Versions[c.Path] = c.Version
		}
		if len(clients) > 0 {
			program.Packages = decode(packages)
		}
		program.Packages = append(program.Packages, pkg)
		program.Library = func(path string) *ir.Package { return decodeLibrary(packages, path) }
		return flow.Analyze(program)
	}
	r.model = analyze(false)
	r.withTests = sync.OnceValue(func() *model.Program {
		tested := &model.Program{}
		r.contain(pkg.Path, func() { tested = analyze(true) })
		return tested
	})
	r.isTop = sync.OnceValue(func() bool { return pkg.Name == "main" || !hasImporter(pass) })
}

func encodeModel(program *model.Program) []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(program); err != nil {
		panic(err) // a model holds only plain data
	}
	return data.Bytes()
}

func decodeModels(encoded [][]byte) []*model.Program {
	programs := make([]*model.Program, len(encoded))
	for i, data := range encoded {
		if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&programs[i]); err != nil {
			panic(err) // this executable wrote it
		}
	}
	return programs
}
