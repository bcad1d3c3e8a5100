// Package github reviews a pull request on GitHub or GitHub Enterprise.
package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/review/host"
	"github.com/kafkalint/kafkalint/internal/review/rest"
)

// PullRequest is a host.Host.
type PullRequest struct {
	api    *rest.Client
	repo   string // the repository's path in the API
	number int
	author string // empty while it is not known
	change host.Change
}

// New addresses a pull request of the repository "OWNER/NAME". The author is
// the login of the token's account, or empty to ask GitHub.
func New(api *rest.Client, repo string, number int, author string) *PullRequest {
	return &PullRequest{api: api, repo: "/repos/" + repo, number: number, author: author}
}

func (p *PullRequest) pull() string  { return fmt.Sprintf("%s/pulls/%d", p.repo, p.number) }
func (p *PullRequest) issue() string { return fmt.Sprintf("%s/issues/%d", p.repo, p.number) }

type user struct {
	Login string `json:"login"`
}

type comment struct {
	ID   int64  `json:"id"`
	Body string `json:"body"`
	User user   `json:"user"`
}

type text struct {
	Body string `json:"body"`
}

// Change implements host.Host.
func (p *PullRequest) Change(ctx context.Context) (host.Change, error) {
	var pull struct {
		Base, Head struct {
			SHA  string `json:"sha"`
			Repo struct {
				URL string `json:"html_url"`
			} `json:"repo"`
		}
	}
	if err := p.api.Get(ctx, p.pull(), &pull); err != nil {
		return host.Change{}, err
	}
	p.change = host.Change{Base: pull.Base.SHA, Head: pull.Head.SHA}
	if pull.Base.Repo.URL != "" {
		p.change.BlobURL = pull.Base.Repo.URL + "/blob"
	}
	return p.change, nil
}

// MergeBase implements host.Host.
func (p *PullRequest) MergeBase(ctx context.Context) (string, error) {
	var comparison struct {
		MergeBase struct {
			SHA string `json:"sha"`
		} `json:"merge_base_commit"`
	}
	err := p.api.Get(ctx, fmt.Sprintf("%s/compare/%s...%s?per_page=1", p.repo, p.change.Base, p.change.Head), &comparison)
	return comparison.MergeBase.SHA, err
}

// Files implements host.Host.
func (p *PullRequest) Files(ctx context.Context, paths []string) (map[string]*gitdiff.File, error) {
	type file struct {
		Name    string `json:"filename"`
		OldName string `json:"previous_filename"`
		Status  string `json:"status"`
		Patch   string `json:"patch"`
	}
	return host.Select(rest.List[file](ctx, p.api, p.pull()+"/files", rest.FullPage), paths, func(f file) host.Patch {
		patch := host.Patch{Path: f.Name, Hunks: f.Patch}
		if f.Status != "added" {
			patch.OldPath = cmp.Or(f.OldName, f.Name)
		}
		return patch
	})
}

// PostReview implements host.Host. GitHub takes all of a review or none of it.
func (p *PullRequest) PostReview(ctx context.Context, drafts []host.Draft) ([]error, error) {
	type inline struct {
		Path      string `json:"path"`
		Body      string `json:"body"`
		Line      int    `json:"line"`
		Side      string `json:"side"`
		StartLine int    `json:"start_line,omitempty"`
		StartSide string `json:"start_side,omitempty"`
	}
	comments := make([]inline, len(drafts))
	for i, d := range drafts {
		comments[i] = inline{Path: d.File.Path, Body: d.Body(""), Line: d.Lines[len(d.Lines)-1].Number, Side: "RIGHT"}
		if len(d.Lines) > 1 {
			comments[i].StartLine, comments[i].StartSide = d.Lines[0].Number, "RIGHT"
		}
	}
	err := p.create(ctx, p.pull()+"/reviews", drafts[0].Text, map[string]any{
		"commit_id": p.change.Head,
		"event":     "COMMENT",
		"body":      "kafkalint has findings on these lines.",
		"comments":  comments,
	})
	if err != nil && !rest.Refused(err, http.StatusUnprocessableEntity) {
		return nil, err
	}
	return slices.Repeat([]error{err}, len(drafts)), nil
}

// PostSummary implements host.Host.
func (p *PullRequest) PostSummary(ctx context.Context, body string) error {
	return p.create(ctx, p.issue()+"/comments", body, text{body})
}

// create posts in, which holds a comment with that body.
func (p *PullRequest) create(ctx context.Context, path, body string, in any) error {
	var created comment
	if err := p.api.Create(ctx, path, in, &created, host.Posted(ctx, p, body)); err != nil {
		return writeError(err)
	}
	return host.CheckAuthor(created.User.Login, p.author)
}

// Edit implements host.Host.
func (p *PullRequest) Edit(ctx context.Context, c host.Comment, body string) error {
	kind := "issues"
	if c.Inline {
		kind = "pulls"
	}
	return writeError(p.api.Update(ctx, http.MethodPatch, fmt.Sprintf("%s/%s/comments/%d", p.repo, kind, c.ID), text{body}))
}

func writeError(err error) error {
	if rest.Refused(err, http.StatusForbidden, http.StatusNotFound) {
		return fmt.Errorf("%w (%w)", host.ErrReadOnly, err)
	}
	return err
}
