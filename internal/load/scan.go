package load

import (
	"context"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
	"github.com/kafkalint/kafkalint/internal/lower"
	"github.com/kafkalint/kafkalint/internal/model"
)

const withComments = parser.ParseComments | parser.SkipObjectResolution

// findings is what there is to know of the user's code where no client is involved.
type findings struct {
	directives []directive.Directive
	faults     []fault
}

// scan gives the outcomes for a unit that reaches no client: only its syntax
// is checked. That is so quick that all its tops share one cache entry.
func (u *unit) scan() []outcome {
	var outcomes []outcome
	key := u.key("scan", u.tops...)
	if u.cache.Get(key, &outcomes) {
		return outcomes
	}
	summaries := u.scanPackages(u.members(u.tops...))
	outcomes = parallel.Map(u.tops, func(top *golist.Package) outcome { return u.plainOutcome(top, summaries) })
	u.save(key, outcomes)
	return outcomes
}

// scanRest checks the syntax of the matched packages that are part of no
// program: a client's own, those of the standard library, and other dependencies.
func (u *unit) scanRest() (problems []string) {
	rest := slices.DeleteFunc(slices.Clone(u.roots), u.isMember)
	for _, s := range u.scanPackages(rest) {
		problems = append(problems, s.problems...)
	}
	return problems
}

func (u *unit) scanPackages(packages []*golist.Package) map[*golist.Package]*summary {
	var names []string
	for _, pkg := range packages {
		names = append(names, pkg.Files()...)
	}
	parallel.Map(names, u.scanFile)

	summaries := make(map[*golist.Package]*summary, len(packages))
	for _, pkg := range packages {
		var all findings
		for _, name := range pkg.Files() {
			file := u.scanFile(name)
			all = findings{append(all.directives, file.directives...), append(all.faults, file.faults...)}
		}
		summaries[pkg] = &summary{ir: &ir.Package{Directives: all.directives}, problems: u.describe(pkg, all.faults)}
	}
	return summaries
}

// plainOutcome is the outcome for a top that reaches no client.
func (u *unit) plainOutcome(top *golist.Package, summaries map[*golist.Package]*summary) outcome {
	o := outcome{Model: &model.Program{Package: top.Path, Tests: isTest(top)}}
	for _, pkg := range u.members(top) {
		s := summaries[pkg]
		o.Problems = append(o.Problems, s.problems...)
		if s.ir != nil {
			o.Model.Directives = append(o.Model.Directives, s.ir.Directives...)
		}
	}
	return o
}

func (l *loader) scanFile(name string) findings {
	return l.scans.Get(name, func() findings {
		src, err := l.files.Read(name, true)
		if err != nil {
			return findings{faults: faultsOf(err)}
		}
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, name, src, withComments)
		return findings{directive.Scan(fset, file, lower.ClassOf(fset, file, ir.Own)), faultsOf(err)}
	})
}

// scanAhead starts on scan's work while go list runs, unless a go.mod shows that it would be wasted.
func (l *loader) scanAhead(ctx context.Context, q *golist.Query) {
	if requiresClient(q) {
		return
	}
	for _, dir := range q.Sources {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if ctx.Err() != nil {
				return
			}
			if snapshot.IsGoFile(entry) && (q.Tests || !strings.HasSuffix(entry.Name(), "_test.go")) {
				l.scanFile(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

func requiresClient(q *golist.Query) bool {
	return slices.ContainsFunc(q.Required(), func(module string) bool { return registry.Owner(module) != nil })
}
