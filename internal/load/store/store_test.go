package store

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestADamagedEntryIsAMiss(t *testing.T) {
	t.Setenv("KAFKALINT_CACHE", t.TempDir())
	s, key := Open(), KeyOf("key")
	s.Put(key, "value")
	var got string
	if !s.Get(key, &got) || got != "value" {
		t.Fatalf("got %q", got)
	}
	whole, err := os.ReadFile(s.file(key))
	if err != nil {
		t.Fatal(err)
	}
	for i := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			if err := os.WriteFile(s.file(key), damaged, 0o666); err != nil || s.Get(key, &got) {
				t.Fatalf("damaged at byte %d: got %q, %v", i, got, err)
			}
		}
	}
}

func TestCloseRemovesOnlyUnusedEntries(t *testing.T) {
	t.Setenv("KAFKALINT_CACHE", t.TempDir())
	s, used, unused := Open(), KeyOf("used"), KeyOf("unused")
	s.Put(used, 1)
	s.Put(unused, 2)
	foreign, past := filepath.Join(s.dir, "diary"+suffix), time.Now().Add(-maxUnused-time.Hour)
	err := errors.Join(os.WriteFile(foreign, nil, 0o666),
		os.Chtimes(foreign, past, past), os.Chtimes(s.file(used), past, past), os.Chtimes(s.file(unused), past, past))
	if err != nil {
		t.Fatal(err)
	}
	s.Get(used, new(int))
	s.Close()
	for name, want := range map[string]bool{foreign: true, s.file(used): true, s.file(unused): false} {
		if _, err := os.Stat(name); (err == nil) != want {
			t.Errorf("%s: %v, want kept = %t", name, err, want)
		}
	}
}
