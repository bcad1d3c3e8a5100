// Package host defines what a review needs from a code host.
package host

import (
	"context"
	"errors"

	"github.com/kafkalint/kafkalint/internal/gitdiff"
)

// Host is one pull request or merge request. Call Change first.
type Host interface {
	// Change describes the request as it is now.
	Change(ctx context.Context) (Change, error)
	// MergeBase gives the commit at which the request's branch left its target.
	MergeBase(ctx context.Context) (string, error)
	// Files gives the host's diff of those of the paths that changed.
	// A file whose patch the host withholds has no hunks.
	Files(ctx context.Context, paths []string) (map[string]*gitdiff.File, error)
	// Comments lists the comments that the token's account wrote, oldest first. It may leave out those without a marker.
	Comments(ctx context.Context) ([]Comment, error)
	// PostReview posts inline comments, and gives for each the host's reason to refuse it, or nil.
	PostReview(ctx context.Context, drafts []Draft) (refusals []error, err error)
	// PostSummary posts a comment on the request as a whole.
	PostSummary(ctx context.Context, body string) error
	// Edit replaces a comment's text.
	Edit(ctx context.Context, c Comment, body string) error
}

// ErrReadOnly is wrapped by the error of a write that the token may not make,
// on a host where that is normal and annotations can stand in.
var ErrReadOnly = errors.New("the token cannot write to the pull request")

// Change is the state of a request.
type Change struct {
	Base, Head string // commits; Base is on the target branch
	BlobURL    string // followed by "/COMMIT/PATH", the page of a file; may be empty
}

// Comment is a posted comment.
type Comment struct {
	ID     int64
	Thread string // for hosts that address a comment through its thread
	Inline bool
	Body   string
}

// Draft is an inline comment to post.
type Draft struct {
	File  *gitdiff.File
	Lines []gitdiff.Line // consecutive lines of one hunk
	Text  string
	// Suggestion, unless nil, is the lines to offer in place of Lines.
	Suggestion []string
}

// MarkerStart starts the body of every comment that a review posts.
const MarkerStart = "<!-- kafkalint "

// SuggestionOpening starts the suggestion block of a comment's body.
const SuggestionOpening = "\n\n```suggestion"

// Body gives the draft's text and suggestion. The opening fence ends in extent.
func (d Draft) Body(extent string) string {
	if d.Suggestion == nil {
		return d.Text
	}
	body := d.Text + SuggestionOpening + extent + "\n"
	for _, line := range d.Suggestion {
		body += line + "\n"
	}
	return body + "```"
}
