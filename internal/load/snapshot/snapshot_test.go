package snapshot

import (
	"os"
	"path/filepath"
	"testing"
)

func write(t *testing.T, name string) {
	t.Helper()
	if err := os.WriteFile(name, []byte("package p\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyFilesWrittenBeforeSettleAreUntouched(t *testing.T) {
	before, after := filepath.Join(t.TempDir(), "a.go"), filepath.Join(t.TempDir(), "b.go")
	write(t, before)
	stat, err := os.Stat(before)
	if err != nil {
		t.Fatal(err)
	}
	if stat.ModTime().Nanosecond() == 0 {
		t.Skip("Settle does not wait for a file system that keeps whole seconds")
	}
	Settle()
	files := New(nil)
	write(t, after)
	if files.Touched(before) {
		t.Error("a settled file counts as touched, so its results would not be cached")
	}
	if !files.Touched(after) {
		t.Error("a file written during the run does not count as touched")
	}
}
