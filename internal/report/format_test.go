package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

func compact(t *testing.T, text string) string {
	t.Helper()
	var out bytes.Buffer
	if err := json.Compact(&out, []byte(text)); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return out.String()
}

func wantEqual(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %s in:\n%s", part, got)
		}
	}
}

func TestPipedText(t *testing.T) {
	wantEqual(t, render(t, sample(t), "text"), `a b/p.go:4:25: warning: [acks] writer for "a[0]" loses 100% & more; use Writer{}
	a b/p.go:7:2: sent here
	with -fix: set Acks
a b/p.go:7:2: error: [nokey] no key
`)
}

// reviewdog implements Vim's errorformat.
func TestDocumentedErrorFormatReadsPipedText(t *testing.T) {
	page, err := os.ReadFile("../../docs/install.md")
	if err != nil {
		t.Fatal(err)
	}
	_, formats, _ := strings.Cut(string(page), "let &l:errorformat = '")
	formats, _, _ = strings.Cut(formats, "'")
	flags := []string{"-reporter=rdjson"}
	for format := range strings.SplitSeq(formats, ",") {
		flags = append(flags, "-efm="+format)
	}
	r := sample(t)
	input := strings.ReplaceAll(render(t, r, "text"), "a b/", "") + "2 findings\n" // unlike Vim, it takes no space in a file's name
	var read rdResult
	if err := json.Unmarshal([]byte(reviewdog(t, r, input, flags...)), &read); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, strings.Join(each(read.Diagnostics, func(d rdDiagnostic) string {
		return fmt.Sprintf("%s %v %s %.7s", d.Location.Path, d.Location.Range.Start, d.Severity, d.Message)
	}), "\n"), "p.go {4 25} WARNING [acks] \np.go {7 2} ERROR [nokey]")
}

func TestTerminalText(t *testing.T) {
	r := sample(t)
	r.Terminal = true
	wantEqual(t, render(t, r, "text"), `a b/p.go:4:25: warning: [acks] writer for "a[0]" loses 100% & more; use Writer{}
    4 | 注文, _ := "é😀", Writer{
      |                   ^~~~~~~
    a b/p.go:7:2: sent here
    with -fix: set Acks

a b/p.go:7:2: error: [nokey] no key
    7 | send(nil)
      | ^~~~
`)
	r.Colour = true
	wantParts(t, render(t, r, "text"), "\x1b[1;33mwarning:", "\x1b[1;31merror:")
}

func TestTextExcerpts(t *testing.T) {
	dir := repository(t)
	long := strings.Repeat("x", excerptRadius)
	for _, tc := range []struct{ name, line, want string }{
		{"control characters", "\"\x1b[2J\u202e\" + send()", `    1 | "\x1b[2J\u202e" + send()` + "\n      |                   ^~~~\n"},
		{"BOM and CRLF", "\uFEFFsend()\r", "    1 | send()\n      | ^~~~\n"},
		{"long line", "aaa" + long + "send" + long, "| ..." + long + "send" + long[4:] + "...\n"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			findings := faults(t, write(t, filepath.Join(dir, "p.go"), tc.line+"\n"), "send")
			findings[0].Message = "a\nb\x07"
			wantParts(t, render(t, Report{Tree: NewTree(dir), Findings: findings, Terminal: true}, "text"), `[nokey] a\nb\a`+"\n", tc.want)
		})
	}
}

func TestUnderline(t *testing.T) {
	const line = `send("注文") // later`
	at := source.Position{File: write(t, filepath.Join(repository(t), "p.go"), line+"\n"), Line: 1, Column: 1}
	for extent, want := range map[source.Extent]string{{}: "^", {Column: 15}: "^~~~~~~~~~~~", {Column: 99}: "^~~~~~~~~~~~~~~~~~~~~"} {
		at.Extent = extent
		r := Report{Tree: NewTree(filepath.Dir(at.File)), Findings: []finding.Finding{{At: at}}, Terminal: true}
		wantParts(t, render(t, r, "text"), line+"\n      | "+want+"\n")
	}
}

func TestJSON(t *testing.T) {
	r := sample(t)
	r.Errors = []error{errors.New("q does not load")}
	wantEqual(t, compact(t, render(t, r, "json")), compact(t, `{"findings": [
		{"rule": "acks", "severity": "warning", "message": "writer for \"a[0]\" loses 100% & more; use Writer{}",
		 "file": "a b/p.go", "line": 4, "column": 25, "endLine": 6, "endColumn": 3,
		 "related": [{"file": "a b/p.go", "line": 7, "column": 2, "endLine": 7, "endColumn": 6, "message": "sent here"}], "fingerprint": "f0",
		 "fix": {"message": "set Acks", "file": "a b/p.go", "edits": [
			{"start": 46, "end": 46, "text": "&"}, {"start": 65, "end": 65, "text": "\t\tAcks: all,\n"}]}},
		{"rule": "nokey", "severity": "error", "message": "no key", "file": "a b/p.go", "line": 7, "column": 2, "endLine": 7, "endColumn": 6,
		 "related": [], "fingerprint": "f1"}],
		"errors": ["q does not load"]}`))
}

func TestGitLab(t *testing.T) {
	r := sample(t)
	r.Findings = r.Findings[1:]
	wantEqual(t, compact(t, render(t, r, "gitlab")), compact(t, `[{"description": "no key", "check_name": "nokey",
		"fingerprint": "f1", "severity": "critical", "location": {"path": "svc/a b/p.go", "lines": {"begin": 7}}}]`))
}

