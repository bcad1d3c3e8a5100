package review

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/source"
)

// verdict is what a run has learned about the change.
type verdict struct {
	all        []finding.Finding
	introduced []finding.Finding
	estimated  bool // the code before the change could not be checked, so changed lines decided
	unchecked  bool // some packages of the checkout did not load
}

// judge finds which of the checkout's findings the change introduced. Only the
// findings from before the change can settle that: a deleted line leaves no
// place to point at, and an edited line may have been faulty already.
func (r *run) judge(ctx context.Context, all []finding.Finding) (verdict, error) {
	v := verdict{all: all, introduced: all}
	if len(all) == 0 {
		return v, nil
	}
	err := r.loadBefore(ctx)
	if err == nil && !r.allInNewFiles(all) {
		v.introduced, err = r.compareWithBefore(ctx, all)
	}
	if err == nil || ctx.Err() != nil {
		return v, ctx.Err()
	}
	r.notef("judging by changed lines, since the code before the change could not be checked: %v", err)
	v.estimated = true
	v.introduced, err = r.estimate(ctx, v.introduced)
	return v, err
}

func (r *run) allInNewFiles(findings []finding.Finding) bool {
	return !slices.ContainsFunc(findings, func(f finding.Finding) bool {
		file := r.checkout.diff.File(f.At.File)
		return file == nil || file.OldPath != ""
	})
}

// compareWithBefore drops the findings that the code had before the change.
// With an error, some of those that it returns may be old too.
func (r *run) compareWithBefore(ctx context.Context, all []finding.Finding) ([]finding.Finding, error) {
	temp, err := os.MkdirTemp("", "kafkalint-review-")
	if err != nil {
		return all, err
	}
	defer os.RemoveAll(temp)
	root, err := filepath.EvalSymlinks(temp)
	if err != nil {
		return all, err
	}
	if err := r.repo.Export(ctx, r.checkout.before, root); err != nil {
		return all, err
	}
	old, loadErrors, err := r.Analyze(ctx, filepath.Join(root, r.subdir), r.fence.With(root))
	if err == nil && len(loadErrors) > 0 {
		err = loadErrors[0]
	}
	before, diff := &gitdiff.Repo{Root: root}, r.checkout.diff
	return slices.DeleteFunc(newFindings(diff, before, old, all), func(f finding.Finding) bool {
		return !diff.Touches(f) && !versioned(diff, before, f.At.File)
	}), err
}

// versioned reports whether git keeps a file's history. Nothing can be known
// of the past of one that is ignored, in a submodule or outside the repository.
func versioned(diff *gitdiff.Diff, before *gitdiff.Repo, name string) bool {
	path, ok := diff.Repo.Path(name)
	if !ok || diff.Files[path] != nil {
		return ok
	}
	exported := filepath.Join(before.Root, path)
	resolved, _ := filepath.EvalSymlinks(exported)
	return resolved == exported
}

// newFindings gives those of now that have no counterpart among old, the
// findings in the copy before, or that the change has made worse.
func newFindings(diff *gitdiff.Diff, before *gitdiff.Repo, old, now []finding.Finding) []finding.Finding {
	type key struct {
		rule, path string
		line       int
		text       string
	}
	oldKeys := make([][]key, len(old))
	for i, f := range old {
		path, _ := before.Path(f.At.File)
		oldKeys[i] = []key{{f.Rule, path, f.At.Line, f.Message}, {f.Rule, path, f.At.Line, ""}, {text: f.Fingerprint}}
	}
	// The line comes before the fingerprint: a copy pasted above takes the original's.
	nowKeys := make([][]key, len(now))
	for i, f := range now {
		path, _ := diff.Repo.Path(f.At.File)
		file := diff.Files[path]
		if file != nil {
			path = file.OldPath
		}
		line := file.OldLine(f.At.Line)
		nowKeys[i] = []key{{f.Rule, path, line, f.Message}, {f.Rule, path, line, ""}, {text: f.Fingerprint}}
	}
	var introduced []finding.Finding
	for i, j := range pair(nowKeys, oldKeys) {
		if j < 0 || worsened(diff, old[j], now[i]) {
			introduced = append(introduced, now[i])
		}
	}
	return introduced
}

// worsened reports whether a finding has become an error, or has more evidence on a changed line.
func worsened(diff *gitdiff.Diff, old, now finding.Finding) bool {
	if now.Severity == finding.Error && old.Severity != finding.Error {
		return true
	}
	gained := map[string]int{}
	for _, related := range now.Related {
		gained[related.Message]++
	}
	for _, related := range old.Related {
		gained[related.Message]--
	}
	return slices.ContainsFunc(now.Related, func(related finding.Related) bool {
		return gained[related.Message] > 0 && diff.Changed(related.At)
	})
}

// estimate keeps the findings that have a place on a changed line, or beside deleted ones.
func (r *run) estimate(ctx context.Context, findings []finding.Finding) ([]finding.Finding, error) {
	var files map[string]*gitdiff.File
	if r.checkout.diff != nil {
		files = r.checkout.diff.Files
	} else {
		var err error
		if files, err = r.hostFiles(ctx, findings); err != nil {
			return nil, err
		}
	}
	view := newDiffView(r.repo, files)
	affected := func(at source.Position) bool {
		if file := view.file(at.File); file != nil && r.checkout.diff == nil && len(file.Hunks) == 0 && (file.OldPath == "" || file.OldPath == file.Path) {
			return true // the host withheld the patch; a rename alone has none either
		}
		hunk, i := view.locate(at.File, at.Line)
		return hunk != nil && (hunk.Lines[i].Added() || hunk.Deleted > hunk.Added)
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return !slices.ContainsFunc(places(f), affected)
	}), nil
}

// places lists a finding's place, then its related places.
func places(f finding.Finding) []source.Position {
	all := []source.Position{f.At}
	for _, related := range f.Related {
		all = append(all, related.At)
	}
	return all
}
