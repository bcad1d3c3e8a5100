package driver

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func vendor(t *testing.T, dir string) {
	cmd := exec.Command("go", "mod", "vendor")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestVendoringKeepsTheCarriers(t *testing.T) {
	dir := unpack(t, withWrapper)
	want := []string{"example.com/bus/hash", "example.com/bus/options"}
	for _, vendored := range []bool{false, true} {
		if vendored {
			vendor(t, dir)
		}
		if got := slices.Sorted(maps.Keys(carriersAmong(summariesOf(t, dir)))); !slices.Equal(got, want) {
			t.Errorf("vendored is %t: got %q, want %q", vendored, got, want)
		}
	}
}

func TestCacheKeyCoversWhatDecidesCarriers(t *testing.T) {
	dir := unpack(t, withWrapper)
	key := func() string {
		key, err := CacheKey(dir)
		must(t, err)
		return key
	}
	first := key()
	must(t, os.WriteFile(filepath.Join(dir, "..", "bus", "go.mod"), []byte("module example.com/bus\n"), 0o666))
	second := key()
	if second == first {
		t.Error("the key ignores whether a replacement requires a client")
	}
	if vendor(t, dir); key() == second {
		t.Error("the key ignores what is vendored")
	}
}
