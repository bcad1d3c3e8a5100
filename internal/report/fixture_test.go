package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// repository makes a repository with a module in its folder svc, and returns that folder.
func repository(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	write(t, filepath.Join(root, ".git"), "")
	write(t, filepath.Join(root, "svc", "go.mod"), "module example.com/svc\n")
	return filepath.Join(root, "svc")
}

func write(t *testing.T, file, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

// faults returns a finding for each occurrence of word in the file.
func faults(t *testing.T, file, word string) []finding.Finding {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var findings []finding.Finding
	for i, line := range strings.Split(string(text), "\n") {
		if column := strings.Index(line, word); column >= 0 {
			at := source.Position{File: file, Line: i + 1, Column: column + 1, Extent: source.Extent{Column: uint16(column + 1 + len(word))}}
			findings = append(findings, finding.Finding{Rule: "nokey", Severity: finding.Warning, Message: "no key", At: at})
		}
	}
	return findings
}

const sampleSource = `package p

func f() {
	注文, _ := "é😀", Writer{
		Addr: a,
	}
	send(nil)
}
`

// sample is a report on a module in a subdirectory: a warning with a fix and
// related places, after wide characters, and a plain error.
func sample(t *testing.T) Report {
	t.Helper()
	dir := repository(t)
	file := write(t, filepath.Join(dir, "a b", "p.go"), sampleSource)
	writer, send := faults(t, file, "Writer")[0], faults(t, file, "send")[0]
	send.Severity, writer.At.Extent = finding.Error, source.Extent{Lines: 2, Column: 3}
	writer.Rule, writer.Message = "acks", `writer for "a[0]" loses 100% & more; use Writer{}`
	writer.Related = []finding.Related{{At: send.At, Message: "sent here"}}
	name, end := strings.Index(sampleSource, "Writer"), strings.Index(sampleSource, "\t}")
	writer.Fix = &finding.Fix{Message: "set Acks", File: file, Edits: []finding.Edit{
		{Start: name, End: name, Text: "&"},
		{Start: end, End: end, Text: "\t\tAcks: all,\n"},
	}}
	r := Report{Tree: NewTree(dir), Findings: []finding.Finding{writer, send}, Version: "v1.2.3", Rules: []finding.RuleDoc{
		{Name: "acks", Summary: "No acks.", Text: "# acks", URL: "https://example.com/acks", Severity: finding.Warning},
		{Name: "nokey", Summary: "No key.", Text: "# nokey", Severity: finding.Warning},
	}}
	r.Findings[0].Fingerprint, r.Findings[1].Fingerprint = "f0", "f1"
	return r
}

func render(t *testing.T, r Report, format string) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
