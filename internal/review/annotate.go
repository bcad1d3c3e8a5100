package review

import (
	"context"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/source"
)

// annotate shows findings as GitHub's workflow annotations. GitHub lays
// those over the head of the request, whose lines may not be the checkout's.
func (r *run) annotate(ctx context.Context, findings []finding.Finding) error {
	tree := report.NewTree(r.Dir).Within(r.fence)
	if r.checkout.commit == r.change.Head || len(findings) == 0 {
		return report.GitHub(r.Stdout, tree, findings, tree.RepoLine)
	}
	sinceHead, err := r.diffFrom(ctx, r.change.Head)
	if err != nil {
		r.notef("the annotations have the lines of the merge commit, since git could not compare it with the head: %v", err)
		return report.GitHub(r.Stdout, tree, findings, tree.RepoLine)
	}
	return report.GitHub(r.Stdout, tree, findings, func(at source.Position) (string, int) {
		file := sinceHead.File(at.File)
		if file == nil || file.OldPath == "" {
			return tree.RepoLine(at)
		}
		return file.OldPath, file.OldLine(at.Line)
	})
}
