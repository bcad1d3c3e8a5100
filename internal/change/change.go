// Package change finds what a change introduces, by checking the code before it too. Nothing less
// can settle that: a deleted line leaves no place to point at, and an edited line may have been faulty already.
package change

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Analyze checks the code as if started in dir. The configuration must not lead it outside the fence.
type Analyze func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error)

// Base is the code before a change. It is copied and checked once, if a comparison needs it, and must be closed.
type Base struct {
	Repo    *gitdiff.Repo
	Commit  string
	Dir     string         // where the working tree is checked; absolute
	Fence   checkout.Fence // around the working tree, if there is one
	Analyze Analyze

	once     sync.Once
	temp     string
	copy     *gitdiff.Repo
	result   *check.Result     // nil if nothing could be checked
	findings []finding.Finding // of the result, silenced ones too
	err      error             // why the result lacks some or all of the code
}

// Close removes the copy.
func (b *Base) Close() { os.RemoveAll(b.temp) }

// Outcome is what a change introduces.
type Outcome struct {
	Findings []finding.Finding // sorted, with fingerprints; silenced ones too, if they were among those compared
	Errors   []error           // of the rules that compare the versions
	// Unchecked says why not all the code before the change could be checked, if that was needed.
	Unchecked error
	// Estimated means that changed lines therefore chose among the findings.
	Estimated bool
}

// Notice explains Unchecked to the user. It is empty if there is nothing to explain.
func (o Outcome) Notice() string {
	switch {
	case o.Unchecked == nil:
		return ""
	case o.Estimated:
		return fmt.Sprintf("judging by changed lines, since the code before the change could not be checked: %v", o.Unchecked)
	}
	return fmt.Sprintf("moved keys may be missed, since the code before the change could not be checked: %v", o.Unchecked)
}

// Compare picks the new ones of some findings, which have fingerprints, and adds those that only a comparison can make.
// The diff leads from the base to the working tree, and now is the result of checking that.
func (b *Base) Compare(ctx context.Context, diff *gitdiff.Diff, now *check.Result, findings []finding.Finding) Outcome {
	o := Outcome{Findings: slices.Clone(findings)}
	mayBeOld := slices.ContainsFunc(findings, func(f finding.Finding) bool {
		file := diff.File(f.At.File)
		return file == nil || file.OldPath != ""
	})
	if !mayBeOld && !now.Comparable() {
		return o
	}
	b.once.Do(func() { b.err = b.load(ctx) })
	o.Unchecked, o.Estimated = b.err, b.err != nil && mayBeOld
	if b.result != nil {
		o.Findings = b.introduced(diff, findings)
	}
	if o.Estimated {
		o.Findings = slices.DeleteFunc(o.Findings, func(f finding.Finding) bool { return !diff.Affects(f) })
	}
	if b.result != nil && now.Comparable() {
		compared := now.Compare(b.result,
			func(at source.Position) string { return b.lineOf(at).String() },
			func(at source.Position) string { return oldLineOf(diff, at).String() })
		o.Findings = append(o.Findings, Fingerprinted(report.NewTree(b.Dir).Within(b.Fence), compared)...)
		o.Errors = compared.Errors
	}
	slices.SortFunc(o.Findings, finding.Compare)
	return o
}

// Fingerprinted returns a result's findings and then its silenced ones, with their fingerprints.
// In that order, silenced findings do not count as copies in the fingerprints of the others.
func Fingerprinted(tree *report.Tree, result *check.Result) []finding.Finding {
	all := slices.Concat(result.Findings, result.Silenced)
	tree.Fingerprint(all)
	return all
}

// makeTemp makes the directory of the copy. The lint cache knows code by its place, so
// each run gives a commit the same one, unless that is taken, as by a run beside this one.
func (b *Base) makeTemp() (string, error) {
	name := fmt.Sprintf("kafkalint-base-%.8x", sha256.Sum256([]byte(b.Repo.Root+"\x00"+b.Commit)))
	if dir := filepath.Join(os.TempDir(), name); os.Mkdir(dir, 0o700) == nil {
		return dir, nil
	}
	return os.MkdirTemp("", name)
}

func (b *Base) load(ctx context.Context) (err error) {
	if b.temp, err = b.makeTemp(); err != nil {
		return err
	}
	root, err := filepath.EvalSymlinks(b.temp)
	if err != nil {
		return err
	}
	if err := b.Repo.Export(ctx, b.Commit, root); err != nil {
		return err
	}
	subdir, _ := b.Repo.Path(b.Dir)
	dir, fence := filepath.Join(root, subdir), b.Fence.With(root)
	b.copy = &gitdiff.Repo{Root: root}
	if _, err := os.Stat(dir); os.IsNotExist(err) { // the change adds it
		b.result = new(check.Result)
		return nil
	}
	snapshot.Settle()
	if b.result, err = b.Analyze(ctx, dir, fence); err != nil {
		return err
	}
	b.findings = Fingerprinted(report.NewTree(dir).Within(fence), b.result)
	if len(b.result.Errors) > 0 {
		return b.result.Errors[0]
	}
	return nil
}
