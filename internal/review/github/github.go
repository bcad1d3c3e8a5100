// Package github reviews a pull request on GitHub or GitHub Enterprise.
package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/review/host"
	"github.com/kafkalint/kafkalint/internal/review/rest"
)

// actionsBot is the account behind a workflow's own token.
const actionsBot = "github-actions[bot]"

// PullRequest is a host.Host.
type PullRequest struct {
	api    *rest.Client
	repo   string // the repository's path in the API
	number int
	author string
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
	return host.Select(rest.List[file](ctx, p.api, p.pull()+"/files"), paths, func(f file) host.Patch {
		patch := host.Patch{Path: f.Name, Hunks: f.Patch}
		if f.Status != "added" {
			patch.OldPath = cmp.Or(f.OldName, f.Name)
		}
		return patch
	})
}

// Comments implements host.Host.
func (p *PullRequest) Comments(ctx context.Context) ([]host.Comment, error) {
	if err := p.identify(ctx); err != nil {
		return nil, err
	}
	var own []host.Comment
	for _, parent := range []string{p.pull(), p.issue()} {
		for c, err := range rest.List[comment](ctx, p.api, parent+"/comments") {
			if err != nil {
				return nil, err
			}
			if strings.EqualFold(c.User.Login, p.author) {
				own = append(own, host.Comment{ID: c.ID, Inline: parent == p.pull(), Body: c.Body})
			}
		}
	}
	return own, nil
}

func (p *PullRequest) identify(ctx context.Context) error {
	if p.author != "" {
		return nil
	}
	var self user
	err := p.api.Get(ctx, "/user", &self)
	if rest.Refused(err, http.StatusForbidden) { // an app's token may not ask
		self.Login, err = actionsBot, nil
	}
	p.author = self.Login
	return err
}

// PostReview implements host.Host. GitHub takes all of a review or none of it.
func (p *PullRequest) PostReview(ctx context.Context, drafts []host.Draft) ([]bool, error) {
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
	accepted := slices.Repeat([]bool{err == nil}, len(drafts))
	if rest.Refused(err, http.StatusUnprocessableEntity) {
		return accepted, nil
	}
	return accepted, err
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
	if login := created.User.Login; login != "" && !strings.EqualFold(login, p.author) {
		return fmt.Errorf("the token posts as %s, not %s; pass -author=%[1]s so that reruns recognise their comments", login, p.author)
	}
	return nil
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
