package policy

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestHeld(t *testing.T) {
	root := tree(t, map[string]string{
		"base.yml": "variables: [{name: Out, topic: shared}, {name: Audit, topic: audit}]\nenv-files: .env",
		"own.yml": `extends: base.yml
variables: [{name: Out, topic: own, for: corp.example/a/...}, {name: OVERRULED, topic: declared}]
env-files: [{file: b.env, for: corp.example/b}]`,
		".env":  "OUT=orders\nOVERRULED=env\nPART=${STAGE}.carts\nANY=$OTHER\nLIST=a,b\nEMPTY=\ntopic=local\nSAME=same",
		"b.env": "OUT=refunds\nSAME=same",
	})
	c := must(Load(filepath.Join(root, "own.yml")))
	for ask, want := range map[string]string{
		"corp.example/a topic Out": "own", "corp.example/a/cmd/x Out": "own", "corp.example/a_test Out": "own", "corp.example/ab Out": "shared",
		"x Audit other": "audit", "x audit": "", "x": "", "x OVERRULED": "declared",
		"x topic OUT": "orders", "x topic UNSET": "", "x PART": "*.carts", "x ANY": "", "x LIST": "", "x EMPTY": "",
		"corp.example/b OUT": "refunds orders", "corp.example/b SAME": "same",
	} {
		words := strings.Fields(ask)
		if got := strings.Join(c.Held(words[0], words[1:]), " "); got != want {
			t.Errorf("%s: got %q, want %q", ask, got, want)
		}
	}
}

func TestEnvFilesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"OUT=orders", "# note\rOUT=orders\r", "\ufeffOUT=orders\r\n\r\n# note\r\n", "  export OUT = \"orders\" # note\n", "OUT=old\nOUT='orders'\n",
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("OUT=orders\r\n")),
	} {
		if got, err := new(document).readTopics(filepath.Join(tree(t, map[string]string{".env": text}), ".env")); err != nil || got["OUT"] != "orders" {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestBadEnvFileIsNamedWithoutItsSecrets(t *testing.T) {
	root := tree(t, map[string]string{"c.yml": "\nenv-files: [.env]", ".env": "A=b\nPASSWORD=\"hunter2\n", "d.yml": "env-files: gone.env"})
	_, err := Load(filepath.Join(root, "c.yml"))
	if err == nil || !strings.Contains(err.Error(), "c.yml:2") || !strings.Contains(err.Error(), "line 2") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
	if _, err := Load(filepath.Join(root, "d.yml")); err == nil || !strings.Contains(err.Error(), "gone.env") {
		t.Errorf("a missing file: got %v", err)
	}
}

func TestDigestCoversEnvFiles(t *testing.T) {
	root := tree(t, map[string]string{"go.mod": "", ".kafkalint.yml": "env-files: .env", ".env": "OUT=orders"})
	before := must(Digest(root))
	write(t, root, ".env", "OUT=logs")
	if must(Digest(root)) == before {
		t.Error("another topic left the digest alone")
	}
}
