package fix

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

const header = "package p\n\nvar x = "

func write(t *testing.T, file, value string) string {
	t.Helper()
	if err := os.WriteFile(file, []byte(header+value+"\n"), 0o640); err != nil {
		t.Fatal(err)
	}
	return file
}

func newFile(t *testing.T, value string) string {
	return write(t, filepath.Join(t.TempDir(), "p.go"), value)
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func wantValue(t *testing.T, file, value string) {
	t.Helper()
	if got := read(t, file); got != header+value+"\n" {
		t.Errorf("%s holds %q, want the value %q", file, got, value)
	}
}

// replacing is a check that suggests each replacement whose old text is in the file.
func replacing(t *testing.T, file string, oldNew ...string) Check {
	return func(context.Context) (Checked, error) {
		var findings []finding.Finding
		src := read(t, file)
		for i := 0; i < len(oldNew); i += 2 {
			if strings.Contains(src, oldNew[i]) {
				fix := &finding.Fix{File: file, Edits: []finding.Edit{edit(src, oldNew[i], oldNew[i+1])}}
				findings = append(findings, finding.Finding{Fix: fix})
			}
		}
		return Checked{Wanted: findings}, nil
	}
}

// after calls hook at the end of the nth check.
func after(n int, hook func(), check Check) Check {
	return func(ctx context.Context) (Checked, error) {
		if n--; n == 0 {
			defer hook()
		}
		return check(ctx)
	}
}

func TestApplyRepeatsUntilSettled(t *testing.T) {
	file := newFile(t, "F(OLD)")
	check := replacing(t, file, "F(OLD", "G(OLD", "OLD", "NEW")
	for _, fixes := range []int{2, 0} {
		outcome, err := Apply(t.Context(), check)
		if err != nil || outcome.Fixes != fixes || len(outcome.Files) != min(fixes, 1) || outcome.Errors != nil {
			t.Errorf("got %+v, %v; want %d fixes", outcome, err, fixes)
		}
		wantValue(t, file, "G(NEW)")
	}
}

func TestApplyIsBounded(t *testing.T) {
	file := newFile(t, "ON")
	outcome, err := Apply(t.Context(), replacing(t, file, "ON", "OFF", "OFF", "ON"))
	if err != nil || len(outcome.Errors) != 1 || !strings.Contains(outcome.Errors[0].Error(), "still being suggested") {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestApplyKeepsOwnerModeAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and symbolic links")
	}
	file, link := newFile(t, "OLD"), filepath.Join(t.TempDir(), "link.go")
	if err := errors.Join(os.Symlink(file, link), os.Chmod(file, 0o751)); err != nil {
		t.Fatal(err)
	}
	before, err := os.Stat(file)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Apply(t.Context(), replacing(t, link, "OLD", "NEW")); err != nil {
		t.Fatal(err)
	}
	wantValue(t, file, "NEW")
	if _, err := os.Readlink(link); err != nil {
		t.Errorf("the link was replaced: %v", err)
	}
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o751 || !os.SameFile(before, info) { // the same file has the same owner
		t.Errorf("the file was replaced, or its mode changed: %v, %v", info, err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(file)); len(entries) != 1 {
		t.Errorf("files were left behind: %v", entries)
	}
}

func TestApplyNeverUsesStaleOffsets(t *testing.T) {
	t.Run("edited during the first check", func(t *testing.T) {
		file := newFile(t, "OLD")
		if _, err := Apply(t.Context(), after(1, func() { write(t, file, "USER + OLD") }, replacing(t, file, "OLD", "NEW"))); err != nil {
			t.Fatal(err)
		}
		wantValue(t, file, "USER + NEW")
	})
	t.Run("edited during the check before writing", func(t *testing.T) {
		file := newFile(t, "OLD")
		outcome, err := Apply(t.Context(), after(2, func() { write(t, file, "USER + OLD") }, replacing(t, file, "OLD", "NEW")))
		if err != nil || outcome.Fixes != 0 || !errors.Is(errors.Join(outcome.Errors...), ErrChanged) {
			t.Errorf("got %+v, %v", outcome, err)
		}
		wantValue(t, file, "USER + OLD")
	})
}

func TestApplyRefusesFixThatDoesNotParse(t *testing.T) {
	file := newFile(t, "OLD")
	outcome, err := Apply(t.Context(), replacing(t, file, "OLD", "}"))
	if err != nil || outcome.Fixes != 0 || len(outcome.Errors) != 1 {
		t.Errorf("got %+v, %v", outcome, err)
	}
	wantValue(t, file, "OLD")
}

func TestApplyTakesBackFixThatBreaksPackage(t *testing.T) {
	file := newFile(t, "OLD")
	undefined := errors.New("undefined: NEW")
	outcome, err := Apply(t.Context(), func(ctx context.Context) (Checked, error) {
		if strings.Contains(read(t, file), "NEW") {
			return Checked{Unchecked: []error{undefined}}, nil
		}
		return replacing(t, file, "OLD", "NEW")(ctx)
	})
	if err != nil || outcome.Fixes != 0 || !errors.Is(errors.Join(outcome.Errors...), undefined) {
		t.Errorf("got %+v, %v", outcome, err)
	}
	wantValue(t, file, "OLD")
}

func TestApplyTakesBackFixThatAddsFinding(t *testing.T) {
	for name, pointsAtCause := range map[string]bool{"in its file": true, "elsewhere": false} {
		t.Run(name, func(t *testing.T) {
			harmful, harmless, other := newFile(t, "OLD"), newFile(t, "OLD"), newFile(t, "0")
			added := finding.Finding{Rule: "hotkey", Message: "one key", At: source.Position{File: other}}
			kept := "OLD"
			if pointsAtCause {
				added.Related, kept = []finding.Related{{At: source.Position{File: harmful}}}, "NEW"
			}
			outcome, err := Apply(t.Context(), func(ctx context.Context) (Checked, error) {
				first, _ := replacing(t, harmful, "OLD", "NEW")(ctx)
				second, _ := replacing(t, harmless, "OLD", "NEW")(ctx)
				// One that stays is worded differently once a fix has moved it.
				checked := Checked{Wanted: append(first.Wanted, second.Wanted...), All: []finding.Finding{{Rule: "nokey", Message: read(t, harmless)}}}
				if len(first.Wanted) == 0 {
					checked.All = append(checked.All, added)
				}
				return checked, nil
			})
			if err != nil || outcome.Errors != nil || outcome.Fixes+len(outcome.Undone) != 2 || outcome.Undone[0].Finding.Message != added.Message {
				t.Errorf("got %+v, %v", outcome, err)
			}
			wantValue(t, harmful, "OLD")
			wantValue(t, harmless, kept)
		})
	}
}

func TestApplyStopsWhenCancelled(t *testing.T) {
	file := newFile(t, "OLD")
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Apply(ctx, after(2, cancel, replacing(t, file, "OLD", "NEW"))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantValue(t, file, "OLD")
}

func TestDiffAppliesWithGit(t *testing.T) {
	const name = "svc/my café.go"
	for _, from := range []string{".", "svc"} {
		root := t.TempDir()
		git := func(dir, input string, args ...string) {
			cmd := exec.Command("git", append([]string{"-c", "core.autocrlf=false"}, args...)...)
			cmd.Dir, cmd.Stdin = filepath.Join(root, dir), strings.NewReader(input)
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
		}
		git(".", "", "init")
		if err := os.Mkdir(filepath.Join(root, "svc"), 0o777); err != nil {
			t.Fatal(err)
		}
		file := write(t, filepath.Join(root, name), "OLD")
		checked, _ := replacing(t, file, "OLD", "NEW")(t.Context())
		changes, errs := Plan(checked.Wanted)
		if len(changes) != 1 || errs != nil {
			t.Fatalf("got %v, %v", changes, errs)
		}
		wantValue(t, file, "OLD")
		git(from, changes[0].Diff(name), "apply")
		wantValue(t, file, "NEW")
	}
}
