package driver

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Options says how an analyzer checks and reports.
type Options struct {
	Rules []*rule.Rule
	// Peers are the rules of all the analyzers that run together, if they are more than Rules.
	Peers []*rule.Rule
	// Config returns the configuration for the package in a directory.
	Config func(dir string) (*policy.Config, error)
	// Hosted is for golangci-lint, which handles //nolint itself and makes an issue of every related place.
	Hosted bool
	// FactsKey, if set, keeps cached facts apart from those with another key. Facts hold absolute paths, in
	// a format private to one build, and golangci-lint shares them between plugin versions and copies of a module.
	FactsKey string
}

// ForRule returns an analyzer for one rule. If config is nil, the nearest configuration file applies.
func ForRule(r *rule.Rule, config *policy.Config, peers ...*rule.Rule) *analysis.Analyzer {
	options := Options{Rules: []*rule.Rule{r}, Peers: peers, Config: discover}
	if config != nil {
		options.Config = func(string) (*policy.Config, error) { return config, nil }
	}
	doc := r.Doc()
	_, body, _ := strings.Cut(doc.Text, doc.Summary)
	analyzer := New(r.Name, doc.Summary+body, options)
	analyzer.URL = doc.URL
	return analyzer
}

// discovered holds the configuration of each directory, so that a package's rules read it once.
var discovered sync.Map

func discover(dir string) (*policy.Config, error) {
	load, _ := discovered.LoadOrStore(dir, sync.OnceValues(func() (*policy.Config, error) { return policy.Discover(dir) }))
	return load.(func() (*policy.Config, error))()
}

// New returns an analyzer.
func New(name, doc string, options Options) *analysis.Analyzer {
	required := engine
	if options.FactsKey != "" {
		required = new(*engine)
		required.Name += fmt.Sprintf("_%.8x", sha256.Sum256([]byte(options.FactsKey))) // facts are cached by this name
	}
	return &analysis.Analyzer{Name: name, Doc: doc, Requires: []*analysis.Analyzer{required}, Run: options.run}
}

