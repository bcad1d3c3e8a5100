package cli

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/source"
)

func TestExitStatus(t *testing.T) {
	p := newProject(t, "ok()")
	stdout, stderr := p.run(clean, "")
	wantEqual(t, stdout+"|"+stderr, "|no findings\n")

	p.write("a.go", goFile("Keyless() NoAcks()"))
	stdout, stderr = p.run(findings, "")
	wantParts(t, stdout, "a.go:4:2: error: [nokey] no key\n", "a.go:5:2: warning: [acks] no acks\n")
	wantParts(t, stdout, "\n2 findings (1 error), 1 fixable with -fix\n")
	wantEqual(t, stderr, "") // or VS Code would drop the findings

	p.write("b.go", goFile("Broken()"))
	for _, format := range report.Formats() {
		stdout, stderr = p.run(failed, "-format="+format)
		wantParts(t, stdout, "no key")
		wantParts(t, stderr, `kafkalint: b.go does not load\x1b`+"\n", "some code could not be checked")
	}

	p.hook = func(*check.Result) error { return errors.New("bad configuration") }
	stdout, stderr = p.run(failed, "-format=json")
	wantEqual(t, stdout+"|"+stderr, "|kafkalint: bad configuration\n")
}

func TestFailOn(t *testing.T) {
	p := newProject(t, "NoAcks()")
	p.run(findings, "-fail-on=warning")
	stdout, _ := p.run(clean, "-fail-on=error")
	wantParts(t, stdout, "no acks")
	p.write("b.go", goFile("Keyless()"))
	p.run(findings, "-fail-on=error")
	p.run(clean, "-fail-on=never")
	p.write("c.go", goFile("Broken()"))
	p.run(failed, "-fail-on=never")
}

func TestFix(t *testing.T) {
	p := newProject(t, "NoAcks() Keyless() NoAcks()")
	stdout, stderr := p.run(findings, "-fix")
	wantEqual(t, p.read("a.go"), goFile("AllAcks() Keyless() AllAcks()"))
	const fixed = "fixed a.go\n2 findings fixed in 1 file\n"
	wantParts(t, stdout, "\n"+fixed+"1 finding (1 error)\n")
	wantEqual(t, stderr, "") // or an editor would drop what is left

	again, stderr := p.run(findings, "-fix")
	wantEqual(t, again+stderr, strings.Replace(stdout, fixed, "", 1))

	_, stderr = newProject(t, "NoAcks()").run(clean, "-fix")
	wantEqual(t, stderr, "fixed a.go\n1 finding fixed in 1 file\nno findings\n")
}

func TestRefusedFixFails(t *testing.T) {
	p := newProject(t, "NoAcks()")
	p.hook = func(r *check.Result) error { r.Findings[0].Fix.Edits[0].Text = "{"; return nil }
	for _, line := range []string{"-fix", "-diff"} {
		_, stderr := p.run(failed, line)
		wantParts(t, stderr, "cannot fix ", "would not parse")
	}
	wantEqual(t, p.read("a.go"), goFile("NoAcks()"))
}

func TestDiff(t *testing.T) {
	p := newProject(t, "NoAcks()")
	for _, line := range []string{"-diff", "-fix -diff"} {
		stdout, _ := p.run(findings, line)
		wantEqual(t, stdout, "diff --git a/a.go b/a.go\n--- a/a.go\n+++ b/a.go\n@@ -1,5 +1,5 @@\n package p\n \n func f() {\n-\tNoAcks()\n+\tAllAcks()\n }\n")
		wantEqual(t, p.read("a.go"), goFile("NoAcks()"))
	}

	p.hook = func(r *check.Result) error {
		rival := search(filepath.Join(p.dir, "a.go"), p.read("a.go"))[0]
		rival.Fix.Edits[0].Text = "One"
		r.Findings = append(r.Findings, rival)
		return nil
	}
	_, stderr := p.run(findings, "-diff")
	wantParts(t, stderr, "leaves out overlapping fixes for 1 finding")
}

func TestBaseline(t *testing.T) {
	p := newProject(t, "Keyless() NoAcks(old)")
	recorded, stderr := p.run(clean, "baseline")
	wantEqual(t, stderr, "recorded 2 findings\n")
	p.write("old.json", recorded)

	p.write("a.go", goFile("moved() NoAcks(old) Keyless()"))
	_, stderr = p.run(clean, "-baseline=old.json")
	wantEqual(t, stderr, "no findings, 2 old findings hidden\n")

	p.write("a.go", goFile("Keyless() Keyless() NoAcks(fresh) NoAcks(old)"))
	stdout, stderr := p.run(findings, "-baseline=old.json -fix")
	wantParts(t, stdout+stderr, "a.go:5:2: error", "1 finding (1 error), 2 old findings hidden")
	wantEqual(t, p.read("a.go"), goFile("Keyless() Keyless() AllAcks(fresh) NoAcks(old)"))

	p.write("b.go", goFile("Broken()"))
	p.run(failed, "-baseline=old.json")
	p.run(failed, "baseline")
}

func TestNewFromRev(t *testing.T) {
	const filler = " first() second() third() fourth()"
	p := newProject(t, "Keyless(old)"+filler)
	p.commit()
	p.run(clean, "-new-from-rev=HEAD")
	_, stderr := p.run(failed, "-new-from-rev=nowhere")
	wantParts(t, stderr, `"nowhere" is not a commit`)

	p.git("mv", "svc/a.go", "svc/renamed.go")
	p.write("renamed.go", goFile("added() Keyless(old) Keyless(edited)"+filler))
	p.write("untracked.go", goFile("Keyless(untracked)"))
	stdout, _ := p.run(findings, "-new-from-rev=HEAD")
	wantParts(t, stdout, "renamed.go:6:", "untracked.go:4:")
	if strings.Contains(stdout, "renamed.go:5:") {
		t.Errorf("an old finding is reported:\n%s", stdout)
	}

	p.hook = func(r *check.Result) error {
		if p.opts.Dir == p.dir { // the evidence is new
			r.Findings[0].Related = []finding.Related{{At: source.Position{File: r.Findings[0].At.File, Line: 4, Column: 2}}}
		}
		return nil
	}
	stdout, _ = p.run(findings, "-new-from-rev=HEAD")
	wantParts(t, stdout, "renamed.go:5:")
}
