package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/review/host"
)

// preview is the host of a dry run, or of a merge queue: it answers from the clone, and prints what it is sent.
type preview struct {
	out      io.Writer
	checkout *checkedOut
}

// newPreview settles what the checkout is compared with, which no host will say.
func (r *run) newPreview(ctx context.Context) (host.Host, error) {
	job := r.Settings.job
	if job.queued && r.Settings.Base == "" {
		if r.checkout.commit != job.head {
			return nil, fmt.Errorf("the checkout is at %.12s, and the merge queue's commit is %.12s", r.checkout.commit, job.head)
		}
		r.checkout.before = job.base
		return preview{out: r.Stdout, checkout: &r.checkout}, nil
	}
	// GitLab names the merge base itself, so a shallow clone need not hold the history that leads to it.
	if base := cmp.Or(r.checkout.mergeTarget(job.head), job.base); r.Settings.tokenless && r.Settings.Base == "" && base != "" {
		r.checkout.before = base
		return preview{out: r.Stdout, checkout: &r.checkout}, nil
	}
	candidates := []string{"origin/HEAD", "origin/main", "origin/master", "main", "master"}
	switch target := r.checkout.mergeTarget(job.head); {
	case r.Settings.Base != "":
		candidates = []string{r.Settings.Base}
	case target != "":
		candidates = []string{target}
	case job.base != "":
		candidates = []string{job.base}
	}
	var err error
	for _, base := range candidates {
		if r.checkout.before, err = r.repo.MergeBase(ctx, base); err == nil {
			return preview{out: r.Stdout, checkout: &r.checkout}, nil
		}
	}
	if len(candidates) > 1 {
		return nil, errors.New("found no default branch to compare with; pass -base")
	}
	return nil, fmt.Errorf("a dry run fetches nothing, and %w", err)
}

func (p preview) Change(context.Context) (host.Change, error) {
	return host.Change{Base: p.checkout.before, Head: p.checkout.commit}, nil
}

func (p preview) MergeBase(context.Context) (string, error) { return p.checkout.before, nil }

func (p preview) Files(context.Context, []string) (map[string]*gitdiff.File, error) {
	if p.checkout.diff == nil {
		return nil, errors.New("git could not compare the working tree with its base; a shallow clone may need more history")
	}
	return p.checkout.diff.Files, nil
}

func (preview) Comments(context.Context) ([]host.Comment, error) { return nil, nil }

func (p preview) PostReview(_ context.Context, drafts []host.Draft) ([]error, error) {
	for _, d := range drafts {
		title := fmt.Sprintf("Comment on %s:%d", d.File.Path, d.Lines[0].Number)
		if len(d.Lines) > 1 {
			title += fmt.Sprintf("-%d", d.Lines[len(d.Lines)-1].Number)
		}
		if err := p.print(title, d.Body("")); err != nil {
			return nil, err
		}
	}
	return make([]error, len(drafts)), nil
}

func (p preview) PostSummary(_ context.Context, body string) error { return p.print("Summary", body) }

func (p preview) Edit(_ context.Context, _ host.Comment, body string) error {
	return p.print("Edit", body)
}

// print shows a comment as a reader would see it, without its markers.
func (p preview) print(title, body string) error {
	text := report.Inert(title) + "\n"
	_, body, _ = strings.Cut(body, "\n\n")
	for line := range strings.SplitSeq(body, "\n") {
		line, _, _ = strings.Cut(line, " "+host.MarkerStart)
		text += strings.TrimRight(report.Inert("  | "+line), " ") + "\n"
	}
	_, err := fmt.Fprintln(p.out, text)
	return err
}
