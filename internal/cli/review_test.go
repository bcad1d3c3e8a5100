package cli

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/finding"
)

func TestReviewChecksTheBaseInACopy(t *testing.T) {
	p := newProject(t, "Keyless(old)")
	p.write("committed.yml", "")
	p.commit()
	p.git("tag", "base")
	p.write("a.go", goFile("harmless() Keyless(old)"))
	p.git("commit", "-qam", "harmless")
	p.run(clean, "review -dry-run -base=base -config=committed.yml "+filepath.Join(p.dir, "..."))
	copied := p.opts.Dir
	if copied == p.dir || p.opts.Config != filepath.Join(copied, "committed.yml") || !slices.Equal(p.opts.Patterns, []string{filepath.Join(copied, "...")}) {
		t.Errorf("the base was checked with %+v", p.opts)
	}

	p.write("later.yml", "")
	p.write("a.go", goFile("Keyless(old) NoAcks()"))
	p.git("commit", "-qam", "faulty")
	stdout, _ := p.run(findings, "review -dry-run -base=base -config=later.yml")
	wantEqual(t, p.opts.Config, filepath.Join(p.dir, "later.yml"))
	if !strings.Contains(stdout, "no acks") || strings.Contains(stdout, "no key") {
		t.Errorf("the review is:\n%s", stdout)
	}

	p.write("b.go", goFile("Broken()"))
	p.run(failed, "review -dry-run -base=base")
}

func TestBaseIsCheckedWithTheSameOutsideConfiguration(t *testing.T) {
	p := newProject(t, "Keyless(old)")
	p.git("-C", p.dir, "init", "-q")
	p.git("-C", p.dir, "add", ".")
	p.git("-C", p.dir, "commit", "-qm", "start")
	p.write("../team.yml", "")

	// Seen from the copy, a namesake lies where the file does from the repository.
	temp := &project{t: t, dir: t.TempDir()}
	temp.write("team.yml", "")
	for _, variable := range []string{"TMPDIR", "TMP"} {
		t.Setenv(variable, temp.dir)
	}
	p.run(clean, "-new-from-rev=HEAD -config=../team.yml")
	wantEqual(t, p.opts.Config, filepath.Join(p.dir, "../team.yml"))
}

func TestQuotedCodeFormsNoWorkflowCommand(t *testing.T) {
	const quoted = "##[error]a\n::error::b\n  ::error::c"
	p := newProject(t, "Keyless()")
	p.commit()
	p.write("b.go", goFile("Keyless()"))
	p.hook = func(r *check.Result) error {
		r.Errors = append(r.Errors, errors.New(quoted))
		for i, f := range r.Findings {
			r.Findings[i].Message, r.Findings[i].Related = quoted, []finding.Related{{At: f.At, Message: quoted}}
		}
		return nil
	}
	for _, line := range []string{"review -dry-run -base=HEAD", "", "-new-from-rev=HEAD"} {
		stdout, stderr := p.run(failed, line)
		wantParts(t, stderr, "error]a", "error::c")
		wantAbsent(t, "\n"+strings.ReplaceAll(stdout+stderr, " ", ""), "##[", "\n::")
	}
}
