package review_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/gitdiff/gittest"
)

func TestWhatAChangeIntroduces(t *testing.T) {
	orders := file(keyless("orders"))
	const call = "\tsend(Message{\n\t\tTopic: \"carts\",\n\t\tValue: v,\n\t})\n"
	tests := []struct {
		name         string
		base, change files
		introduced   int
		inline       []string
		listed       string // in the summary
	}{
		{name: "new file", change: files{"é a/b.go": orders}, introduced: 1, inline: []string{"é a/b.go:4"}},
		{
			name: "deleted key", base: files{"a.go": file(keyed("orders"))}, change: files{"a.go": orders},
			introduced: 1, inline: []string{"a.go:4"},
		},
		{
			name: "deleted key, far from the finding",
			base: files{"a.go": strings.Replace(orders, "\t})", "\t\tA: 1,\n\t\tB: 2,\n\t\tKey: id,\n\t})", 1)}, change: files{"a.go": strings.Replace(orders, "\t})", "\t\tA: 1,\n\t\tB: 2,\n\t})", 1)},
			introduced: 1, listed: "`a.go:4`",
		},
		{
			name: "first keyed send to an old writer", base: files{"w.go": file(writer)}, change: files{"s.go": file(keyedSend("pay"))},
			introduced: 1, inline: []string{"s.go:3"},
		},
		{
			name: "another keyed send to a faulty writer", base: files{"w.go": file(writer, keyedSend("pay"))}, change: files{"x.go": file(keyedSend("refund"))},
			introduced: 1, inline: []string{"x.go:3"},
		},
		{
			name: "copy pasted above the original", base: files{"a.go": orders}, change: files{"a.go": strings.Replace(orders, "\tsend(", call+"\tpause()\n\tsend(", 1)},
			introduced: 1, inline: []string{"a.go:4"},
		},
		{
			name: "renamed file with one more", base: files{"a.go": file(keyless("orders"), keyed("carts"))},
			change:     files{"a.go": "", "b.go": file(keyless("orders"), keyless("carts"))},
			introduced: 1, inline: []string{"b.go:19"},
		},
		{name: "edit beside an old finding", base: files{"a.go": orders}, change: files{"a.go": strings.Replace(orders, "\t\tValue: v,\n", "", 1)}},
		{name: "comment on an old finding's line", base: files{"a.go": orders}, change: files{"a.go": strings.Replace(orders, "Message{", "Message{ // soon", 1)}},
		{name: "edit of an old send", base: files{"w.go": file(writer, keyedSend("pay"))}, change: files{"w.go": file(writer, keyedSend("charge"))}},
		{name: "renamed file", base: files{"a.go": orders}, change: files{"a.go": "", "sub/b.go": orders}},
		{name: "reordered functions", base: files{"a.go": file(keyless("orders"), keyless("carts"))}, change: files{"a.go": file(keyless("carts"), keyless("orders"))}},
		{name: "line endings", base: files{"a.go": orders}, change: files{"a.go": strings.ReplaceAll(orders, "\n", "\r\n")}},
		{name: "ignored directory", base: files{".gitignore": "gen/\n", "gen/a.go": orders}, change: files{"b.go": "package shop\n"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			onBothHosts(t, func(t *testing.T, host string) {
				p := newProject(t, host, test.base)
				p.push(test.change)
				wantText(t, p.run(test.introduced).stderr, "!kafkalint")
				p.wantInline(test.inline...)
				if test.introduced == 0 {
					p.wantNoWrites()
				} else {
					wantText(t, p.summary(), "introduces 1 finding", test.listed)
				}
			})
		})
	}
}

func TestFindingsOfASubmoduleAreOld(t *testing.T) {
	t.Parallel()
	library := gittest.New(t)
	library.Write("a.go", file(keyless("orders")))
	library.Commit()
	p := newProject(t, "github", nil)
	p.origin.Git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.Dir, "library")
	p.commit(nil)
	p.origin.Git("branch", "--force", "main")
	p.push(files{"b.go": file(keyless("carts"))})
	p.run(1)
	p.wantInline("b.go:4")
}

// The target branch has gained a finding of its own, above the request's.
func TestCheckouts(t *testing.T) {
	for _, name := range []string{"head", "merge", "shallow head", "shallow merge", "shallow merge without origin"} {
		t.Run(name, func(t *testing.T) {
			onBothHosts(t, func(t *testing.T, host string) {
				const path = "svc/a.go"
				p := newProject(t, host, files{path: file(keyless("old"), keyed("orders"))})
				p.subdir = "svc"
				p.push(files{path: file(keyless("old"), keyless("orders"))})
				commit := p.advanceMain(files{path: file(keyless("theirs"), keyless("old"), keyed("orders"))})
				if strings.Contains(name, "head") {
					commit = p.head
				}
				if strings.Contains(name, "shallow") {
					p.checkout = p.origin.ShallowClone(commit)
				} else {
					p.origin.Git("checkout", "--quiet", commit)
				}
				estimated := "!chosen by the lines that changed"
				if strings.Contains(name, "without origin") {
					p.checkout.Git("remote", "set-url", "origin", filepath.Join(t.TempDir(), "gone"))
					estimated = estimated[1:]
				}
				p.run(1)
				c := p.wantInline(path + ":19")[0]
				if got, want := p.accept(c), file(keyless("old"), keyed("orders")); got != want {
					t.Errorf("the suggestion gives:\n%s\nwant:\n%s", got, want)
				}
				wantText(t, p.summary(), estimated)
				wantText(t, c.body, "/blob/"+commit+"/svc/a.go#L")
			})
		})
	}
}

func TestBaseThatDoesNotLoad(t *testing.T) {
	t.Parallel()
	p := newProject(t, "github", files{"a.go": file(keyless("old"), "var BROKEN int")})
	p.push(files{"a.go": file(keyless("old"), keyless("orders"))})
	wantText(t, p.run(1).stderr, "judging by changed lines", "does not compile")
	p.wantInline("a.go:19")
}

func TestCheckoutOfSomethingElse(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := newProject(t, host, nil)
		p.push(files{"a.go": file(keyless("orders"))})
		p.origin.Git("checkout", "--quiet", "main")
		if o := p.try(); o.err == nil || !strings.Contains(o.err.Error(), "neither the head") {
			t.Errorf("error = %v", o.err)
		}
		p.wantNoWrites()
	})
}

func TestSupersededJobPostsNothing(t *testing.T) {
	onBothHosts(t, func(t *testing.T, host string) {
		p := newProject(t, host, nil)
		p.push(files{"a.go": file(keyless("orders"))})
		p.checkout = p.origin.ShallowClone(p.head)
		p.commit(files{"a.go": file(keyed("orders"))})
		p.sync()
		o := p.run(1)
		wantText(t, o.stdout+o.stderr, "has moved on", "a.go:4:2")
		p.wantNoWrites()
	})
}
