package policy

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
)

func TestDiscover(t *testing.T) {
	root := tree(t, map[string]string{
		"../.kafkalint.yml": "hash: fnv1a", ".kafkalint.yml": "hash: murmur2",
		"plain/go.mod": "", "plain/pkg/.kafkalint.yml": "hash: fnv1a",
		"own/go.mod": "", "own/.kafkalint.yaml": "hash: crc32",
		"submodule/go.mod": "", "submodule/.git": "gitdir: elsewhere",
		"both/go.mod": "", "both/.kafkalint.yml": "", "both/.kafkalint.yaml": "",
	})
	for dir, want := range map[string]model.Scheme{".": model.Murmur2, "plain/pkg": model.Murmur2, "own": model.CRC32, "submodule": ""} {
		if got := must(Discover(filepath.Join(root, dir))).Hash; got != want {
			t.Errorf("from %s: hash %q, want %q", dir, got, want)
		}
	}
	if _, err := Discover(filepath.Join(root, "both")); err == nil || !strings.Contains(err.Error(), "keep one") {
		t.Errorf("both spellings: got %v", err)
	}
}

func TestFromSettings(t *testing.T) {
	root := tree(t, map[string]string{"go.mod": "", ".kafkalint.yml": sample})
	if c := must(FromSettings(nil, root)); !c.Strict {
		t.Error("absent settings lost the file's")
	}
	c := must(FromSettings(map[string]any{
		"strict":  false,
		"rules":   map[string]any{"acks": false},
		"topics":  []any{map[string]any{"match": "billing.Paid", "ordered": false}},
		"exclude": []any{"gen/**"},
	}, root))
	if c.Strict || c.Severity("acks", finding.Warning) != finding.Off || c.Severity("nokey", finding.Warning) != finding.Error ||
		c.Topic(model.Topic{Name: "billing.Paid"}).Order != Unordered || !c.Excludes(filepath.Join(root, "gen/a.go")) {
		t.Errorf("got %+v", c)
	}
	_, err := FromSettings(map[string]any{"rulez": nil}, root)
	if err == nil || !strings.HasPrefix(err.Error(), `kafkalint settings: unknown key "rulez"; did you mean "rules"?`) {
		t.Errorf("got %v", err)
	}
}

func TestDigest(t *testing.T) {
	t.Setenv("GOWORK", "")
	root := tree(t, map[string]string{
		"go.work": "go 1.26\nuse (\n./a\n./b\n)\n", "a/go.mod": "", "b/go.mod": "",
		"b/.kafkalint.yml": "extends: ../shared.yml", "shared.yml": "strict: true",
	})
	dir := filepath.Join(root, "a")
	before := must(Digest(dir))
	write(t, root, "shared.yml", "# a comment\nstrict: yes")
	if must(Digest(dir)) != before {
		t.Error("rewording changed the digest")
	}
	write(t, root, "shared.yml", "strict: false")
	if must(Digest(dir)) == before {
		t.Error("a change to another module's shared file left the digest alone")
	}
	write(t, root, "shared.yml", "strct: false")
	if _, err := Digest(dir); err == nil {
		t.Error("an invalid file in the workspace was accepted")
	}
	t.Setenv("GOWORK", "off")
	if _, err := Digest(dir); err != nil {
		t.Errorf("with GOWORK=off: %v", err)
	}
}
