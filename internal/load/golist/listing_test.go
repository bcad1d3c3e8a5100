package golist

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/kafkalint/kafkalint/internal/load/snapshot"
	"github.com/kafkalint/kafkalint/internal/load/store"
)

func TestGoListRunsOnlyWhenItsInputsChange(t *testing.T) {
	t.Setenv("KAFKALINT_CACHE", t.TempDir())
	dir := t.TempDir()
	past, future := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	for _, step := range []struct {
		name, text string
		modified   time.Time
		listed     bool
	}{
		{"go.mod", "module m\ngo 1.24\n", past, true},
		{"a.go", "package a\n", past, true},
		{"a.go", "package a\nfunc f() {}\n", past, false},
		{"notes.txt", "", past, false},
		{"a.go", "package a\nimport _ `unsafe`\n", future, true},
		{"notes.txt", "", past, true}, // a.go may have changed while go list ran
	} {
		name := filepath.Join(dir, step.name)
		if err := errors.Join(os.WriteFile(name, []byte(step.text), 0o666), os.Chtimes(name, past, step.modified), os.Chtimes(dir, past, past)); err != nil {
			t.Fatal(err)
		}
		queries, _ := Plan(dir, []string{"./..."}, nil)
		cache, listed := store.Open(), false
		if _, err := queries[0].Run(t.Context(), cache, snapshot.New(nil), func(context.Context) { listed = true }); err != nil {
			t.Fatal(err)
		}
		if cache.Close(); listed != step.listed {
			t.Errorf("after writing %q to %s, go list ran: %t", step.text, step.name, listed)
		}
	}
}
