package review_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
)

// oneFinding is a project whose review is one inline comment and a summary.
func oneFinding(t *testing.T, host string) *project {
	p := newProject(t, host, nil)
	p.push(files{"a.go": file(keyless("orders"))})
	return p
}

func TestEveryRequestFailsOnce(t *testing.T) {
	type failure func(w http.ResponseWriter, r *http.Request, next http.Handler)
	limit := func(status int, header ...string) failure {
		return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			for i := 0; i < len(header); i += 2 {
				w.Header().Set(header[i], header[i+1])
			}
			refuse(w, status, "slow down")
		}
	}
	failures := map[string]failure{
		"server error": func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			refuse(w, http.StatusServiceUnavailable, "try later")
		},
		"server error after taking effect": func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			next.ServeHTTP(httptest.NewRecorder(), r)
			refuse(w, http.StatusBadGateway, "try later")
		},
		"connection lost after taking effect": func(_ http.ResponseWriter, r *http.Request, next http.Handler) {
			next.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		},
		"429":                  limit(http.StatusTooManyRequests, "Retry-After", "0"),
		"secondary rate limit": limit(http.StatusForbidden, "Retry-After", "0"),
		"primary rate limit":   limit(http.StatusForbidden, "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", "1"),
	}
	for name, fail := range failures {
		t.Run(name, func(t *testing.T) {
			onBothHosts(t, func(t *testing.T, host string) {
				p := oneFinding(t, host)
				failed := map[string]bool{}
				p.intercept = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
					if request := r.Method + r.URL.Path; !failed[request] {
						failed[request] = true
						fail(w, r, next)
					} else {
						next.ServeHTTP(w, r)
					}
				}
				p.run(1)
				wantText(t, p.summary(), "1 inline comment")
				p.push(files{"a.go": file(keyed("orders"))})
				p.run(0)
				wantText(t, p.wantInline("a.go:4")[0].body, "Fixed")
			})
		})
	}
}

func TestPostsThatKeepFailing(t *testing.T) {
	tests := map[string]struct {
		status     int
		retryAfter string
		posts      int
	}{
		"server error":               {http.StatusInternalServerError, "", 4},
		"may still be in progress":   {http.StatusGatewayTimeout, "", 1},
		"rate limit":                 {http.StatusTooManyRequests, "0", 4},
		"rate limit of an hour":      {http.StatusForbidden, fmt.Sprint(time.Hour.Seconds()), 1},
		"token that has just lapsed": {http.StatusUnauthorized, "", 1},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			onBothHosts(t, func(t *testing.T, host string) {
				p, posts := oneFinding(t, host), 0
				p.intercept = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
					if r.Method != http.MethodPost {
						next.ServeHTTP(w, r)
						return
					}
					posts++
					w.Header().Set("Retry-After", test.retryAfter)
					refuse(w, test.status, "you sent "+r.Header.Get("Authorization"))
				}
				o := p.try()
				wantText(t, fmt.Sprint(o.err), http.StatusText(test.status))
				wantText(t, o.stdout, "a.go:4:2")
				if posts != test.posts {
					t.Errorf("%d attempts, want %d", posts, test.posts)
				}
			})
		})
	}
}

func TestRefusedLinesGoToTheSummary(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := oneFinding(t, host)
		p.intercept = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			switch {
			case strings.HasSuffix(r.URL.Path, "/reviews"):
				refuse(w, http.StatusUnprocessableEntity, "Line could not be resolved")
			case r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/discussions"):
				refuse(w, http.StatusBadRequest, "line_code can't be blank")
			default:
				next.ServeHTTP(w, r)
			}
		}
		wantText(t, p.run(1).stderr, map[string]string{"github": "Line could not be resolved", "gitlab": "line_code can't be blank"}[host])
		p.run(1)
		p.wantInline()
		wantText(t, p.summary(), "`a.go:4`", "!inline")
	})
}

func TestForks(t *testing.T) {
	t.Parallel()
	p := oneFinding(t, "github")
	p.readOnly = true
	wantText(t, p.run(1).stdout, "::warning file=a.go,line=4,")

	p = oneFinding(t, "gitlab")
	p.env["CI_PROJECT_ID"], p.env["GITLAB_TOKEN"] = "someone/shop", ""
	wantText(t, p.run(1).stdout, "Comment on a.go:4")
}

func TestShallowForkFetchesItsBase(t *testing.T) {
	t.Parallel()
	p := newProject(t, "gitlab", files{"a.go": file(keyless("old"), keyed("orders"))})
	p.push(files{"a.go": file(keyless("old"), keyless("orders"))})
	p.env["CI_PROJECT_ID"], p.env["GITLAB_TOKEN"] = "someone/shop", ""
	p.checkout = p.origin.ShallowClone(p.head)
	wantText(t, p.run(1).stdout, "Comment on a.go:19", "!could not be checked")
}

func TestGitLabPostsAsAnotherAuthor(t *testing.T) {
	t.Parallel()
	p := oneFinding(t, "gitlab")
	wantText(t, fmt.Sprint(p.try("-author=mistaken").err), "pass -author=project_bot")

	p = oneFinding(t, "gitlab")
	p.withheld = "a.go" // so that there is only a summary
	p.sync()
	wantText(t, fmt.Sprint(p.try("-author=mistaken").err), "pass -author=project_bot")
}

