package review

import (
	"context"
	"slices"

	"github.com/kafkalint/kafkalint/internal/change"
	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/source"
)

// verdict is what a run has learned about the change.
type verdict struct {
	all        []finding.Finding
	introduced []finding.Finding
	errors     []error // of the checkout
	estimated  bool    // the code before the change could not be checked, so changed lines decided
	uncompared bool    // for the same reason, a rekey finding may be out of sight
	unchecked  bool    // some packages of the checkout did not load
}

// judge finds what the change introduces, given the result of checking the checkout.
func (r *run) judge(ctx context.Context, now *check.Result) (verdict, error) {
	all := change.Fingerprinted(report.NewTree(r.Dir).Within(r.fence), now)[:len(now.Findings)]
	o, err := r.compare(ctx, now, all)
	if ctx.Err() != nil {
		return verdict{errors: now.Errors}, ctx.Err()
	}
	if notice := o.Notice(); notice != "" {
		r.notef("%s", notice)
	}
	errors := slices.Concat(now.Errors, o.Errors)
	return verdict{
		all: all, introduced: o.Findings, errors: errors,
		estimated: o.Estimated, uncompared: o.Unchecked != nil && now.Comparable(), unchecked: len(errors) > 0,
	}, err
}

func (r *run) compare(ctx context.Context, now *check.Result, all []finding.Finding) (change.Outcome, error) {
	if len(all) == 0 && !now.Comparable() {
		return change.Outcome{}, nil
	}
	if unavailable := r.loadBefore(ctx); unavailable != nil {
		findings, err := r.estimate(ctx, all)
		return change.Outcome{Findings: findings, Unchecked: unavailable, Estimated: len(all) > 0}, err
	}
	base := change.Base{Repo: r.repo, Commit: r.checkout.before, Dir: r.Dir, Fence: r.fence, Analyze: r.Analyze}
	defer base.Close()
	return base.Compare(ctx, r.checkout.diff, now, all), nil
}

// estimate keeps the findings that the host's diff affects, for when git cannot give one.
func (r *run) estimate(ctx context.Context, findings []finding.Finding) ([]finding.Finding, error) {
	files, err := r.hostFiles(ctx, findings)
	if err != nil {
		return nil, err
	}
	view := newDiffView(r.repo, files)
	affected := func(at source.Position) bool {
		if file := view.file(at.File); file != nil && len(file.Hunks) == 0 && (file.OldPath == "" || file.OldPath == file.Path) {
			return true // the host withheld the patch; a rename alone has none either
		}
		hunk, i := view.locate(at.File, at.Line)
		return hunk != nil && hunk.Affects(hunk.Lines[i])
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return !slices.ContainsFunc(gitdiff.Places(f), affected)
	}), nil
}
