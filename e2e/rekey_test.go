package e2e

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// Each archive in testdata/changes is a program before and after a change. All are made in one repository, to share two analyses.
func TestRekey(t *testing.T) {
	t.Parallel()
	repo := newFixtureRepo(t, "")
	files, err := filepath.Glob(filepath.Join(fixtures, "changes", "*.txtar"))
	must(t, err)
	wants := map[string][]string{}
	after := map[string]string{}
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		must(t, err)
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		wants[name] = nil
		for line := range strings.Lines(string(archive.Comment)) {
			if want, ok := strings.CutPrefix(strings.TrimSpace(line), "want "); ok {
				wants[name] = append(wants[name], want)
			}
		}
		for _, f := range archive.Files {
			before, now := versions(string(f.Data))
			if after[path.Join(name, f.Name)] = now; before != "" {
				repo.Write(path.Join(name, f.Name), before)
			}
		}
	}
	repo.Commit()
	for name, text := range after {
		if repo.Write(name, text); text == "" {
			must(t, os.Remove(filepath.Join(repo.Dir, name)))
		}
	}

	got := map[string][]string{}
	for _, f := range findingsIn(t, repo.Dir, "-new-from-rev=HEAD", "-rules=rekey,directive") {
		name, _, _ := strings.Cut(f.File, "/")
		got[name] = append(got[name], strings.TrimSpace(strings.Split(after[f.File], "\n")[f.Line-1])+" => "+f.Message)
	}
	for name, want := range wants {
		matches := len(got[name]) == len(want)
		for i := 0; matches && i < len(want); i++ {
			matches = regexp.MustCompile(want[i]).MatchString(got[name][i])
		}
		if !matches {
			t.Errorf("%s: got:\n%s\nwant:\n%s", name, strings.Join(got[name], "\n"), strings.Join(want, "\n"))
		}
	}
}

// versions reads a file in which "-" starts a line that the change deletes, and "+" one that it adds.
func versions(text string) (before, after string) {
	for line := range strings.Lines(text) {
		switch line[0] {
		case '-':
			before += line[1:]
		case '+':
			after += line[1:]
		default:
			before, after = before+line, after+line
		}
	}
	return before, after
}
