package review_test

import (
	"fmt"
	"testing"
)

// queued opens a request of two commits with one finding, behind a change to the target branch that has its own.
// It gives a commit that a queue could make of the two, by a series of git commands on a copy of the target branch.
func queued(t *testing.T, host string, commands [][]string) (p *project, commit string) {
	p = newProject(t, host, files{"a.go": file(keyless("old"), keyed("orders"))})
	p.push(files{"a.go": file(keyless("old"), keyless("orders"))})
	p.push(files{"notes.txt": "later\n"})
	p.advanceMain(files{"a.go": file(keyless("theirs"), keyless("old"), keyed("orders"))})
	p.origin.Git("checkout", "--quiet", "--detach", "main")
	for _, command := range commands {
		p.origin.Git(command...)
	}
	commit = p.origin.Git("rev-parse", "HEAD")
	p.checkout = p.origin.ShallowClone(commit)
	return p, commit
}

var mergeMethods = map[string][][]string{
	"merge":  {{"merge", "--no-ff", "--message=merge", "change"}},
	"rebase": {{"cherry-pick", "main..change"}},
	"squash": {{"merge", "--squash", "change"}, {"commit", "--message=squashed"}},
	"squash and merge": {
		{"merge", "--squash", "change"}, {"commit", "--message=squashed"}, {"branch", "squashed"},
		{"checkout", "--detach", "main"}, {"merge", "--no-ff", "--message=merge", "squashed"},
	},
}

func TestMergeTrain(t *testing.T) {
	for method, commands := range mergeMethods {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			p, commit := queued(t, "gitlab", commands)
			p.env["CI_COMMIT_SHA"], p.env["CI_MERGE_REQUEST_TARGET_BRANCH_SHA"] = commit, p.base
			p.run(1)
			p.wantInline("a.go:19")
			wantText(t, p.summary(), "!chosen by the lines that changed")

			p.checkout = p.origin.ShallowClone(p.base)
			wantText(t, fmt.Sprint(p.try().err), "neither the head")
		})
	}
}

func TestMergeQueue(t *testing.T) {
	for method, commands := range mergeMethods {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			p, commit := queued(t, "github", commands)
			p.setEvent(fmt.Sprintf(`{"merge_group": {"base_sha": %q, "head_sha": %q}}`, p.base, commit))
			delete(p.env, "GITHUB_TOKEN")
			wantText(t, p.run(1).stdout, "::warning file=a.go,line=34,", `"orders"`)
			if len(p.requests) > 0 {
				t.Errorf("made requests: %v", p.requests)
			}

			p.checkout = p.origin.ShallowClone(commit)
			p.checkout.Git("remote", "remove", "origin")
			wantText(t, fmt.Sprint(p.try().err), "more history")

			p.checkout = p.origin.ShallowClone(p.base)
			wantText(t, fmt.Sprint(p.try().err), "the merge queue's commit")
		})
	}
}
