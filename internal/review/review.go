// Package review tells a pull request which findings it introduces.
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/change"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/review/host"
	"github.com/kafkalint/kafkalint/internal/review/rest"
)

// Options is what a review works with.
type Options struct {
	Settings Settings
	Dir      string // the working directory; absolute
	Config   string // the configuration file that the job names, if any; absolute
	Getenv   func(string) string
	// Analyze is called for Dir, and then perhaps for the same directory in a copy of the code before the change.
	Analyze change.Analyze
	// Stdout gets the findings or, in a dry run, the review. Stderr gets notices.
	Stdout, Stderr io.Writer
}

// Result decides the exit status.
type Result struct {
	Introduced []finding.Finding // already printed
	LoadErrors []error           // of the changed code; for the caller to print
}

// run is the state of one review.
type run struct {
	Options
	repo     *gitdiff.Repo
	subdir   string // Dir, as git names it
	checkout checkedOut
	fence    checkout.Fence
	host     host.Host
	change   host.Change
	markers  markers
}

// Run reviews the change that is checked out around o.Dir. An error means that
// it could not check the change or could not post the review.
func Run(ctx context.Context, o Options) (Result, error) {
	r := &run{Options: o}
	if err := r.open(ctx); err != nil {
		return Result{}, err
	}
	if err := r.enclose(ctx); err != nil {
		return Result{}, err
	}
	now, err := r.Analyze(ctx, r.Dir, r.fence)
	if err != nil {
		return Result{}, err
	}
	verdict, err := r.judge(ctx, now)
	if err != nil {
		return Result{LoadErrors: verdict.errors}, err
	}
	return Result{Introduced: verdict.introduced, LoadErrors: verdict.errors}, r.deliver(ctx, verdict)
}

// open finds the repository and the request, and makes sure that they belong together.
func (r *run) open(ctx context.Context) (err error) {
	s := &r.Settings
	if err := s.complete(r.Getenv); err != nil {
		return err
	}
	if s.fork && s.token == "" && !s.DryRun {
		r.notef("a fork's pipeline has no GITLAB_TOKEN, so the review is printed instead of posted")
		s.DryRun, s.tokenless = true, true
	}
	local := s.DryRun || s.job.queued
	if !local {
		if r.host, err = s.connect(); err != nil {
			return err
		}
	}
	if r.repo, err = gitdiff.Open(ctx, r.Dir); err != nil {
		return err
	}
	if r.checkout, err = readCheckout(ctx, r.repo, s.job); err != nil {
		return err
	}
	r.subdir, _ = r.repo.Path(r.Dir)
	r.markers = newMarkers(cmp.Or(s.ID, r.subdir))
	if local {
		if r.host, err = r.newPreview(ctx); err != nil {
			return err
		}
	}
	if r.change, err = r.host.Change(ctx); err != nil {
		return explainRefusal(err)
	}
	if !r.checkout.holds(r.change.Head) && !r.checkout.holds(s.job.head) {
		return fmt.Errorf("the checkout is at %.12s, which is neither the head of the pull request (%.12s) nor a merge of it; check one of those out", r.checkout.commit, r.change.Head)
	}
	if s.Base != "" {
		r.checkout.before, err = r.repo.MergeBase(ctx, s.Base)
	}
	return err
}

// explainRefusal says what to check if the host refuses a run's first request.
func explainRefusal(err error) error {
	switch {
	case rest.Refused(err, http.StatusUnauthorized):
		return fmt.Errorf("%w; the token is wrong or has expired", err)
	case rest.Refused(err, http.StatusNotFound): // as both hosts call a private repository
		return fmt.Errorf("%w; check -api-url, -repo and -pr, and that the token can read the repository", err)
	}
	return err
}

// deliver posts the review, and shows its findings in the job's log.
func (r *run) deliver(ctx context.Context, v verdict) error {
	if r.Settings.DryRun {
		return r.publish(ctx, v)
	}
	if r.Settings.job.queued {
		return r.annotate(ctx, v.introduced)
	}
	var err error
	if r.checkout.holds(r.change.Head) {
		err = r.publish(ctx, v)
	} else {
		r.notef("the pull request has moved on to %.12s, so nothing is posted for this commit", r.change.Head)
	}
	if errors.Is(err, host.ErrReadOnly) {
		r.notef("%v; that is normal for a fork, and otherwise the job needs pull-requests: write. Findings are shown as annotations", err)
		return r.annotate(ctx, v.introduced)
	}
	var log strings.Builder
	for _, f := range v.introduced {
		// With a colon after the column, the problem matcher of actions/setup-go would repeat the comment as an annotation.
		fmt.Fprintln(&log, report.Inert(fmt.Sprintf("%s:%d:%d %s (%s)", r.displayPath(f.At), f.At.Line, f.At.Column, f.Message, f.Rule)))
	}
	_, logErr := io.WriteString(r.Stdout, log.String())
	return errors.Join(err, logErr)
}

// hostFiles gives the host's diff of the files that the findings mention.
func (r *run) hostFiles(ctx context.Context, findings []finding.Finding) (map[string]*gitdiff.File, error) {
	var paths []string
	for _, f := range findings {
		for _, at := range gitdiff.Places(f) {
			if path, ok := r.repo.Path(at.File); ok {
				paths = append(paths, path)
			}
		}
	}
	if r.checkout.diff != nil {
		// Looking for a file that did not change would take every page of the listing.
		paths = slices.DeleteFunc(paths, func(path string) bool { return r.checkout.diff.Files[path] == nil })
	}
	if len(paths) == 0 {
		return nil, nil
	}
	return r.host.Files(ctx, paths)
}

func (r *run) notef(format string, args ...any) {
	fmt.Fprintln(r.Stderr, report.Inert("kafkalint: "+fmt.Sprintf(format, args...)))
}
