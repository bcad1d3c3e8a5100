package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// want is a finding that a comment in a fixture says is due.
type want struct {
	file    string
	line    int
	rule    string
	message *regexp.Regexp
}

func (w want) matches(f finding) bool {
	return f.File == w.file && f.Line == w.line && f.Rule == w.rule && w.message.MatchString(f.Message)
}

var (
	wantComment = regexp.MustCompile(`(?://|/\*) want (".*)`)
	quoted      = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// parseWants returns the wants of one source file.
func parseWants(file, source string) ([]want, error) {
	var wants []want
	for i, line := range strings.Split(source, "\n") {
		comment := wantComment.FindStringSubmatch(line)
		if comment == nil {
			continue
		}
		for _, literal := range quoted.FindAllString(comment[1], -1) {
			text, err := strconv.Unquote(literal)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
			rule, pattern, _ := strings.Cut(text, ": ")
			message, err := regexp.Compile(pattern)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
			wants = append(wants, want{file, i + 1, rule, message})
		}
	}
	return wants, nil
}

// readWants returns the wants of the Go files under dir, named relative to module.
func readWants(t *testing.T, module, dir string) []want {
	t.Helper()
	files := os.DirFS(module)
	var wants []want
	err := fs.WalkDir(files, dir, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" {
			return err
		}
		source, err := fs.ReadFile(files, file)
		if err != nil {
			return err
		}
		found, err := parseWants(file, string(source))
		wants = append(wants, found...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return wants
}

// disagreements pairs each want with one finding, and describes what is left of both.
func disagreements(wants []want, findings []finding) []string {
	var problems []string
	findings = slices.Clone(findings)
	for _, w := range wants {
		if i := slices.IndexFunc(findings, w.matches); i >= 0 {
			findings = slices.Delete(findings, i, i+1)
		} else {
			problems = append(problems, fmt.Sprintf("missing %s:%d: %s matching %q", w.file, w.line, w.rule, w.message))
		}
	}
	for _, f := range findings {
		problems = append(problems, fmt.Sprintf("unexpected %s: %s", f.place(), f.Message))
	}
	return problems
}

func TestDisagreements(t *testing.T) {
	wants, err := parseWants("a.go", "package a\nsend() // want \"acks\" \"nokey: or+ders\"\n")
	if err != nil {
		t.Fatal(err)
	}
	acks := finding{File: "a.go", Line: 2, Rule: "acks"}
	nokey := finding{File: "a.go", Line: 2, Rule: "nokey", Message: "orders"}
	for name, test := range map[string]struct {
		findings []finding
		problems int
	}{
		"all found":     {[]finding{nokey, acks}, 0},
		"one missing":   {[]finding{acks}, 1},
		"one repeated":  {[]finding{acks, nokey, nokey}, 1},
		"other line":    {[]finding{nokey, {File: "a.go", Line: 1, Rule: "acks"}}, 2},
		"other message": {[]finding{acks, {File: "a.go", Line: 2, Rule: "nokey", Message: "refunds"}}, 2},
	} {
		if got := disagreements(wants, test.findings); len(got) != test.problems {
			t.Errorf("%s: got %q, want %d problems", name, got, test.problems)
		}
	}
}
