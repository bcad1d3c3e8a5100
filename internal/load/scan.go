package load

import (
	"bytes"
	"cmp"
	"context"
	"go/ast"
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

// scanJob is a file to scan.
type scanJob struct {
	name     string
	role     ir.Role
	watched  bool
	outlined bool // its functions may be asked for
}

// scanned is all that outlives the syntax of a file.
type scanned struct {
	name       string
	directives []directive.Directive
	faults     []fault

	// These are only set if it is outlined.
	src    []byte
	sketch *lower.Sketch // until the outline is made
	spans  []span
}

// summary is the scan of a package.
type summary struct {
	files    []*scanned
	problems []string
}

func directivesOf(files []*scanned) (all []directive.Directive) {
	for _, file := range files {
		all = append(all, file.directives...)
	}
	return all
}

// scan gives the outcomes for a unit that reaches no client: only its syntax
// is checked. That is so quick that all its tops share one cache entry.
func (u *unit) scan() []outcome {
	var outcomes []outcome
	key := u.key("scan", u.tops...)
	if u.cache.Get(key, &outcomes) {
		return outcomes
	}
	summaries := u.scanPackages(u.members(u.tops...), nil)
	outcomes = parallel.Map(u.tops, func(top *golist.Package) outcome { return u.plainOutcome(top, summaries) })
	u.save(key, outcomes)
	return outcomes
}

// scanRest checks the syntax of the matched packages that are part of no
// program: a client's own, those of the standard library, and other dependencies.
func (u *unit) scanRest() (problems []string) {
	rest := slices.DeleteFunc(slices.Clone(u.roots), u.isMember)
	for _, s := range u.scanPackages(rest, nil) {
		problems = append(problems, s.problems...)
	}
	return problems
}

func (u *unit) scanPackages(packages []*golist.Package, outlined map[*golist.Package]bool) map[*golist.Package]*summary {
	var jobs []scanJob
	for _, pkg := range packages {
		for _, name := range pkg.Files() {
			jobs = append(jobs, scanJob{name, u.role(pkg), u.isWatched(pkg), outlined[pkg]})
		}
	}
	files := parallel.Map(jobs, u.scanFile)

	summaries := make(map[*golist.Package]*summary, len(packages))
	for _, pkg := range packages {
		count := len(pkg.GoFiles) + len(pkg.CgoFiles)
		var faults []fault
		for _, file := range files[:count] {
			faults = append(faults, file.faults...)
		}
		summaries[pkg], files = &summary{files[:count], u.describe(pkg, faults)}, files[count:]
	}
	return summaries
}

// plainOutcome is the outcome for a top that reaches no client.
func (u *unit) plainOutcome(top *golist.Package, summaries map[*golist.Package]*summary) outcome {
	o := outcome{Model: &model.Program{Package: top.Path, Tests: isTest(top), Gaps: u.forkGaps(top)}}
	for _, pkg := range u.members(top) {
		s := summaries[pkg]
		o.Problems = append(o.Problems, s.problems...)
		o.Model.Directives = append(o.Model.Directives, directivesOf(s.files)...)
	}
	return o
}

func (l *loader) scanFile(job scanJob) *scanned {
	scan := func() *scanned {
		out := &scanned{name: job.name}
		l.files.Lend(job.name, job.watched, func(src []byte, unread error) {
			fset := token.NewFileSet()
			file, err := parser.ParseFile(fset, job.name, src, withComments)
			out.directives, out.faults = directive.Scan(fset, file, lower.ClassOf(fset, file, job.role)), faultsOf(cmp.Or(unread, err))
			if job.outlined {
				out.src, out.sketch, out.spans = bytes.Clone(src), lower.NewSketch(fset, file), spansOf(fset, file)
			}
		})
		return out
	}
	if job.outlined { // too large to keep beyond the analysis of one module
		return scan()
	}
	return l.scans.Get(job, scan)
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
				l.scanFile(scanJob{name: filepath.Join(dir, entry.Name()), role: ir.Own, watched: l.cache != nil})
			}
		}
	}
}

func requiresClient(q *golist.Query) bool {
	return slices.ContainsFunc(q.Required(), func(module string) bool { return registry.Owner(module) != nil })
}

// parse returns as much of one of a package's files as can be read and parsed.
func (l *loader) parse(fset *token.FileSet, pkg *golist.Package, name string, mode parser.Mode) (file *ast.File) {
	l.files.Lend(name, l.isWatched(pkg), func(src []byte, _ error) {
		file, _ = parser.ParseFile(fset, name, src, mode|parser.SkipObjectResolution)
	})
	return file
}
