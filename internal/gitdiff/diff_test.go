package gitdiff_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/gitdiff"
	"github.com/kafkalint/kafkalint/internal/gitdiff/gittest"
	"github.com/kafkalint/kafkalint/internal/source"
)

func numbered(prefix string, n int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf("%s %d\n", prefix, i+1)
	}
	return lines
}

func open(t *testing.T, dir string) *gitdiff.Repo {
	t.Helper()
	repo, err := gitdiff.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func diff(t *testing.T, dir, from, to string) *gitdiff.Diff {
	t.Helper()
	d, err := open(t, dir).Diff(t.Context(), from, to)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestChangedLines(t *testing.T) {
	r := gittest.New(t)
	edited := []string{"sub/a.go", "sub/café crème.go", "with space.go", "marked.go"}
	for _, path := range append(edited, "old.go", "same.go", "crlf.go", "gone.go") {
		r.Write(path, strings.Join(numbered(path, 20), ""))
	}
	r.Write(".gitattributes", "marked.go -diff\n")
	r.Write(".gitignore", "ignored.go\n")
	base := r.Commit()
	edit := func(from, to string) {
		r.Write(to, strings.Join(slices.Replace(numbered(from, 20), 9, 10, "edited\n"), ""))
	}
	for _, path := range edited {
		edit(path, path)
	}
	r.Git("mv", "old.go", "sub/né w.go")
	edit("old.go", "sub/né w.go")
	r.Git("rm", "--quiet", "gone.go")
	r.Write("crlf.go", strings.ReplaceAll(strings.Join(numbered("crlf.go", 20), ""), "\n", "\r\n"))
	r.Write("untracked é.go", "one\ntwo")
	r.Write("ignored.go", "one\n")
	for _, setting := range []string{"diff.noprefix=true", "diff.mnemonicPrefix=true", "diff.external=false", "diff.renames=false",
		"diff.relative=true", "diff.context=0", "diff.renameLimit=1", "diff.suppressBlankEmpty=true", "color.ui=always"} {
		key, value, _ := strings.Cut(setting, "=")
		r.Git("config", key, value)
	}
	t.Setenv("GIT_EXTERNAL_DIFF", "false")
	t.Setenv("GIT_DIR", ".git")

	want := map[string][]int{"sub/né w.go": {10}, "untracked é.go": {1, 2}, "same.go": nil, "crlf.go": nil, "ignored.go": nil}
	for _, path := range edited {
		want[path] = []int{10}
	}
	sub := filepath.Join(r.Dir, "sub")
	workingTree := diff(t, sub, base, "")
	for name, d := range map[string]*gitdiff.Diff{"working tree": workingTree, "commit": diff(t, sub, base, r.Commit())} {
		for path, lines := range want {
			var got []int
			for line := 1; line <= 20; line++ {
				if d.Changed(source.Position{File: filepath.Join(r.Dir, path), Line: line}) {
					got = append(got, line)
				}
			}
			if !slices.Equal(got, lines) {
				t.Errorf("%s: changed lines of %s = %v, want %v", name, path, got, lines)
			}
		}
		if got := d.Files["sub/né w.go"].OldPath; got != "old.go" {
			t.Errorf("%s: old path = %q", name, got)
		}
	}

	f := finding.Finding{At: source.Position{File: filepath.Join(r.Dir, "same.go"), Line: 10}}
	if workingTree.Touches(f) {
		t.Error("touches a finding in an unchanged file")
	}
	f.Related = []finding.Related{{At: source.Position{File: filepath.Join(sub, "a.go"), Line: 10}}}
	if !workingTree.Touches(f) {
		t.Error("misses a related place on a changed line")
	}
}

func TestOldLineFollowsRandomEdits(t *testing.T) {
	r := gittest.New(t)
	old := numbered("old", 80)
	const files = 30
	for i := range files {
		r.Write(fmt.Sprint(i, ".go"), strings.Join(old, ""))
	}
	r.Commit()
	random := rand.New(rand.NewPCG(1, 2))
	edited := make([][]string, files)
	for i := range edited {
		lines := slices.Clone(old)
		for edit := range 5 {
			at := random.IntN(len(lines) - 2)
			lines = slices.Replace(lines, at, at+random.IntN(4), numbered(fmt.Sprint("new", edit), random.IntN(4))...)
		}
		edited[i] = lines
		r.Write(fmt.Sprint(i, ".go"), strings.Join(lines, ""))
	}
	d := diff(t, r.Dir, "HEAD", "")
	for i, lines := range edited {
		for n, text := range lines {
			if got, want := d.Files[fmt.Sprint(i, ".go")].OldLine(n+1), slices.Index(old, text)+1; got != want {
				t.Fatalf("%d.go:%d was line %d, got %d", i, n+1, want, got)
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	if _, err := gitdiff.Open(t.Context(), t.TempDir()); err == nil {
		t.Error("opened a directory that is in no repository")
	}
	r := gittest.New(t)
	r.Commit()
	for _, rev := range []string{"missing", "--output=x", ""} {
		if _, err := open(t, r.Dir).Diff(t.Context(), rev, ""); err == nil || !strings.Contains(err.Error(), "is not a commit") {
			t.Errorf("Diff(%q): %v", rev, err)
		}
	}
	if _, err := gitdiff.ParseHunks("@@ -1,5 +1,5 @@\n cut short"); err == nil {
		t.Error("parsed a truncated hunk")
	}
}

func TestExportFromShallowClone(t *testing.T) {
	origin := gittest.New(t)
	origin.Write("a.go", "before")
	origin.Write(".gitignore", "gen/\n")
	base := origin.Commit()
	origin.Write("a.go", "after")
	clone := origin.ShallowClone(origin.Commit())
	clone.Write("gen/b.go", "generated")

	repo, dir := open(t, clone.Dir), t.TempDir()
	if parents, err := repo.Parents(t.Context(), "HEAD"); err != nil || !slices.Equal(parents, []string{base}) {
		t.Fatalf("Parents = %v, %v", parents, err)
	}
	if err := repo.Fetch(t.Context(), base); err != nil {
		t.Fatal(err)
	}
	if err := repo.Export(t.Context(), base, dir); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"a.go": "before", "gen/b.go": "generated"} {
		if got, err := os.ReadFile(filepath.Join(dir, path)); string(got) != want {
			t.Errorf("%s = %q, %v", path, got, err)
		}
	}
	if status := clone.Git("status", "--porcelain"); status != "" {
		t.Errorf("the clone changed:\n%s", status)
	}
}

func TestFailedExportNamesTheCommand(t *testing.T) {
	repo := &gitdiff.Repo{Root: gittest.New(t).Dir}
	if err := repo.Export(t.Context(), "gone", t.TempDir()); err == nil || !strings.HasPrefix(err.Error(), "git read-tree: ") {
		t.Errorf("got %v", err)
	}
}
