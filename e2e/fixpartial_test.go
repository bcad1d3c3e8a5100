package e2e

import (
	"strings"
	"testing"
)

// A run on one command cannot see that another rules a fix out. Once the other is gone, a run on the module makes the fix.
func TestFixNeedsEveryCommand(t *testing.T) {
	dir := unpackFixPrograms(t, "\n")
	if out := run(t, dir, binary, "-diff", "./unsafe/hot/keyed"); out.status != 1 || out.stdout != "" {
		t.Errorf("exit status %d, and the patch:\n%s", out.status, out.stdout)
	}
	save(t, dir, "unsafe/hot/constant/main.go", "package main\n\nfunc main() {}\n")
	if patch := run(t, dir, binary, "-diff", "./...").stdout; !strings.Contains(patch, "+++ b/unsafe/hot/bus/bus.go") {
		t.Errorf("the whole module's patch leaves the writer alone:\n%s", patch)
	}
}

func TestPartitionAnyAllowsForTopicsNamedAtRunTime(t *testing.T) {
	archive := readArchive(t, "replay.txtar")
	dir, replay := fixtureModule(t, archive.Files), string(archive.Files[1].Data)
	for _, c := range []struct {
		old, new string
		fixed    bool
	}{
		{"", "", false},
		{"os.Args[2]", `"orders"`, false},
		{"os.Args[2]", `"returns"`, true},
		{"&topic}", "&topic, Partition: kafka.PartitionAny}", true},
	} {
		save(t, dir, "replay/main.go", strings.Replace(replay, c.old, c.new, 1))
		for _, tags := range []string{"-tags=", "-tags=replay"} {
			if patch := run(t, dir, binary, tags, "-diff", "./...").stdout; strings.Contains(patch, "+++ b/shop/main.go") != c.fixed {
				t.Errorf("%s, with %q for %q: want a fix: %t\n%s", tags, c.new, c.old, c.fixed, patch)
			}
		}
	}
}
