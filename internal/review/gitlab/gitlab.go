// Package gitlab reviews a merge request on GitLab.
package gitlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/review/host"
	"github.com/kafkalint/kafkalint/internal/review/rest"
)

// diffsPerPage is the most that every version serves: GitLab 17.9 answers 500 to more.
const diffsPerPage = 30

// MergeRequest is a host.Host.
type MergeRequest struct {
	api    *rest.Client
	path   string // in the API
	author string
	refs   diffRefs
}

// New addresses a merge request of a project, given by its ID or path. The
// author is the username of the token's account, or empty to ask GitLab.
func New(api *rest.Client, project string, iid int, author string) *MergeRequest {
	return &MergeRequest{api: api, path: fmt.Sprintf("/projects/%s/merge_requests/%d", url.PathEscape(project), iid), author: author}
}

type diffRefs struct {
	Base  string `json:"base_sha"` // the merge base
	Start string `json:"start_sha"`
	Head  string `json:"head_sha"`
}

type user struct {
	Username string `json:"username"`
}

type note struct {
	ID     int64  `json:"id"`
	Type   string `json:"type"`
	Body   string `json:"body"`
	Author user   `json:"author"`
}

type discussion struct {
	ID    string `json:"id"`
	Notes []note `json:"notes"`
}

type text struct {
	Body string `json:"body"`
}

// Change implements host.Host.
func (m *MergeRequest) Change(ctx context.Context) (host.Change, error) {
	var request struct {
		Refs diffRefs `json:"diff_refs"`
		URL  string   `json:"web_url"`
	}
	if err := m.api.Get(ctx, m.path, &request); err != nil {
		return host.Change{}, err
	}
	m.refs = request.Refs
	if m.refs.Head == "" {
		return host.Change{}, errors.New("GitLab has not prepared the merge request's diff yet; run the job again")
	}
	change := host.Change{Base: m.refs.Base, Head: m.refs.Head}
	if project, _, ok := strings.Cut(request.URL, "/-/merge_requests/"); ok {
		change.BlobURL = project + "/-/blob"
	}
	return change, nil
}

// MergeBase implements host.Host.
func (m *MergeRequest) MergeBase(context.Context) (string, error) { return m.refs.Base, nil }

// Files implements host.Host.
func (m *MergeRequest) Files(ctx context.Context, paths []string) (map[string]*gitdiff.File, error) {
	type file struct {
		Path    string `json:"new_path"`
		OldPath string `json:"old_path"`
		New     bool   `json:"new_file"`
		Diff    string `json:"diff"`
	}
	return host.Select(rest.List[file](ctx, m.api, m.path+"/diffs", diffsPerPage), paths, func(f file) host.Patch {
		patch := host.Patch{Path: f.Path, Hunks: f.Diff}
		if !f.New {
			patch.OldPath = f.OldPath
		}
		return patch
	})
}

// Comments implements host.Host.
func (m *MergeRequest) Comments(ctx context.Context) ([]host.Comment, error) {
	if m.author == "" {
		var self user
		if err := m.api.Get(ctx, "/user", &self); err != nil {
			return nil, err
		}
		m.author = self.Username
	}
	var own []host.Comment
	for d, err := range rest.List[discussion](ctx, m.api, m.path+"/discussions", rest.FullPage) {
		if err != nil {
			return nil, err
		}
		for _, note := range d.Notes {
			if strings.EqualFold(note.Author.Username, m.author) {
				own = append(own, host.Comment{ID: note.ID, Thread: d.ID, Inline: note.Type == "DiffNote", Body: note.Body})
			}
		}
	}
	return own, nil
}

// PostReview implements host.Host, with a thread for each draft.
func (m *MergeRequest) PostReview(ctx context.Context, drafts []host.Draft) ([]error, error) {
	type position struct {
		diffRefs
		Type    string `json:"position_type"`
		Path    string `json:"new_path"`
		OldPath string `json:"old_path"`
		Line    int    `json:"new_line"`
		OldLine int    `json:"old_line,omitempty"` // needed for an unchanged line, refused for an added one
	}
	refusals := make([]error, len(drafts))
	for i, d := range drafts {
		body := d.Body(fmt.Sprintf(":-0+%d", len(d.Lines)-1))
		at := position{m.refs, "text", d.File.Path, cmp.Or(d.File.OldPath, d.File.Path), d.Lines[0].Number, d.Lines[0].Old}
		var created discussion
		err := m.api.Create(ctx, m.path+"/discussions", map[string]any{"body": body, "position": at}, &created, host.Posted(ctx, m, body))
		if len(created.Notes) > 0 {
			err = host.CheckAuthor(created.Notes[0].Author.Username, m.author)
		}
		if err != nil && !rest.Refused(err, http.StatusBadRequest, http.StatusUnprocessableEntity) {
			return nil, writeError(err)
		}
		refusals[i] = err
	}
	return refusals, nil
}

// PostSummary implements host.Host.
func (m *MergeRequest) PostSummary(ctx context.Context, body string) error {
	var created note
	if err := m.api.Create(ctx, m.path+"/notes", text{body}, &created, host.Posted(ctx, m, body)); err != nil {
		return writeError(err)
	}
	return host.CheckAuthor(created.Author.Username, m.author)
}

// Edit implements host.Host.
func (m *MergeRequest) Edit(ctx context.Context, c host.Comment, body string) error {
	parent := m.path
	if c.Inline {
		parent += "/discussions/" + url.PathEscape(c.Thread)
	}
	return writeError(m.api.Update(ctx, http.MethodPut, fmt.Sprintf("%s/notes/%d", parent, c.ID), text{body}))
}

func writeError(err error) error {
	if rest.Refused(err, http.StatusForbidden) {
		return fmt.Errorf("%w; check that GITLAB_TOKEN has the api scope and the Reporter role", err)
	}
	return err
}