func TestRefusalsSayWhatToCheck(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := oneFinding(t, host)
		wantText(t, fmt.Sprint(p.try("-pr=8").err), "404", "that the token can read")
		if host == "gitlab" {
			p.readOnly = true
			wantText(t, fmt.Sprint(p.try().err), "403", "api scope")
		}
		p.env[strings.ToUpper(host)+"_TOKEN"] = "lapsed-last-week"
		wantText(t, fmt.Sprint(p.try().err), "401", "has expired")
	})
}

func TestAnnotationsHaveTheLinesOfTheHead(t *testing.T) {
	t.Parallel()
	p := newProject(t, "github", files{"a.go": file(keyed("orders")), "w.go": file(keyed("carts"))})
	p.readOnly = true
	p.push(files{"a.go": file(keyless("orders"), keyedSend("pay"))})
	merge := p.advanceMain(files{"a.go": "// Package shop sells.\n" + file(keyed("orders")), "w.go": file(keyed("carts"), writer)})
	p.checkout = p.origin.ShallowClone(merge)
	// Only the target branch has the writer's line.
	wantText(t, p.run(2).stdout, "::warning file=a.go,line=4,", "::warning file=w.go,title=", "%0Aa.go:18: a keyed")
}

func TestLogIsNotTakenForCompilerErrors(t *testing.T) {
	t.Parallel()
	log := oneFinding(t, "github").run(1).stdout
	wantText(t, log, "a.go:4:2", "has no key")
	if matcher := regexp.MustCompile(`\.go:(\d+:\d+:)? `); matcher.MatchString(log) {
		t.Errorf("actions/setup-go would annotate:\n%s", log)
	}
}

func TestTokenIsNotQuotedInComments(t *testing.T) {
	t.Parallel()
	p := oneFinding(t, "github")
	p.analyze = func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
		result, err := analyze(ctx, dir, fence)
		result.Findings[0].Related = []finding.Related{{At: result.Findings[0].At, Message: "sends to " + token}}
		return result, err
	}
	p.run(1)
	wantText(t, p.wantInline("a.go:4")[0].body, "[token]", "!"+token)
}

func TestTokenStaysWithItsHost(t *testing.T) {
	t.Parallel()
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another server got %s", r.URL)
	}))
	defer elsewhere.Close()
	p := oneFinding(t, "github")

	p.intercept = func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		http.Redirect(w, r, elsewhere.URL+r.URL.Path, http.StatusTemporaryRedirect)
	}
	wantText(t, fmt.Sprint(p.try().err), "redirect was not followed")

	// Following this one would read the comments, and seem to have posted one.
	p.intercept = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPost {
			http.Redirect(w, r, "/api/v3/repos/acme/shop/pulls/7", http.StatusMovedPermanently)
			return
		}
		next.ServeHTTP(w, r)
	}
	wantText(t, fmt.Sprint(p.try().err), "redirect was not followed")

	p.intercept = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if moved, ok := strings.CutPrefix(r.URL.RequestURI(), "/api/v3/repos/acme/old-name"); ok {
			http.Redirect(w, r, "/api/v3/repos/acme/shop"+moved, http.StatusTemporaryRedirect)
			return
		}
		if r.FormValue("page") == "1" {
			w.Header().Set("Link", "<"+elsewhere.URL+`?page=2>; rel="next"`)
		}
		next.ServeHTTP(w, r)
	}
	p.run(1, "-repo=acme/old-name")
	p.wantInline("a.go:4")
}

func TestSettings(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := oneFinding(t, host)
		api := "-api-url=" + p.env["GITHUB_API_URL"] + p.env["CI_API_V4_URL"]
		p.env = map[string]string{}
		all := []string{api, "-host=" + host, "-pr=7", "-repo=acme/shop"}
		for given, want := range []string{"pass -dry-run, or -host", "pass -pr", "pass -repo", "_TOKEN is not set"} {
			wantText(t, fmt.Sprint(p.try(all[:given+1]...).err), want)
		}
		p.env[strings.ToUpper(host)+"_TOKEN"] = token + "\n"
		wantText(t, fmt.Sprint(p.try(append(all, "-host=svn")...).err), "github or gitlab")
		wantText(t, fmt.Sprint(p.try(append(all, strings.Replace(api, "//", "//me:"+token+"@", 1))...).err), "must have the form")
		wantText(t, fmt.Sprint(p.try(append(all, "-base=nowhere")...).err), `"nowhere" is not a commit`)
		p.run(1, all...)
		p.wantInline("a.go:4")
	})
}

func TestDryRun(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := newProject(t, host, files{"a.go": file(keyless("old"), keyed("orders"))})
		p.push(files{"a.go": file(keyless("old"), keyless("orders"))})
		delete(p.env, strings.ToUpper(host)+"_TOKEN")
		wantText(t, p.run(1, "-dry-run").stdout, "Comment on a.go:19\n", "```suggestion", "Summary\n", "!<!--", `!"old"`)
		if len(p.requests) > 0 {
			t.Errorf("a dry run made requests: %v", p.requests)
		}

		p.checkout = p.origin.ShallowClone(p.head)
		wantText(t, fmt.Sprint(p.try("-dry-run").err), "a dry run fetches nothing")

		p.checkout, p.env = p.origin, nil
		p.origin.Write("untracked.go", file(keyless("carts")))
		wantText(t, p.run(2, "-dry-run").stdout, "Comment on untracked.go:4")
		p.run(1, "-dry-run", "-base=HEAD")
	})
}