func (o Options) run(pass *analysis.Pass) (any, error) {
	r := pass.ResultOf[pass.Analyzer.Requires[0]].(*result)
	if r.model != nil {
		config, err := o.Config(packageDir(pass))
		if err != nil {
			return nil, err
		}
		r.contain(pass.Pkg.Path(), func() {
			verdicts := o.verdicts(pass, r, config)
			slices.SortFunc(verdicts, func(a, b rule.Verdict) int { return finding.Compare(a.Finding, b.Finding) })
			files := &files{pass: pass, foreign: map[string]*token.File{}}
			fixedByImports := sync.OnceValue(func() map[string]bool { return o.fixedByImports(pass, r, config) })
			for _, v := range verdicts {
				f := v.WithFix()
				own := holds(pass, f.At)
				if f.Fix != nil && (v.FixRestsOnImporters(own) && !(own && r.isTop()) || !o.Hosted && !own && fixedByImports()[f.Fix.File]) {
					f.Fix = nil
				}
				pass.Report(o.diagnostic(files, f))
			}
		})
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure != "" {
		pass.Reportf(pass.Files[0].Package, "kafkalint: %v", r.failure)
		r.failure = ""
	}
	return nil, nil
}

// fixedByImports returns the files for which imported packages have fixes of their own. If two packages
// fix one file differently, go vet applies no fix at all, so the importer's wait for the next run.
func (o Options) fixedByImports(pass *analysis.Pass, r *result, config *policy.Config) map[string]bool {
	fixed := map[string]bool{}
	for _, imported := range r.imported() {
		for _, v := range rule.NewJudge(imported, config).Apply(slices.Concat(o.Rules, o.Peers)...) {
			fixed[v.At.File] = fixed[v.At.File] || isRaised(v, imported, pass) && v.WithFix().Fix != nil
		}
	}
	return fixed
}

// verdicts returns those that this package is the first to be able to raise.
func (o Options) verdicts(pass *analysis.Pass, r *result, config *policy.Config) []rule.Verdict {
	judge := func(j *rule.Judge) []rule.Verdict {
		j.LeaveNoLint = o.Hosted
		return j.Apply(o.Rules...)
	}
	isTest := func(file *ast.File) bool { return isTestFile(fileName(pass, file)) }
	inPackage := func(v rule.Verdict) bool { return holds(pass, v.At) }
	var verdicts []rule.Verdict
	if slices.ContainsFunc(pass.Files, func(file *ast.File) bool { return !isTest(file) }) {
		verdicts = rule.DropSpeculative(judge(rule.NewJudge(r.model, config)), r.model)
	}
	if len(verdicts) > 0 {
		raised := map[string]bool{}
		for _, imported := range r.imported() {
			for _, v := range judge(rule.NewJudge(imported, config)) {
				raised[v.Cause] = raised[v.Cause] || isRaised(v, imported, pass)
			}
		}
		verdicts = slices.DeleteFunc(verdicts, func(v rule.Verdict) bool {
			if v.Rule == rule.Directives.Name {
				return !inPackage(v)
			}
			return raised[v.Cause] || v.Curable && !r.isTop()
		})
	}
	if config.Tests && slices.ContainsFunc(pass.Files, isTest) {
		verdicts = append(verdicts, slices.DeleteFunc(judge(rule.NewJudge(r.withTests(), config)), func(v rule.Verdict) bool { return !inPackage(v) })...)
	}
	return verdicts
}

// isRaised reports whether a verdict of an imported package is not left for the package of the pass to raise.
func isRaised(v rule.Verdict, imported *model.Program, pass *analysis.Pass) bool {
	return !v.Curable || checkout.Illustrates(pass.Pkg.Path(), imported.Package)
}

// holds reports whether a position is in the package of the pass.
func holds(pass *analysis.Pass, at source.Position) bool {
	return slices.ContainsFunc(pass.Files, func(file *ast.File) bool { return fileName(pass, file) == at.File })
}

func fileName(pass *analysis.Pass, file *ast.File) string {
	return pass.Fset.Position(file.Package).Filename
}

// diagnostic puts the rule's name in the message, since go vet shows no analyzer's.
func (o Options) diagnostic(files *files, f finding.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: files.pos(f.At), End: files.pos(f.At.End()), Category: f.Rule, Message: f.Rule + ": " + f.Message}
	if o.Hosted && !holds(files.pass, f.At) {
		// Of equal findings golangci-lint caches only the first package's, and would
		// lose it for the others when that package changes or is left out of a run.
		d.Message += " (as used by " + files.pass.Pkg.Path() + ")"
	}
	for _, related := range f.Related {
		if !o.Hosted {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: files.pos(related.At), End: files.pos(related.At.End()), Message: related.Message})
		}
	}
	if f.Fix != nil {
		fix, file := analysis.SuggestedFix{Message: f.Fix.Message}, files.get(f.Fix.File)
		for _, edit := range f.Fix.Edits {
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: file.Pos(edit.Start), End: file.Pos(edit.End), NewText: []byte(edit.Text)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	return d
}

// files turns positions back into those of the pass, adding the files of other packages to its file set.
type files struct {
	pass    *analysis.Pass
	foreign map[string]*token.File
}

func (f *files) get(name string) *token.File {
	for _, syntax := range f.pass.Files {
		if file := f.pass.Fset.File(syntax.FileStart); file.Name() == name {
			return file
		}
	}
	if f.foreign[name] == nil {
		content, _ := os.ReadFile(name) // a build system may hide it, and then only its name is shown
		f.foreign[name] = f.pass.Fset.AddFile(name, -1, len(content))
		f.foreign[name].SetLinesForContent(content)
	}
	return f.foreign[name]
}

func (f *files) pos(at source.Position) token.Pos {
	if !at.IsValid() {
		return token.NoPos
	}
	file := f.get(at.File)
	if at.Line > file.LineCount() {
		return file.Pos(0)
	}
	return file.Pos(file.Offset(file.LineStart(at.Line)) + max(at.Column, 1) - 1)
}
