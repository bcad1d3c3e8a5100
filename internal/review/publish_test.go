package review_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
)

func TestLifeOfAReview(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := newProject(t, host, nil)
		p.withheld = "large.go"
		faulty := files{"a.go": file(keyless("orders"), keyless("carts")), "large.go": file(keyless("payments"))}
		p.push(faulty)
		p.run(3)
		inline := p.wantInline("a.go:4", "a.go:19")
		if host == "github" && p.reviews != 1 {
			t.Errorf("%d reviews, want 1", p.reviews)
		}
		wantText(t, p.summary(), "3 findings", "2 inline comments", "`large.go:4`", "!orders")

		p.run(3)
		p.wantNoWrites()

		p.push(files{"a.go": "package shop // BROKEN\n", "large.go": "package shop // BROKEN\n"})
		if o := p.run(0); len(o.LoadErrors) != 2 {
			t.Errorf("load errors = %v", o.LoadErrors)
		}
		wantText(t, inline[0].body, "!Fixed")
		wantText(t, p.summary(), "did not load", "payments", "!# Fixed")

		p.push(files{"a.go": file(keyed("orders"), keyless("carts")), "large.go": file(keyed("payments"))})
		p.run(1)
		wantText(t, inline[0].body, "**Fixed.**", "orders", "!suggestion")
		wantText(t, inline[1].body, "!Fixed", "suggestion")
		wantText(t, p.summary(), "1 finding;", "# Fixed\n\n- **nokey**", "payments", "!did not load")

		p.run(1)
		p.wantNoWrites()

		p.push(faulty)
		p.run(3)
		p.wantInline("a.go:4", "a.go:19")
		wantText(t, inline[0].body, "!Fixed", "orders")
		wantText(t, p.summary(), "3 findings", "!Fixed")

		p.push(files{"a.go": "", "renamed.go": faulty["a.go"]})
		p.run(3)
		p.wantInline("a.go:4", "a.go:19")
		wantText(t, inline[0].body, "!Fixed")
		wantText(t, p.summary(), "`renamed.go:4`")
	})
}

func TestOnlyItsOwnComments(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := newProject(t, host, nil)
		p.account = "release-robot"
		p.push(files{"a.go": file(keyless("orders"))})
		p.run(1)
		// Someone pastes the same text, and enough chatter follows to fill pages.
		pasted := map[*storedComment]string{}
		for _, c := range p.comments {
			c.author, pasted[c] = "someone", c.body
		}
		for range 120 {
			p.add(storedComment{author: "someone", body: "chatter"})
			p.add(storedComment{author: "someone", body: "chatter", path: "a.go"})
		}
		unmarked := p.add(storedComment{author: p.account, body: "from another tool", path: "a.go"})
		pasted[unmarked] = unmarked.body
		before := len(p.comments)

		p.run(1)
		p.push(files{"a.go": file(keyed("orders"))})
		p.run(0)
		if own := p.comments[before:]; len(own) != 2 || !strings.Contains(own[0].body, "Fixed") {
			t.Errorf("the bot has %d comments, want a fixed one and a summary", len(own))
		}
		for c, body := range pasted {
			if c.body != body {
				t.Errorf("edited a comment of %s: %s", c.author, c.body)
			}
		}
	})
}

func TestAppTokenKnowsItsComments(t *testing.T) {
	t.Parallel()
	p := oneFinding(t, "github")
	p.account = "linter[bot]"
	p.run(1)
	p.run(1)
	p.wantNoWrites()

	p.intercept = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Path == "/api/graphql" {
			reply(w, http.StatusOK, object{"errors": []object{{"message": "unavailable"}}})
			return
		}
		next.ServeHTTP(w, r)
	}
	wantText(t, fmt.Sprint(p.try().err), "linter[bot]", "pass -author")
	p.wantNoWrites()
	p.run(1, "-author=linter[bot]")
	p.wantNoWrites()

	p.account, p.intercept = "another[bot]", nil
	p.run(1)
	p.wantInline("a.go:4", "a.go:4")
	wantText(t, fmt.Sprint(p.try("-author=mistaken[bot]").err), "pass -author=another[bot]")
}

