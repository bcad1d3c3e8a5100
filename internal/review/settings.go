package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/kafkalint/kafkalint/internal/review/github"
	"github.com/kafkalint/kafkalint/internal/review/gitlab"
	"github.com/kafkalint/kafkalint/internal/review/host"
	"github.com/kafkalint/kafkalint/internal/review/rest"
)

const (
	gitHub = "github"
	gitLab = "gitlab"
)

// Settings says where a review goes. Run completes it from the CI variables.
type Settings struct {
	DryRun bool
	Base   string
	Host   string
	APIURL string
	Repo   string
	Number int
	Author string
	ID     string
	Allow  []string // directories outside the checkout that it may refer to

	token string
	job   job
	fork  bool // the job runs in a GitLab fork, which has none of the project's secrets
	// tokenless means that DryRun stands in for such a job's review, which may still fetch.
	tokenless bool
	pause     time.Duration // if set, replaces rest.Client.Pause
}

// job is the commits that a CI job was started for, as far as its host tells.
type job struct {
	base, head string // of the request
	// trial is the commit that the host has made of the head and the commit target, by merging, squashing or rebasing.
	trial, target string
	queued        bool // the job is a GitHub merge queue's, and has no one request
}

// Register adds the review's flags to flags.
func (s *Settings) Register(flags *flag.FlagSet) {
	flags.BoolVar(&s.DryRun, "dry-run", false, "print the review instead of posting it; needs no token and no network")
	flags.StringVar(&s.Base, "base", "", "the `revision` that the change will be merged into (default: from CI, or the default branch)")
	flags.StringVar(&s.Host, "host", "", "the `kind` of code host: github or gitlab (default: from CI)")
	flags.StringVar(&s.APIURL, "api-url", "", "the `URL` of the host's REST API (default: from CI, or the public host's)")
	flags.StringVar(&s.Repo, "repo", "", "the repository, as `OWNER/NAME` or a GitLab project ID (default: from CI)")
	flags.IntVar(&s.Number, "pr", 0, "the `number` of the pull request or merge request (default: from CI)")
	flags.StringVar(&s.Author, "author", "", "the `login` that the token posts as (default: ask the host)")
	flags.StringVar(&s.ID, "id", "", "a `name` that keeps this job's comments apart from another's (default: the working directory)")
	flags.Func("allow", "let the checkout refer to files in this `directory` outside it; may be repeated", func(dir string) error {
		s.Allow = append(s.Allow, dir)
		return nil
	})
}

// complete fills in what no flag has set.
func (s *Settings) complete(getenv func(string) string) error {
	switch {
	case s.Host != "":
	case getenv("GITLAB_CI") != "" || getenv("CI_MERGE_REQUEST_IID") != "":
		s.Host = gitLab
	case getenv("GITHUB_ACTIONS") != "" || getenv("GITHUB_REPOSITORY") != "":
		s.Host = gitHub
	}
	switch s.Host {
	case gitHub:
		return s.fromGitHub(getenv)
	case gitLab:
		return s.fromGitLab(getenv)
	case "":
		return nil
	}
	return fmt.Errorf("-host is %q; it must be github or gitlab", s.Host)
}

func (s *Settings) fromGitHub(getenv func(string) string) error {
	s.APIURL = cmp.Or(s.APIURL, getenv("GITHUB_API_URL"), "https://api.github.com")
	s.Repo = cmp.Or(s.Repo, getenv("GITHUB_REPOSITORY"))
	s.token = strings.TrimSpace(cmp.Or(getenv("GITHUB_TOKEN"), getenv("GH_TOKEN")))
	var event struct {
		PullRequest struct {
			Number     int
			Base, Head struct{ SHA string }
		} `json:"pull_request"`
		MergeGroup struct {
			Base string `json:"base_sha"`
			Head string `json:"head_sha"`
		} `json:"merge_group"`
	}
	if name := getenv("GITHUB_EVENT_PATH"); name != "" {
		data, err := os.ReadFile(name)
		if err == nil {
			err = json.Unmarshal(data, &event)
		}
		if err != nil {
			return fmt.Errorf("reading the event at GITHUB_EVENT_PATH: %w", err)
		}
	}
	pull := event.PullRequest
	s.job = job{base: pull.Base.SHA, head: pull.Head.SHA}
	var ofRef int
	_, _ = fmt.Sscanf(getenv("GITHUB_REF"), "refs/pull/%d/", &ofRef) // a branch or tag has no number
	s.Number = cmp.Or(s.Number, pull.Number, ofRef)
	if group := event.MergeGroup; group.Head != "" && s.Number == 0 {
		s.job = job{base: group.Base, head: group.Head, queued: true}
	}
	return nil
}

func (s *Settings) fromGitLab(getenv func(string) string) error {
	s.APIURL = cmp.Or(s.APIURL, getenv("CI_API_V4_URL"), "https://gitlab.com/api/v4")
	project := getenv("CI_PROJECT_ID")
	target := cmp.Or(getenv("CI_MERGE_REQUEST_PROJECT_ID"), project)
	s.Repo, s.fork = cmp.Or(s.Repo, target), project != "" && project != target
	s.token = strings.TrimSpace(getenv("GITLAB_TOKEN"))
	s.job = job{base: getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA"), head: getenv("CI_COMMIT_SHA")}
	if head := getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"); head != "" && head != s.job.head { // merged results, or a merge train
		s.job.head, s.job.trial, s.job.target = head, s.job.head, getenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA")
	}
	if iid := getenv("CI_MERGE_REQUEST_IID"); s.Number == 0 && iid != "" {
		var err error
		if s.Number, err = strconv.Atoi(iid); err != nil {
			return fmt.Errorf("CI_MERGE_REQUEST_IID is %q, not a number", iid)
		}
	}
	return nil
}

// connect addresses the request that complete settings name.
func (s *Settings) connect() (host.Host, error) {
	switch {
	case s.Host == "":
		return nil, errors.New("this is not a GitHub Actions or GitLab CI job: pass -dry-run, or -host, -repo and -pr")
	case s.Number <= 0:
		return nil, errors.New("no pull request to review: run on a pull_request event or in a merge request pipeline, or pass -pr")
	case s.Repo == "" || s.Host == gitHub && strings.Count(s.Repo, "/") != 1:
		return nil, errors.New("no repository to review: pass -repo=OWNER/NAME")
	case s.token == "" && s.Host == gitHub:
		return nil, errors.New("GITHUB_TOKEN is not set; set it, or pass -dry-run")
	case s.token == "":
		return nil, errors.New("GITLAB_TOKEN is not set; set it to an access token with the api scope (CI_JOB_TOKEN cannot comment), or pass -dry-run")
	}
	api, err := rest.New(s.APIURL, s.token)
	if err != nil {
		return nil, err
	}
	api.Pause = cmp.Or(s.pause, api.Pause)
	if s.Host == gitHub {
		return github.New(api, s.Repo, s.Number, s.Author), nil
	}
	return gitlab.New(api, s.Repo, s.Number, s.Author), nil
}
