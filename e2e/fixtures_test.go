package e2e

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// Directories of fixtures that not every test takes in.
const (
	strictOnly     = "src/strict"
	standaloneOnly = "src/standalone"
	evaluatorOnly  = "src/partitioners"
)

func under(dir, file string) bool { return strings.HasPrefix(file, dir+"/") }

func within(dir string, findings []finding) []finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return !under(dir, f.File) })
}

func without(dir string, findings []finding) []finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return under(dir, f.File) })
}

func checkWants(t *testing.T, module, dir string, findings []finding) {
	t.Helper()
	for _, problem := range disagreements(readWants(t, module, dir), findings) {
		t.Error(problem)
	}
}

// checkPrograms compares findings with the wants of each program that glob
// matches, in a subtest each, and accepts no finding anywhere else.
func checkPrograms(t *testing.T, glob string, findings []finding, skip ...string) {
	t.Helper()
	programs, err := fs.Glob(os.DirFS(fixtures), glob)
	if err != nil || len(programs) == 0 {
		t.Fatalf("no fixtures match %s: %v", glob, err)
	}
	for _, program := range programs {
		if !slices.ContainsFunc(skip, func(dir string) bool { return under(dir, program) }) {
			t.Run(strings.TrimPrefix(program, "src/"), func(t *testing.T) {
				checkWants(t, fixtures, program, within(program, findings))
			})
			findings = without(program, findings)
		}
	}
	for _, dir := range skip {
		findings = without(dir, findings)
	}
	for _, problem := range disagreements(nil, findings) {
		t.Error(problem)
	}
}

func TestFixtures(t *testing.T) {
	checkPrograms(t, "src/*/*", standalone(t, fixtures, "./..."), strictOnly, evaluatorOnly, "modules", "frameworks")
}

func TestStrictFixtures(t *testing.T) {
	checkPrograms(t, strictOnly+"/*", standalone(t, fixtures, "-strict", "./"+strictOnly+"/...", "./src/safe/..."))
}

// A wrapper module's own faults are all shown to its authors, whatever its users hear of them.
func TestWrapperModule(t *testing.T) {
	checkWants(t, platform, ".", standalone(t, platform, "./..."))
}

// A dependency may do anything with the configuration that it is handed.
func TestNoFixAtACallOfADependency(t *testing.T) {
	if out := run(t, fixtures, binary, "./src/wrappers/own_config"); out.status != 1 || strings.Contains(out.stdout+out.stderr, "fixable") {
		t.Errorf("exit status %d\n%s%s", out.status, out.stdout, out.stderr)
	}
}

func TestSeverities(t *testing.T) {
	for program, want := range map[string]string{
		"nokey/sarama_sync":        "warning",
		"nokey/created_kadm":       "error", // the broker rejects a keyless message on a compacted topic
		"badconfig/sarama_ranges":  "error",
		"customhash/franz_hashers": "warning",
		// One key can reach different partitions.
		"customhash/sarama_shared_hasher": "error",
	} {
		got := distinct(standalone(t, fixtures, "./src/"+program), func(f finding) string { return f.Severity })
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%s has severities %q, want only %s", program, got, want)
		}
	}
}

// The README runs the command on the example from the repository's root, although it is another module.
func TestExample(t *testing.T) {
	got := distinct(standalone(t, root, "./example/..."), func(f finding) string { return f.File + " " + f.Rule })
	want := []string{"example/bus/bus.go acks", "example/bus/bus.go roundrobin", "example/checkout/checkout.go nokey"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
