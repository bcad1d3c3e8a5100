package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// finding is what both drivers tell of a finding. File is relative to the
// directory of the run, in forward slashes.
type finding struct {
	Rule, Severity, Message, File string
	Line, Column                  int
}

// place identifies a finding across drivers.
func (f finding) place() string {
	return fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Rule)
}

// standalone runs the command in dir.
func standalone(t *testing.T, dir string, args ...string) []finding {
	t.Helper()
	out := run(t, dir, binary, append([]string{"-format=json"}, args...)...)
	var report struct{ Findings []finding }
	if err := json.Unmarshal([]byte(out.stdout), &report); err != nil {
		t.Fatalf("output is not JSON: %v\n%s%s", err, out.stdout, out.stderr)
	}
	checkStatus(t, out, report.Findings)
	return report.Findings
}

var diagnostic = regexp.MustCompile(`^(.+\.go):(\d+):(\d+): ([a-z]+): (.+)$`)

// vet runs go vet in dir, and fails the test if it prints anything but findings.
func vet(t *testing.T, dir string, patterns ...string) []finding {
	t.Helper()
	out := runVet(t, dir, patterns...)
	var findings []finding
	for line := range strings.Lines(out.stdout + out.stderr) {
		line = strings.TrimRight(line, "\r\n")
		if m := diagnostic.FindStringSubmatch(line); m != nil {
			findings = append(findings, finding{Rule: m[4], Message: m[5], File: relative(t, dir, m[1]), Line: number(t, m[2]), Column: number(t, m[3])})
		} else if !isVetNote(line) {
			t.Errorf("go vet printed %q", line)
		}
	}
	checkStatus(t, out, findings)
	return findings
}

func runVet(t *testing.T, dir string, patterns ...string) outcome {
	t.Helper()
	return run(t, dir, "go", append([]string{"vet", "-vettool=" + binary}, patterns...)...)
}

// isVetNote reports whether line is a package heading or an indented related place.
func isVetNote(line string) bool {
	return line == "" || strings.ContainsAny(line[:1], "# \t") || strings.Contains(line, ": \t")
}

func checkStatus(t *testing.T, out outcome, findings []finding) {
	t.Helper()
	if want := min(len(findings), 1); out.status != want {
		t.Errorf("exit status %d with %d findings, want %d\n%s", out.status, len(findings), want, out.stderr)
	}
}

func relative(t *testing.T, dir, file string) string {
	t.Helper()
	if filepath.IsAbs(file) {
		base, err := filepath.Abs(dir)
		if err != nil {
			t.Fatal(err)
		}
		if file, err = filepath.Rel(base, file); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.ToSlash(filepath.Clean(file))
}

func number(t *testing.T, digits string) int {
	t.Helper()
	n, err := strconv.Atoi(digits)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// rules returns the distinct rules of findings, sorted and separated by spaces.
func rules(findings []finding) string {
	return strings.Join(distinct(findings, func(f finding) string { return f.Rule }), " ")
}

func distinct(findings []finding, key func(finding) string) []string {
	var keys []string
	for _, f := range findings {
		keys = append(keys, key(f))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
