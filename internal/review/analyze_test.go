package review_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// analyze stands in for the analysis, with two rules that read text. A message
// without a Key line is a nokey, whose fix adds one. RoundRobin is
// a roundrobin once any file calls sendKeyed. A file that says BROKEN does not load.
func analyze(_ context.Context, dir string, _ checkout.Fence) (*check.Result, error) {
	var findings []finding.Finding
	var loadErrors []error
	var writers []source.Position
	var sends []finding.Related
	err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		content, err := os.ReadFile(name)
		text := string(content)
		if strings.Contains(text, "BROKEN") {
			loadErrors = append(loadErrors, fmt.Errorf("%s does not compile", name))
			return nil
		}
		offset, at := 0, source.Position{File: name, Column: 2}
		for line := range strings.Lines(text) {
			offset += len(line)
			at.Line++
			switch {
			case strings.Contains(line, "RoundRobin"):
				writers = append(writers, at)
			case strings.Contains(line, "sendKeyed("):
				sends = append(sends, finding.Related{At: at, Message: "a keyed message is sent here"})
			case strings.Contains(line, "Message{"):
				if fields, _, _ := strings.Cut(text[offset:], "})"); !strings.Contains(fields, "Key:") {
					findings = append(findings, noKey(at, offset, fields))
				}
			}
		}
		return err
	})
	for _, at := range writers {
		if len(sends) > 0 {
			findings = append(findings, finding.Finding{Rule: "roundrobin", Severity: finding.Warning, Message: "the writer ignores keys", At: at, Related: sends})
		}
	}
	slices.SortFunc(findings, finding.Compare)
	return &check.Result{Findings: findings, Errors: loadErrors}, err
}

func noKey(at source.Position, offset int, fields string) finding.Finding {
	topic, _, _ := strings.Cut(strings.TrimPrefix(fields, "\t\tTopic: "), ",")
	return finding.Finding{
		Rule: "nokey", Severity: finding.Warning, Message: "message for " + topic + " has no key", At: at,
		Fix: &finding.Fix{File: at.File, Edits: []finding.Edit{{Start: offset, End: offset + len(fields), Text: "\t\tKey:   id,\n" + fields}}},
	}
}

// file is a Go file of the declarations, far enough apart to be in different hunks.
func file(declarations ...string) string {
	var b strings.Builder
	b.WriteString("package shop\n")
	for _, declaration := range declarations {
		name, _, _ := strings.Cut(strings.Fields(declaration)[1], "(")
		fmt.Fprintf(&b, "\n%s\n", declaration)
		for i := range 4 {
			fmt.Fprintf(&b, "\nvar %s%d int\n", name, i)
		}
	}
	return b.String()
}

func keyless(topic string) string {
	return fmt.Sprintf("func %s() {\n\tsend(Message{\n\t\tTopic: %[1]q,\n\t\tValue: v,\n\t})\n}", topic)
}

func keyed(topic string) string {
	return strings.Replace(keyless(topic), "\t\tTopic", "\t\tKey:   id,\n\t\tTopic", 1)
}

const writer = "var writer = Writer{Balancer: RoundRobin}"

func keyedSend(name string) string { return "func " + name + "() { sendKeyed(writer) }" }
