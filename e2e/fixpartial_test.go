package e2e

import (
	"strings"
	"testing"
)

// A run on one command cannot see that another rules a fix out. Once the other is gone, a run on the module makes the fix.
func TestFixNeedsEveryCommand(t *testing.T) {
	dir := unpackFixPrograms(t, "\n")
	commands := map[string]string{"hook/plain": "hook/pipelined", "hot/keyed": "hot/constant"}
	for command, rival := range commands {
		if out := run(t, dir, binary, "-diff", "./unsafe/"+command); out.status != 1 || out.stdout != "" {
			t.Errorf("%s: exit status %d, and the patch:\n%s", command, out.status, out.stdout)
		}
		save(t, dir, "unsafe/"+rival+"/main.go", "package main\n\nfunc main() {}\n")
	}
	patch := run(t, dir, binary, "-diff", "./...").stdout
	for _, file := range []string{"unsafe/hook/bus/bus.go", "unsafe/hot/bus/bus.go"} {
		if !strings.Contains(patch, "+++ b/"+file) {
			t.Errorf("the whole module's patch leaves %s alone", file)
		}
	}
}