func TestGitHub(t *testing.T) {
	r := sample(t)
	r.Findings[1].Message = "a\n::error::b"
	r.Findings[1].At.File = filepath.Join(r.Tree.dir, "x,line=1%.go")
	wantEqual(t, render(t, r, "github"),
		`::warning file=svc/a b/p.go,line=4,endLine=6,title=kafkalint (acks)::writer for "a[0]" loses 100%25 & more; use Writer{}%0Asvc/a b/p.go:7: sent here
::error file=svc/x%2Cline=1%25.go,line=7,col=1,endColumn=1,title=kafkalint (nokey)::a\n::error::b
`)
}

func TestNoFindings(t *testing.T) {
	r := Report{Tree: NewTree(t.TempDir())}
	wantEqual(t, render(t, r, "text")+render(t, r, "github"), "")
	wantEqual(t, compact(t, render(t, r, "json")), `{"findings":[]}`)
	wantEqual(t, compact(t, render(t, r, "gitlab")), `[]`)
	wantParts(t, render(t, r, "rdjson"), `"diagnostics": []`)
	wantParts(t, render(t, r, "sarif"), `"results": []`, `"executionSuccessful": true`)
}

func TestPathsThroughLinkedCheckout(t *testing.T) {
	dir, link := repository(t), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	for _, pair := range [][2]string{{link, link}, {link, dir}, {dir, link}} {
		tree, file := NewTree(pair[0]), filepath.Join(pair[1], "p.go")
		wantEqual(t, tree.Path(file)+" "+tree.RepoPath(file), "p.go svc/p.go")
	}
}

func TestSARIF(t *testing.T) {
	r := sample(t)
	r.Errors = []error{errors.New("q does not load")}
	outside := source.Position{File: filepath.Join(t.TempDir(), "dep.go"), Line: 3, Column: 1, Class: source.Dependency}
	r.Findings[1].Related = []finding.Related{{At: outside, Message: "the default"}}
	text := render(t, r, "sarif")
	wantParts(t, compact(t, text),
		`"help":{"text":"# acks","markdown":"# acks"},"helpUri":"https://example.com/acks"`,
		`"artifactLocation":{"uri":"svc/a%20b/p.go","uriBaseId":"%SRCROOT%"},"region":{"startLine":4,"startColumn":18,"endLine":6,"endColumn":3}`,
		`"text":"writer for \"a\\[0\\]\" loses 100% & more; use Writer{{}}\n[p.go:7](1): sent here"`,
		`"relatedLocations":[{"id":1,`,
		`"uri":"file:///`,
		`"partialFingerprints":{"kafkalint/v1":"f0"}`,
		`"executionSuccessful":false`, "q does not load")
}

func TestRDJSON(t *testing.T) {
	r := sample(t)
	wantParts(t, compact(t, render(t, r, "rdjson")),
		`"location":{"path":"a b/p.go","range":{"start":{"line":4,"column":25},"end":{"line":6,"column":3}}},"severity":"WARNING"`,
		`"code":{"value":"acks","url":"https://example.com/acks"}`,
		`"suggestions":[{"range":{"start":{"line":4,"column":25},"end":{"line":6,"column":1}},"text":"&Writer{\n\t\tAddr: a,\n\t\tAcks: all,\n"}]`)

	r.Findings[0].Fix.File = filepath.Join(r.Tree.dir, "go.mod")
	if text := render(t, r, "rdjson"); strings.Contains(text, "suggestions") {
		t.Errorf("a fix for another file is suggested:\n%s", text)
	}
}

// reviewdog passes input through that tool, in the report's working directory.
func reviewdog(t *testing.T, r Report, input string, flags ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds reviewdog")
	}
	build := exec.Command("go", "tool", "-n", "reviewdog")
	build.Dir, build.Stderr = filepath.Join("..", "..", "tools"), os.Stderr
	path, err := build.Output()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(strings.TrimSpace(string(path)), append(flags, "-filter-mode=nofilter")...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = r.Tree.dir, strings.NewReader(input), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestReviewdogReadsRDJSON(t *testing.T) {
	r := sample(t)
	r.Colour = true
	input := render(t, r, "rdjson")
	wantParts(t, reviewdog(t, r, input, "-f=rdjson", "-reporter=local"), "a b/p.go:4:25: warning: [acks] writer", "\na b/p.go:7:2: error: [nokey] no key\n")

	// reviewdog drops fields that it does not know, so what comes back was understood.
	wantParts(t, compact(t, reviewdog(t, r, input, "-f=rdjson", "-reporter=rdjson")),
		`"severity":"ERROR"`,
		`"suggestions":[{"range":{"start":{"line":4,"column":25},"end":{"line":6,"column":1}},"text":"&Writer{`,
		`"related_locations":[{"message":"sent here","location":{"path":"a b/p.go"`)
}

func TestReviewdogReadsSARIF(t *testing.T) {
	r := sample(t)
	wantParts(t, compact(t, reviewdog(t, r, render(t, r, "sarif"), "-f=sarif", "-reporter=rdjson")),
		`a b/p.go","range":{"start":{"line":7,"column":2},"end":{"line":7,"column":6}}},"severity":"ERROR"`,
		`"code":{"value":"acks","url":"https://example.com/acks"}`,
		`"related_locations":[{"message":"sent here"`)
}
