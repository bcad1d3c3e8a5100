package review

import (
	"context"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/analyzers/rekey"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/match"
	"github.com/kafkalint/kafkalint/internal/review/host"
)

// maxInline is how many open inline comments a request gets; more would trip
// the hosts' limits on creating content, and nobody would read them.
const maxInline = 30

// publish brings the request's comments into line with the verdict.
func (r *run) publish(ctx context.Context, v verdict) error {
	threads, oldSummary, err := r.earlierComments(ctx)
	if err != nil {
		return err
	}
	s := summary{verdict: v}
	offered := suggested{}
	uncommented, err := r.updateThreads(ctx, threads, offered, &s)
	if err != nil {
		return err
	}
	if err := r.postInline(ctx, uncommented, offered, &s); err != nil {
		return err
	}
	slices.SortFunc(s.listed, finding.Compare)
	if oldSummary == nil {
		if len(v.introduced) == 0 && len(threads) == 0 && !v.unchecked && !r.Settings.DryRun {
			return nil // a clean change is left in peace
		}
		return r.host.PostSummary(ctx, r.summaryText(s))
	}
	entries := r.parseEntries(oldSummary.Body)
	for i, j := range match.Pairs(keysOf(entries), v.keys()) {
		if e := entries[i]; j < 0 {
			e.fixed = e.fixed || v.provesFixed(e.record, e.text)
			s.past = append(s.past, e)
		}
	}
	if body := r.summaryText(s); body != oldSummary.Body {
		return r.host.Edit(ctx, *oldSummary, body)
	}
	return nil
}

// earlierComments picks this job's comments from those of the token's account.
func (r *run) earlierComments(ctx context.Context) (threads []thread, summary *host.Comment, err error) {
	comments, err := r.host.Comments(ctx)
	for _, c := range comments {
		if t, ok := r.parseThread(c); ok {
			threads = append(threads, t)
		} else if summary == nil && strings.HasPrefix(c.Body, r.markers.summary()) {
			summary = &c
		}
	}
	return threads, summary, err
}

// updateThreads marks earlier comments as fixed, or as open again, and gives the findings that have none.
func (r *run) updateThreads(ctx context.Context, threads []thread, offered suggested, s *summary) ([]finding.Finding, error) {
	commented := make([]bool, len(s.introduced))
	for i, j := range match.Pairs(keysOf(threads), s.keys()) {
		t, body := threads[i], ""
		if j >= 0 {
			f := s.introduced[j]
			commented[j] = true
			if f.Fingerprint == t.fingerprint && t.suggestion != "" {
				offered.remember(f)
			}
			if f.Fingerprint != t.fingerprint {
				s.listed = append(s.listed, f) // its comment no longer shows where it is
			} else if recordOf(f) != t.record {
				body = r.commentText(f) + t.suggestion
			}
		} else if !t.fixed && s.provesFixed(t.record, t.headline) {
			body = r.fixedText(t)
		}
		if body != "" {
			if err := r.host.Edit(ctx, t.Comment, body); err != nil {
				return nil, err
			}
		}
	}
	var uncommented []finding.Finding
	for j, f := range s.introduced {
		if !commented[j] {
			uncommented = append(uncommented, f)
		}
	}
	return uncommented, nil
}

// postInline comments on the findings that it can, and leaves the rest to the summary.
func (r *run) postInline(ctx context.Context, findings []finding.Finding, offered suggested, s *summary) error {
	files, err := r.hostFiles(ctx, findings)
	if err != nil {
		return err
	}
	view := newDiffView(r.repo, files)
	room := maxInline - (len(s.introduced) - len(findings))
	var drafts []host.Draft
	var drafted []finding.Finding
	for _, f := range findings {
		if len(drafts) < room {
			if d, ok := r.draft(view, offered, f); ok {
				drafts, drafted = append(drafts, d), append(drafted, f)
				continue
			}
		}
		s.listed = append(s.listed, f)
	}
	if len(drafts) == 0 {
		return nil
	}
	refusals, err := r.host.PostReview(ctx, drafts)
	if err != nil {
		return err
	}
	told := map[string]bool{}
	for i, refusal := range refusals {
		if refusal == nil {
			continue
		}
		s.listed = append(s.listed, drafted[i])
		if reason := refusal.Error(); !told[reason] {
			told[reason] = true
			r.notef("the host refused inline comments, so their findings are in the summary: %s", reason)
		}
	}
	return nil
}

// provesFixed reports whether a finding that is not among those introduced is
// known to be gone, rather than out of this run's sight.
func (v verdict) provesFixed(rec record, headline string) bool {
	if v.unchecked || v.uncompared && strings.HasPrefix(headline, ruleLabel(rekey.Rule.Name)) {
		return false
	}
	return !v.estimated || !slices.ContainsFunc(v.all, func(f finding.Finding) bool { return f.Fingerprint == rec.fingerprint })
}

// keys are those of the introduced findings, for match.Pairs.
func (v verdict) keys() [][]string {
	keys := make([][]string, len(v.introduced))
	for i, f := range v.introduced {
		keys[i] = recordOf(f).keys()
	}
	return keys
}

func keysOf[T interface{ keys() []string }](items []T) [][]string {
	keys := make([][]string, len(items))
	for i, item := range items {
		keys[i] = item.keys()
	}
	return keys
}
