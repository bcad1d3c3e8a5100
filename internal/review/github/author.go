package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/review/host"
	"github.com/kafkalint/kafkalint/internal/review/rest"
)

// actionsBot is the account behind a workflow's own token.
const actionsBot = "github-actions[bot]"

// Comments implements host.Host.
func (p *PullRequest) Comments(ctx context.Context) ([]host.Comment, error) {
	byAuthor := map[string][]host.Comment{}
	for _, parent := range []string{p.pull(), p.issue()} {
		for c, err := range rest.List[comment](ctx, p.api, parent+"/comments", rest.FullPage) {
			if err != nil {
				return nil, err
			}
			if login := strings.ToLower(c.User.Login); strings.HasPrefix(c.Body, host.MarkerStart) {
				byAuthor[login] = append(byAuthor[login], host.Comment{ID: c.ID, Inline: parent == p.pull(), Body: c.Body})
			}
		}
	}
	if err := p.identify(ctx, slices.Collect(maps.Keys(byAuthor))); err != nil {
		return nil, err
	}
	return byAuthor[strings.ToLower(cmp.Or(p.author, actionsBot))], nil
}

// identify finds the token's account. Only GraphQL tells that to an app, such as GitHub
// Actions itself, and it need not be asked until some other app is among the reviewers.
func (p *PullRequest) identify(ctx context.Context, reviewers []string) error {
	if p.author != "" {
		return nil
	}
	var self struct{ Viewer user }
	err := p.api.Get(ctx, "/user", &self.Viewer)
	if rest.Refused(err, http.StatusForbidden) {
		i := slices.IndexFunc(reviewers, func(login string) bool { return strings.HasSuffix(login, "[bot]") && login != actionsBot })
		if i < 0 {
			return nil
		}
		if err = p.api.GraphQL(ctx, "{ viewer { login } }", &self); self.Viewer.Login == "" {
			return fmt.Errorf("cannot tell whether the comments of %s are this token's, so pass -author: %w",
				reviewers[i], cmp.Or(err, errors.New("GitHub did not name the token's account")))
		}
	}
	p.author = self.Viewer.Login
	return err
}
