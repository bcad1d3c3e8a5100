package checkout

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func TestModulesThroughALink(t *testing.T) {
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "_link")
	if err := os.CopyFS(dir, fstest.MapFS{"go.mod": {}, "a/b/go.mod": {}, "a/testdata/go.mod": {}, ".cache/go.mod": {}}); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	if got, want := slices.Sorted(Modules(link)), []string{link, filepath.Join(link, "a", "b")}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
