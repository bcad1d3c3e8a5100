package e2e

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestVetAgreesWithStandalone(t *testing.T) {
	// For go vet, ./... stops at the modules below.
	want := distinct(without("frameworks", without("modules", without(standaloneOnly, standalone(t, fixtures, "./...")))), finding.place)
	if len(want) == 0 {
		t.Fatal("the standalone command found nothing")
	}
	for _, name := range []string{"first run", "cached run"} {
		findings := vet(t, fixtures, "./...")
		got := distinct(findings, finding.place)
		for _, place := range difference(want, got) {
			t.Errorf("%s: only the standalone command reports %s", name, place)
		}
		// A package's own finding stands even if all its importers would have excused it.
		for _, f := range findings {
			if !slices.Contains(want, f.place()) && !slices.Contains(distinct(standalone(t, fixtures, "./"+path.Dir(f.File)), finding.place), f.place()) {
				t.Errorf("%s: only go vet reports %s", name, f.place())
			}
		}
	}
}

func difference(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(others, s) })
}

// copyExample returns a copy of the example, which go vet has never seen.
func copyExample(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, os.DirFS(example)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func configure(t *testing.T, dir, config string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, ".kafkalint.yml"), []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
}

// go vet's cache knows nothing of the configuration file unless the tool tells it.
func TestVetSeesEditedConfiguration(t *testing.T) {
	dir := copyExample(t)
	for _, step := range []struct{ config, want string }{
		{"", "acks nokey roundrobin"},
		{"rules:\n  acks: off\n", "nokey roundrobin"},
		{"topics:\n  - match: orders\n    ordered: false\n", "acks"},
	} {
		if step.config != "" {
			configure(t, dir, step.config)
		}
		if got := rules(vet(t, dir, "./...")); got != step.want {
			t.Errorf("with %q: got %q, want %q", step.config, got, step.want)
		}
	}
}

// go vet shows an analyzer's error once, and then caches success.
func TestBadConfigurationFailsEveryRun(t *testing.T) {
	dir := copyExample(t)
	configure(t, dir, "rules:\n  nokeys: off\n")
	namesCause := func(out outcome) bool {
		return strings.Contains(out.stderr, ".kafkalint.yml") && strings.Contains(out.stderr, "nokeys")
	}
	for attempt := range 2 {
		if out := runVet(t, dir, "./..."); out.status == 0 || !namesCause(out) {
			t.Errorf("go vet, run %d: exit status %d\n%s", attempt+1, out.status, out.stderr)
		}
	}
	if out := run(t, dir, binary); out.status != 2 || !namesCause(out) {
		t.Errorf("standalone: exit status %d\n%s", out.status, out.stderr)
	}
}

// go vet caches a package's result whether it was a target or only a dependency.
func TestVetImporterThenImported(t *testing.T) {
	dir := copyExample(t)
	vet(t, dir, ".")
	if got := rules(vet(t, dir, "./bus")); !strings.Contains(got, "acks") {
		t.Errorf("./bus after its importer: got %q, want acks among them", got)
	}
	if got, want := rules(vet(t, dir, "./...")), "acks nokey roundrobin"; got != want {
		t.Errorf("./... afterwards: got %q, want %q", got, want)
	}
}

func TestVetSeesThePolicyThatGoModPins(t *testing.T) {
	dir := copyExample(t)
	configure(t, dir, "extends: corp.example/policy/org.yml")
	for policy, want := range map[string]string{"rules: {acks: off, nokey: off}": "roundrobin", "rules: {nokey: off, roundrobin: off}": "acks"} {
		pinned := t.TempDir()
		if err := os.CopyFS(pinned, fstest.MapFS{"go.mod": {Data: []byte("module corp.example/policy")}, "org.yml": {Data: []byte(policy)}}); err != nil {
			t.Fatal(err)
		}
		if err := goCommand(dir, "mod", "edit", "-require=corp.example/policy@v1.0.0", "-replace=corp.example/policy="+pinned); err != nil {
			t.Fatal(err)
		}
		if got := rules(vet(t, dir, "./...")); got != want {
			t.Errorf("under %s: got %v, want %s", policy, got, want)
		}
	}
}
