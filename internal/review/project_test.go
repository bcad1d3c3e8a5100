package review_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/change"
	"github.com/kafkalint/kafkalint/internal/gitdiff/gittest"
	"github.com/kafkalint/kafkalint/internal/review"
)

// files gives the new content of each path; an empty one deletes the file.
type files = map[string]string

// project is a repository with a request open on a host, and a CI job for it.
type project struct {
	*server
	host     string
	checkout *gittest.Repo // where the job runs
	subdir   string
	env      map[string]string
	analyze  change.Analyze
	allow    []string
}

func onBothHosts(t *testing.T, test func(t *testing.T, host string)) {
	t.Parallel()
	for _, host := range []string{"github", "gitlab"} {
		t.Run(host, func(t *testing.T) { test(t, host) })
	}
}

// newProject commits base on the branch "main", and starts the branch "change" there.
func newProject(t testing.TB, host string, base files) *project {
	origin := gittest.New(t)
	p := &project{host: host, checkout: origin, analyze: analyze}
	if host == "github" {
		p.server = newServer(t, origin, gitHubRoutes)
		p.env = map[string]string{
			"GITHUB_ACTIONS": "true", "GITHUB_API_URL": p.URL + "/api/v3", "GITHUB_REPOSITORY": "acme/shop",
			"GITHUB_TOKEN": token, "GITHUB_EVENT_PATH": filepath.Join(t.TempDir(), "event.json"),
		}
	} else {
		p.server = newServer(t, origin, gitLabRoutes)
		p.env = map[string]string{
			"GITLAB_CI": "true", "CI_API_V4_URL": p.URL + "/api/v4", "CI_MERGE_REQUEST_PROJECT_ID": "acme/shop",
			"CI_PROJECT_ID": "acme/shop", "CI_MERGE_REQUEST_IID": "7", "GITLAB_TOKEN": token,
		}
	}
	origin.Write("go.mod", "module shop\n")
	p.commit(base)
	origin.Git("checkout", "--quiet", "-b", "change")
	return p
}

func (p *project) commit(changes files) {
	for path, content := range changes {
		if content == "" {
			p.origin.Git("rm", "--quiet", path)
		} else {
			p.origin.Write(path, content)
		}
	}
	p.origin.Commit()
}

// push commits to the request and starts a job for that commit.
func (p *project) push(changes files) {
	p.commit(changes)
	p.sync()
	if p.host == "gitlab" {
		p.env["CI_MERGE_REQUEST_DIFF_BASE_SHA"], p.env["CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"] = p.mergeBase, p.head
		return
	}
	p.setEvent(fmt.Sprintf(`{"pull_request": {"number": 7, "base": {"sha": %q}, "head": {"sha": %q}}}`, p.base, p.head))
}

func (p *project) setEvent(event string) {
	if err := os.WriteFile(p.env["GITHUB_EVENT_PATH"], []byte(event), 0o666); err != nil {
		p.t.Fatal(err)
	}
}

// advanceMain commits to the target branch, and gives a trial merge of the request into it.
func (p *project) advanceMain(changes files) (merge string) {
	git := p.origin.Git
	git("checkout", "--quiet", "main")
	p.commit(changes)
	git("checkout", "--quiet", "-B", "trial")
	git("merge", "--quiet", "--no-ff", "--message=merge", "change")
	git("checkout", "--quiet", "change")
	p.sync()
	return git("rev-parse", "trial")
}

type outcome struct {
	review.Result
	err            error
	stdout, stderr string
}

func (p *project) try(args ...string) outcome {
	p.t.Helper()
	var stdout, stderr strings.Builder
	options := review.Options{
		Dir: filepath.Join(p.checkout.Dir, p.subdir), Getenv: func(name string) string { return p.env[name] },
		Analyze: p.analyze, Stdout: &stdout, Stderr: &stderr,
	}
	flags := flag.NewFlagSet("review", flag.ContinueOnError)
	options.Settings.Register(flags)
	options.Settings.Hurry()
	options.Settings.Allow = p.allow
	if err := flags.Parse(args); err != nil {
		p.t.Fatal(err)
	}
	p.requests = nil
	result, err := review.Run(p.t.Context(), options)
	p.Lock() // a handler may outlive the request that it cut off
	defer p.Unlock()
	if said := fmt.Sprint(&stdout, &stderr, err); strings.Contains(said, token) {
		p.t.Errorf("the token was printed: %s", said)
	}
	return outcome{result, err, stdout.String(), stderr.String()}
}

// run reviews, and expects that many findings to be introduced.
func (p *project) run(introduced int, args ...string) outcome {
	p.t.Helper()
	o := p.try(args...)
	if o.err != nil || len(o.Introduced) != introduced {
		p.t.Fatalf("got %d findings and error %v, want %d findings\n%s%s", len(o.Introduced), o.err, introduced, o.stdout, o.stderr)
	}
	return o
}

// wantInline checks the lines on which the inline comments start, each as "path:line".
func (p *project) wantInline(want ...string) []*storedComment {
	p.t.Helper()
	var got []string
	for _, c := range p.where(true) {
		got = append(got, fmt.Sprintf("%s:%d", c.path, c.first))
	}
	if !slices.Equal(got, want) {
		p.t.Fatalf("inline comments at %q, want %q", got, want)
	}
	return p.where(true)
}

// summary gives the text of the bot's one summary.
func (p *project) summary() string {
	p.t.Helper()
	own := slices.DeleteFunc(p.where(false), func(c *storedComment) bool { return c.author != p.account })
	if len(own) != 1 {
		p.t.Fatalf("%d summaries, want 1", len(own))
	}
	return own[0].body
}

func (p *project) wantNoWrites() {
	p.t.Helper()
	for _, request := range p.requests {
		if isWrite(request) {
			p.t.Errorf("unexpected %s", request)
		}
	}
}

// accept gives the request's file as it would be if a comment's suggestion were applied.
func (p *project) accept(c *storedComment) string {
	_, block, _ := strings.Cut(c.body, "```suggestion")
	_, block, _ = strings.Cut(strings.TrimSuffix(block, "```"), "\n")
	lines := strings.SplitAfter(p.origin.Git("show", p.head+":"+c.path)+"\n", "\n")
	return strings.Join(slices.Replace(lines, c.first-1, c.last, block), "")
}

// wantText checks that text has each of the parts, and none of those that start with "!".
func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if unwanted, negated := strings.CutPrefix(part, "!"); strings.Contains(text, unwanted) == negated {
			t.Errorf("want %q in:\n%s", part, cmp.Or(text, "(nothing)"))
		}
	}
}
