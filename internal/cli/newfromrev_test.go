package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/check"
)

func TestNewFromRevSeesWhatADeletionCauses(t *testing.T) {
	p := newProject(t, "guard() first() second() third() fourth() Keyless(guarded)")
	p.hook = func(r *check.Result) error {
		if old := (&project{t: t, dir: p.opts.Dir}); strings.Contains(old.read("a.go"), "guard()") {
			r.Findings = nil
		}
		return nil
	}
	p.commit()
	p.write("a.go", goFile("first() second() third() fourth() Keyless(guarded)"))
	stdout, _ := p.run(findings, "-new-from-rev=HEAD")
	wantParts(t, stdout, "a.go:8:")
}

func TestNewFromRevThatDoesNotLoad(t *testing.T) {
	const filler = " first() second() third() fourth() "
	p := newProject(t, "Keyless(old)"+filler+"Broken()")
	p.commit()
	p.write("a.go", goFile("Keyless(old)"+filler+"Keyless(added)"))
	stdout, stderr := p.run(findings, "-new-from-rev=HEAD")
	wantParts(t, stdout+stderr, "a.go:9:", "judging by changed lines", "1 old finding hidden")
}

// The lint cache can serve the base only if its copy is in the same place as before.
func TestNewFromRevCopiesACommitToOnePlaceUnlessThatIsTaken(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	p := newProject(t, "Keyless(old)")
	p.commit()
	var places []string
	p.hook = func(*check.Result) error {
		if p.opts.Dir != p.dir {
			places = append(places, p.opts.Dir)
		}
		return nil
	}
	p.run(clean, "-new-from-rev=HEAD")
	p.run(clean, "-new-from-rev=HEAD")
	if len(places) != 2 || places[0] != places[1] {
		t.Fatalf("two runs copied the base to %q", places)
	}
	if err := os.MkdirAll(places[0], 0o777); err != nil {
		t.Fatal(err)
	}
	p.run(clean, "-new-from-rev=HEAD")
	if _, err := os.Stat(places[0]); err != nil || places[2] == places[0] {
		t.Errorf("a run used or removed a directory that was not its own: %q, %v", places, err)
	}
}

func TestNewFromRevChecksTheBaseOnceForAllRoundsOfFixes(t *testing.T) {
	p := newProject(t, "NoAcks(old)")
	p.commit()
	p.write("a.go", goFile("NoAcks(old) NoAcks(added)"))
	copies := 0
	p.hook = func(*check.Result) error {
		if p.opts.Dir != p.dir {
			copies++
		}
		return nil
	}
	p.run(clean, "-fix -new-from-rev=HEAD")
	wantEqual(t, p.read("a.go"), goFile("NoAcks(old) AllAcks(added)"))
	if copies != 1 {
		t.Errorf("the base was checked %d times", copies)
	}
}

func TestRekeyAloneNeedsARevision(t *testing.T) {
	p := newProject(t, "harmless()")
	p.commit()
	_, stderr := p.run(failed, "-rules=rekey")
	wantParts(t, stderr, "add -new-from-rev")
	p.run(clean, "-rules=rekey -new-from-rev=HEAD")
	p.run(clean, "-rules=rekey,nokey")
}

// The pre-commit hook runs -new-from-rev=HEAD for a repository's first commit too.
func TestNewFromRevBeforeTheFirstCommit(t *testing.T) {
	p := newProject(t, "Keyless(added)")
	p.git("-C", p.dir, "init", "-q")
	p.run(findings, "-new-from-rev=HEAD")
	p.run(failed, "-new-from-rev=main")
}
