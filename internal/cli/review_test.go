package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
