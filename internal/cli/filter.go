package cli

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"slices"

	"github.com/kafkalint/kafkalint/analyzers/rekey"
	"github.com/kafkalint/kafkalint/internal/change"
	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/report"
)

// maxStaleShown keeps a baseline that is long out of date from burying the findings.
const maxStaleShown = 10

// filterFlags are the flags that hide old findings.
type filterFlags struct {
	baseline *string // nil leaves it to the configuration
	rev      string
}

func (f *filterFlags) register(flags *flag.FlagSet) {
	flags.Func("baseline", "hide the findings that 'kafkalint baseline' recorded in this `file`, instead of the configured one; empty for none",
		func(file string) error { f.baseline = &file; return nil })
	flags.StringVar(&f.rev, "new-from-rev", "", "report only what the changes introduce since this git `revision`")
}

// filter hides old findings.
type filter struct {
	baselines map[string]report.Baseline // by file; nil leaves them to the configuration
	base      *change.Base               // nil if there is no revision to compare with
}

func (f filter) close() {
	if f.base != nil {
		f.base.Close()
	}
}

// openFilter reads what the flags name, so that a mistake in them is reported before a long analysis.
func (a *app) openFilter(ctx context.Context, flags filterFlags, opts check.Options) (f filter, err error) {
	if flags.baseline != nil {
		var files []string
		if *flags.baseline != "" {
			files = append(files, a.abs(*flags.baseline))
		}
		if f.baselines, err = readBaselines(files); err != nil {
			return filter{}, err
		}
	}
	if flags.rev != "" {
		f.base = &change.Base{Dir: a.dir, Analyze: a.analyseIn(opts)}
		if f.base.Repo, err = gitdiff.Open(ctx, a.dir); err == nil {
			f.base.Commit, err = f.base.Repo.Commit(ctx, flags.rev)
			if err != nil && flags.rev == "HEAD" { // before the first commit, everything is new
				f.base, err = nil, nil
			}
		}
		if err != nil {
			return filter{}, fmt.Errorf("-new-from-rev: %w", err)
		}
	}
	return f, nil
}

func readBaselines(files []string) (map[string]report.Baseline, error) {
	baselines := map[string]report.Baseline{}
	for _, file := range files {
		baseline, err := report.ReadBaseline(file)
		if err != nil {
			return nil, fmt.Errorf("baseline: %w", err)
		}
		baselines[file] = baseline
	}
	return baselines, nil
}

// sifted is a run's findings, with their fingerprints, after the filter.
type sifted struct {
	kept       []finding.Finding
	suppressed []finding.Finding // by a comment or a baseline
	hidden     int               // how many of the run's own findings are not kept
	notes      []string          // about baseline entries that match nothing, and a revision that does not load
	errors     []error           // of the run and of the comparison
}

func (f filter) sift(ctx context.Context, tree *report.Tree, result *check.Result) (s sifted, err error) {
	if f.baselines == nil {
		if f.baselines, err = readBaselines(result.Baselines()); err != nil {
			return s, err
		}
	}
	s.hidden, s.errors = len(result.Findings), result.Errors
	all := change.Fingerprinted(tree, result)
	reported := all[:len(result.Findings)]
	for _, file := range slices.Sorted(maps.Keys(f.baselines)) {
		s.notes = append(s.notes, staleEntries(tree, file, f.baselines[file], result, reported)...)
		for i := range reported {
			if _, ok := f.baselines[file][reported[i].Fingerprint]; ok {
				reported[i].Suppression = &finding.Suppression{Reason: "recorded in " + tree.RepoPath(file)}
			}
		}
	}
	if f.base != nil {
		diff, err := f.base.Repo.Diff(ctx, f.base.Commit, "")
		if err != nil {
			return s, fmt.Errorf("-new-from-rev: %w", err)
		}
		outcome := f.base.Compare(ctx, diff, result, all)
		if ctx.Err() != nil {
			return s, ctx.Err()
		}
		all, s.errors = outcome.Findings, slices.Concat(s.errors, outcome.Errors)
		if notice := outcome.Notice(); notice != "" {
			s.notes = append(s.notes, notice)
		}
	}
	slices.SortFunc(all, finding.Compare)
	for _, x := range all {
		if x.Suppression == nil {
			s.kept = append(s.kept, x)
		} else {
			s.suppressed = append(s.suppressed, x)
		}
	}
	s.hidden -= countFunc(s.kept, func(x finding.Finding) bool { return x.Rule != rekey.Rule.Name })
	return s, nil
}

// staleEntries words the entries that match no finding, although their module was checked whole and their rule was on.
func staleEntries(tree *report.Tree, file string, baseline report.Baseline, result *check.Result, found []finding.Finding) []string {
	if len(result.Errors) > 0 {
		return nil
	}
	var stale []string
	for _, dir := range slices.Sorted(maps.Keys(result.Whole)) {
		for _, id := range baseline.Unmatched(tree, dir, found) {
			if result.Whole[dir].Severity(id.Rule, finding.Warning) != finding.Off {
				stale = append(stale, fmt.Sprintf("no longer found: %s in %s, at %q", id.Rule, id.File, id.Code))
			}
		}
	}
	if len(stale) == 0 {
		return nil
	}
	advice := fmt.Sprintf("%s holds %s that could hide a new one; record it again", tree.Path(file), count(len(stale), "outdated finding"))
	return append(stale[:min(len(stale), maxStaleShown)], advice)
}
