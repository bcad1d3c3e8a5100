package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	const limit = 1 << 20
	name := filepath.Join(t.TempDir(), "file")
	read := func(saved string) (string, error) {
		if err := os.WriteFile(name, []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		text, err := Read(name, limit)
		return string(text), err
	}
	full := strings.Repeat("x", limit)
	for saved, want := range map[string]string{
		"":                       "",
		"a":                      "a",
		"é\r\n":                  "é\r\n",
		"\uFEFF":                 "",
		"\uFEFFé":                "é",
		"\xff\xfe":               "",
		"\xff\xfe\xe9\x00\n\x00": "é\n",
		"\xfe\xff\x00\xe9\x00\n": "é\n",
		"\uFEFF" + full:          full,
	} {
		if got, err := read(saved); err != nil || got != want {
			t.Errorf("%.20q: got %.20q, %v", saved, got, err)
		}
	}
	if _, err := read(full + "x"); err == nil || err.Error() != name+" is larger than the limit of 1 MiB" {
		t.Errorf("past the limit: got %v", err)
	}
	if _, err := Read(filepath.Dir(name), limit); err == nil || !strings.Contains(err.Error(), filepath.Dir(name)) {
		t.Errorf("a directory: got %v", err)
	}
}
