package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/kafkalint/kafkalint/internal/gitdiff"
)

// checkedOut is the code being reviewed.
type checkedOut struct {
	commit  string
	parents []string
	job     job
	before  string        // the commit that it is compared with, once known
	diff    *gitdiff.Diff // from before to the working tree, once known
}

func readCheckout(ctx context.Context, repo *gitdiff.Repo, j job) (c checkedOut, err error) {
	c.job = j
	if c.commit, err = repo.Commit(ctx, "HEAD"); err != nil {
		return c, err
	}
	c.parents, err = repo.Parents(ctx, c.commit)
	return c, err
}

// holds reports whether the checkout is of head, or of a trial merge of head.
func (c checkedOut) holds(head string) bool {
	return c.commit == head || c.isJobsTrial(head) || c.mergeTarget(head) != ""
}

// isJobsTrial reports whether the host says that it made the checkout of head. Squashed or rebased, it does not descend from it.
func (c checkedOut) isJobsTrial(head string) bool {
	return c.commit == c.job.trial && head == c.job.head
}

// mergeTarget gives the commit that the checkout merges head with, if it is such a merge.
func (c checkedOut) mergeTarget(head string) string {
	if i := slices.Index(c.parents, head); i >= 0 && len(c.parents) == 2 {
		return c.parents[1-i]
	}
	if !c.isJobsTrial(head) {
		return ""
	}
	if len(c.parents) == 2 {
		return cmp.Or(c.job.target, c.parents[0])
	}
	return c.job.target
}

// findBefore finds the commit that differs from the checkout by the change alone.
func (r *run) findBefore(ctx context.Context) (string, error) {
	if r.checkout.before != "" {
		return r.checkout.before, nil
	}
	for _, head := range []string{r.change.Head, r.Settings.job.head} {
		if head == r.checkout.commit {
			break
		}
		if target := r.checkout.mergeTarget(head); target != "" {
			return target, nil
		}
	}
	if base, err := r.repo.MergeBase(ctx, r.change.Base); err == nil {
		return base, nil
	}
	return r.host.MergeBase(ctx) // a shallow clone cannot tell
}

// loadBefore compares the checkout with the code before the change.
func (r *run) loadBefore(ctx context.Context) (err error) {
	c := &r.checkout
	if c.before, err = r.findBefore(ctx); err != nil {
		return err
	}
	c.diff, err = r.diffFrom(ctx, c.before)
	return err
}

// diffFrom compares the working tree with a commit, which it fetches if need be.
func (r *run) diffFrom(ctx context.Context, commit string) (*gitdiff.Diff, error) {
	if !r.Settings.DryRun || r.Settings.tokenless {
		if err := r.repo.Fetch(ctx, commit); err != nil {
			return nil, err
		}
	}
	return r.repo.Diff(ctx, commit, "")
}
