// Package load is the standalone command's way from package patterns to models.
// It compiles nothing, type-checks only the functions that the analysis asks for
// and the declarations that those use, and caches each program's model.
// See docs/performance.md.
package load

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
	"github.com/kafkalint/kafkalint/internal/load/store"
	"github.com/kafkalint/kafkalint/internal/model"
)

// maxModulesAtOnce bounds memory on a large machine. Each module has go
// commands of its own, and those and its analysis use every processor anyway.
const maxModulesAtOnce = 8

// Options says what to load and how to model it.
type Options struct {
	Dir      string   // the working directory; absolute
	Patterns []string // as for the go command; none means ./...
	Tags     string   // as for go build -tags

	// Tests, if set, says whether the test files of a module count.
	Tests func(moduleDir string) bool
	// Excluded, if set, says whether to leave out a module that a wildcard finds below its directory.
	Excluded func(moduleDir string) bool
	// Progress, if set, is told what the run is doing, by one goroutine at a time.
	Progress func(stage string, done, total int)
	// Analyze models a program that reaches a client. It is called concurrently.
	// Its result is cached, so it must depend on nothing but its argument.
	Analyze func(*ir.Program) *model.Program
}

// Program is the model of a top: a matched package that no other one imports.
type Program struct {
	Model             *model.Program
	Module, ModuleDir string
}

// Result is the outcome of a run that could list some packages.
type Result struct {
	Programs []Program // in the same order on every run
	Errors   []error   // what could not be checked, and why
	Whole    []string  // the directories of the modules of which every package was matched and loaded
	LeftOut  []string  // the files that import a client or a framework, and that build constraints exclude
	Overlay  golist.Overlay
}

// loader holds what the modules of one run share.
type loader struct {
	Options
	cache    *store.Store
	files    *snapshot.Files
	scans    parallel.Memo[scanJob, *scanned]
	progress progress
}

// Run models the programs that the patterns match. It fails if it cannot list
// any module; every lesser fault is in Result.Errors.
func Run(ctx context.Context, opts Options) (*Result, error) {
	if len(opts.Patterns) == 0 {
		opts.Patterns = []string{"./..."}
	}
	overlay, err := golist.ReadOverlay(opts.Dir)
	if err != nil {
		return nil, err
	}
	l := &loader{Options: opts, cache: store.Open(), files: snapshot.New(overlay), progress: progress{report: opts.Progress}}
	defer l.cache.Close()

	queries, errs := golist.Plan(opts.Dir, opts.Patterns, opts.Excluded)
	for _, q := range queries {
		q.Overlay, q.Tags, q.Tests = overlay, opts.Tags, opts.Tests != nil && slices.ContainsFunc(q.Modules, opts.Tests)
	}
	l.progress.add(listing, 0, len(queries))
	slots := make(chan struct{}, maxModulesAtOnce)
	answers := parallel.Map(queries, func(q *golist.Query) answer {
		slots <- struct{}{}
		defer func() { <-slots }()
		return l.answer(ctx, q)
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	result := &Result{Errors: errs, Overlay: overlay}
	matched, said, listed := map[string]bool{}, map[string]bool{}, false
	for i, a := range answers {
		listed = listed || a.listed
		result.Programs = append(result.Programs, a.programs...)
		for _, problem := range a.problems {
			if !said[problem] { // modules may share a broken package
				said[problem], result.Errors = true, append(result.Errors, errors.New(problem))
			}
		}
		if len(a.problems) == 0 {
			result.Whole, result.LeftOut = append(result.Whole, queries[i].Whole...), append(result.LeftOut, a.leftOut...)
		}
		for _, p := range queries[i].Patterns {
			matched[p.Origin] = matched[p.Origin] || !a.listed || a.matched[p.Text]
		}
	}
	if !listed {
		return nil, errors.Join(result.Errors...)
	}
	for _, pattern := range opts.Patterns {
		if ok, asked := matched[pattern]; asked && !ok {
			result.Errors = append(result.Errors, fmt.Errorf("pattern %s matches no packages; check the path, and whether the files need -tags", pattern))
		}
	}
	return result, nil
}

// answer is the outcome of one query.
type answer struct {
	listed   bool
	matched  map[string]bool // the patterns that matched something
	programs []Program
	problems []string // sorted, each once
	leftOut  []string
}

func (l *loader) answer(ctx context.Context, q *golist.Query) (a answer) {
	defer func() {
		a.problems = distinct(a.problems)
	}()
	defer contain("the packages in "+q.Dir, &a.problems)

	list, err := q.Run(ctx, l.cache, l.files, func(ctx context.Context) { l.scanAhead(ctx, q) })
	l.progress.add(listing, 1, 0)
	if err != nil {
		return answer{problems: []string{err.Error()}}
	}
	a.listed, a.matched = true, map[string]bool{}
	for _, pkg := range list.Packages {
		for _, pattern := range pkg.Match {
			a.matched[pattern] = true
		}
	}

	u := newUnit(l, q, list)
	a.problems = slices.Concat(u.listingProblems(), u.patternProblems(), u.scanRest())
	a.leftOut = u.leftOut()
	var outcomes []outcome
	if slices.ContainsFunc(u.tops, u.reachesClient) {
		a.problems = append(a.problems, u.languageProblems()...)
		outcomes = u.analyze(ctx)
	} else {
		outcomes = u.scan()
	}
	for i, o := range outcomes {
		a.problems = append(a.problems, o.Problems...)
		if o.Model != nil {
			a.programs = append(a.programs, u.program(u.tops[i], o.Model))
		}
	}
	return a
}

// outcome is what the cache holds for a top.
type outcome struct {
	Model    *model.Program // nil if the analysis crashed
	Problems []string
}

// save keeps value for later runs, unless the files that key stands for are not those that were read.
func (l *loader) save(key store.Key, value any) {
	if !l.files.Changed() {
		l.cache.Put(key, value)
	}
}
