package cli

import (
	"context"
	"flag"
	"fmt"
	"slices"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/report"
)

// filterFlags are the flags that hide old findings.
type filterFlags struct{ baseline, rev string }

func (f *filterFlags) register(flags *flag.FlagSet) {
	flags.StringVar(&f.baseline, "baseline", "", "hide the findings recorded in this `file` by 'kafkalint baseline'")
	flags.StringVar(&f.rev, "new-from-rev", "", "report only findings on, or with evidence on, lines changed since this git `revision`")
}

// filter hides old findings.
type filter struct {
	baseline report.Baseline
	repo     *gitdiff.Repo // nil without -new-from-rev
	commit   string
}

// openFilter reads what the flags name, so that a mistake in them is reported before a long analysis.
func (a *app) openFilter(ctx context.Context, flags filterFlags) (f filter, err error) {
	if flags.baseline != "" {
		if f.baseline, err = report.ReadBaseline(a.abs(flags.baseline)); err != nil {
			return filter{}, fmt.Errorf("baseline: %w", err)
		}
	}
	if flags.rev != "" {
		if f.repo, err = gitdiff.Open(ctx, a.dir); err == nil {
			f.commit, err = f.repo.Commit(ctx, flags.rev)
		}
		if err != nil {
			return filter{}, fmt.Errorf("-new-from-rev: %w", err)
		}
	}
	return f, nil
}

// keepNew returns the findings that are not hidden. They must have their fingerprints.
func (f filter) keepNew(ctx context.Context, all []finding.Finding) ([]finding.Finding, error) {
	kept := slices.DeleteFunc(slices.Clone(all), func(x finding.Finding) bool { return f.baseline[x.Fingerprint] })
	if f.repo == nil {
		return kept, nil
	}
	diff, err := f.repo.Diff(ctx, f.commit, "")
	if err != nil {
		return nil, fmt.Errorf("-new-from-rev: %w", err)
	}
	return slices.DeleteFunc(kept, func(x finding.Finding) bool { return !diff.Touches(x) }), nil
}
