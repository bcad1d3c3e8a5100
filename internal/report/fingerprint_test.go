package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

const original = "package p\n\nfunc (s *S[T]) f() {\n\tsend(a+b, \"//\")\n}\n"

func fingerprints(dir string, findings []finding.Finding) []string {
	NewTree(dir).Fingerprint(findings)
	return each(findings, func(f finding.Finding) string { return f.Fingerprint })
}

// fingerprintsOf returns the fingerprints of the sends in text, in a new checkout.
func fingerprintsOf(t *testing.T, name, text string) []string {
	dir := repository(t)
	return fingerprints(dir, faults(t, write(t, filepath.Join(dir, name), text), "send"))
}

// Baselines hold fingerprints, so changing this value needs a new baselineVersion.
func TestFingerprintIsFixed(t *testing.T) {
	wantEqual(t, fingerprintsOf(t, "p.go", original)[0], "5909c21a6647236c1e0fc4ed03ef03b5")
}

func TestFingerprintSurvivesEdits(t *testing.T) {
	want := fingerprintsOf(t, "p.go", original)[0]
	for name, text := range map[string]string{
		"moved":            strings.Replace(original, "func", "var v int\n\n// f is new.\nfunc", 1),
		"re-indented":      strings.Replace(original, "\tsend(a+b", "      send( a + b", 1),
		"commented":        strings.Replace(original, "\")\n", "\") // why\n", 1),
		"CRLF and BOM":     "\uFEFF" + strings.ReplaceAll(strings.Replace(original, "\tsend", "/*\n\n*/ send", 1), "\n", "\r\n"),
		"receiver changed": strings.Replace(original, "s *S[T]", "r S[K, V]", 1),
		"copied elsewhere": strings.Replace(original, "func", "func g() {\n\tsend(a+b, \"//\")\n}\nfunc", 1),
	} {
		if got := fingerprintsOf(t, "p.go", text); got[len(got)-1] != want {
			t.Errorf("%s: the fingerprint changed", name)
		}
	}
}

func TestFingerprintIgnoresWhereAndHowItIsRun(t *testing.T) {
	dir := repository(t)
	findings := faults(t, write(t, filepath.Join(dir, "sub", "p.go"), original), "send")
	want := fingerprints(dir, findings)[0]
	findings[0].Message, findings[0].Severity = "reworded", finding.Error
	wantEqual(t, fingerprints(filepath.Dir(dir), findings)[0], want)
	wantEqual(t, fingerprints(filepath.Join(dir, "sub"), findings)[0], want)
	if err := os.Remove(filepath.Join(dir, "..", ".git")); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, fingerprints(dir, findings)[0], want)
}

func TestFingerprintTellsFaultsApart(t *testing.T) {
	twice := fingerprintsOf(t, "p.go", strings.Replace(original, "\tsend", "\tsend(a + b, \"//\")\n\tsend", 1))
	wantEqual(t, twice[0], fingerprintsOf(t, "p.go", original)[0])

	dir := repository(t)
	otherRule := faults(t, write(t, filepath.Join(dir, "p.go"), original), "send")
	otherRule[0].Rule = "hotkey"

	all := slices.Concat(twice, fingerprints(dir, otherRule),
		fingerprintsOf(t, "q.go", original),
		fingerprintsOf(t, "p.go", strings.Replace(original, "f()", "g()", 1)),
		fingerprintsOf(t, "p.go", strings.Replace(original, `"//"`, `"//x"`, 1)))
	if distinct := slices.Compact(slices.Sorted(slices.Values(all))); len(distinct) != 6 {
		t.Errorf("six faults have the fingerprints %v", all)
	}
}

func TestFindingsInFilesThatAreNotGo(t *testing.T) {
	dir := t.TempDir()
	findings := []finding.Finding{
		{Rule: "nokey", At: source.Position{File: filepath.Join(dir, "missing.y"), Line: 9, Column: 4}},
		{Rule: "nokey", At: source.Position{File: write(t, filepath.Join(dir, "a.tmpl"), "{{ /* x"), Line: 1, Column: 40}},
		{Rule: "nokey", At: source.Position{File: write(t, filepath.Join(dir, "b.go"), "package p\nfunc () (\nvar /*"), Line: 2}},
	}
	if got := fingerprints(dir, findings); got[0] == got[1] || got[1] == got[2] {
		t.Errorf("fingerprints: %v", got)
	}
	for _, format := range Formats() {
		wantParts(t, render(t, Report{Tree: NewTree(dir), Findings: findings}, format), "missing.y", "a.tmpl", "b.go")
	}
}

func TestAFencedTreeReadsNothingOutside(t *testing.T) {
	dir := repository(t)
	inside := faults(t, write(t, filepath.Join(dir, "a.go"), "send(here)"), "send")
	outside := faults(t, write(t, filepath.Join(t.TempDir(), "b.go"), "send(there)"), "send")
	ids := NewTree(dir).Within(checkout.NewFence(dir)).Identities(append(inside, outside...))
	if ids[0].Code != "send(here)" || ids[1].Code != "" {
		t.Errorf("got %+v", ids)
	}
}