func TestOneSuggestionForALine(t *testing.T) {
	for name, earlier := range map[string]bool{"in one review": false, "after an earlier review": true} {
		t.Run(name, func(t *testing.T) {
			onBothHosts(t, func(t *testing.T, host string) {
				p := oneFinding(t, host)
				if earlier {
					p.run(1)
				}
				p.analyze = func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
					result, err := analyze(ctx, dir, fence)
					second := result.Findings[0]
					second.Rule = "other"
					result.Findings = append(result.Findings, second)
					return result, err
				}
				p.run(2)
				inline := p.wantInline("a.go:4", "a.go:4")
				wantText(t, inline[0].body, "```suggestion")
				wantText(t, inline[1].body, "!```suggestion", "`kafkalint -fix`")
			})
		})
	}
}

func TestJobsKeepToTheirOwnComments(t *testing.T) {
	t.Parallel()
	p := newProject(t, "github", nil)
	p.push(files{"a/a.go": file(keyless("orders")), "b/b.go": file(keyless("carts"))})
	for _, p.subdir = range []string{"a", "b", "a"} {
		p.run(1)
	}
	p.wantNoWrites()
	p.wantInline("a/a.go:4", "b/b.go:4")
}

func TestManyFindings(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := newProject(t, host, nil)
		change := files{}
		for i := range 110 {
			change[fmt.Sprintf("a%d.txt", i)] = "pushes the Go file to a later page\n"
		}
		var sends []string
		for i := range 400 {
			sends = append(sends, keyless(fmt.Sprint("orders", i)))
		}
		change["z.go"] = file(sends...)
		p.push(change)
		p.run(400)
		if got := len(p.where(true)); got != 30 {
			t.Errorf("%d inline comments, want 30", got)
		}
		wantText(t, p.summary(), "400 findings", " more")
		p.run(400)
		p.wantNoWrites()
	})
}

func TestSuggestions(t *testing.T) {
	faulty := file(keyless("orders"), keyed("carts"))
	edit := func(old, text string) finding.Edit {
		start := strings.Index(faulty, old)
		return finding.Edit{Start: start, End: start + len(old), Text: text}
	}
	tests := map[string]struct {
		edits []finding.Edit
		fits  bool
	}{
		"part of the line":  {[]finding.Edit{edit("send", "sendAll")}, true},
		"two lines":         {[]finding.Edit{edit("send", "sendAll"), edit("v,", "w,")}, true},
		"line above":        {[]finding.Edit{edit("orders()", "placeOrders()")}, true},
		"deleted lines":     {[]finding.Edit{edit("\tsend(Message{\n\t\tTopic: \"orders\",\n\t\tValue: v,\n\t})\n", "")}, true},
		"outside the hunk":  {[]finding.Edit{edit("carts()", "fillCarts()")}, false},
		"would end a fence": {[]finding.Edit{edit("v,", "v, // ```")}, false},
		"leaves a bad file": {[]finding.Edit{edit("send(", "(((")}, false},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			onBothHosts(t, func(t *testing.T, host string) {
				p := newProject(t, host, files{"a.go": file(keyed("orders"), keyed("carts"))})
				p.analyze = func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
					result, err := analyze(ctx, dir, fence)
					for _, f := range result.Findings {
						f.Fix.Edits = test.edits
					}
					return result, err
				}
				p.push(files{"a.go": faulty})
				p.run(1)
				c := p.where(true)[0]
				if !test.fits {
					wantText(t, c.body, "!suggestion")
					return
				}
				want := faulty
				for i := range test.edits {
					e := test.edits[len(test.edits)-1-i]
					want = want[:e.Start] + e.Text + want[e.End:]
				}
				if got := p.accept(c); got != want {
					t.Errorf("the suggestion gives:\n%s\nwant:\n%s", got, want)
				}
			})
		})
	}
}
