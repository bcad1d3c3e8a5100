package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// clientModule unpacks an archive of testdata/clients, which is a module with a client that the other fixtures cannot have.
func clientModule(t *testing.T, name string) string {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(fixtures, "clients", name+".txtar"))
	must(t, err)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for _, file := range archive.Files {
		save(t, dir, file.Name, string(file.Data))
	}
	return dir
}

func TestOtherClientVersions(t *testing.T) {
	for _, name := range []string{"oldkafkago", "serializing"} {
		t.Run(name, func(t *testing.T) {
			dir := clientModule(t, name)
			checkWants(t, dir, ".", standalone(t, dir, "./..."))
		})
	}
}

func TestForkIsListedAsUnresolved(t *testing.T) {
	out := run(t, clientModule(t, "fork"), binary, "inventory", "./...")
	for _, want := range []string{"main.go:5", "example.com/acme/sarama is taken for a fork of sarama", "Unresolved: 1."} {
		if !strings.Contains(out.stdout, want) {
			t.Errorf("the inventory lacks %q:\n%s%s", want, out.stdout, out.stderr)
		}
	}
}
