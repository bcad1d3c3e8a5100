package policy

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/kafkalint/kafkalint/internal/model"
)

const (
	policyModule  = "corp.example/policy"
	extendsPolicy = "extends: " + policyModule + "/kafka/org.yml"
)

// publish serves versions of the policy module, each declaring a hash, from a proxy on disk to an empty module cache.
func publish(t *testing.T, hashes map[string]string) {
	proxy := t.TempDir()
	for version, hash := range hashes {
		source, stem := t.TempDir(), filepath.Join(policyModule, "@v", version)
		write(t, source, "go.mod", "module "+policyModule)
		write(t, source, "kafka/doc.go", "package kafka")
		write(t, source, "kafka/org.yml", "extends: hash.yml\nbaseline: old.json")
		write(t, source, "kafka/hash.yml", "exclude: gen\nhash: "+hash)
		write(t, proxy, stem+".mod", "module "+policyModule)
		write(t, proxy, stem+".info", `{"Version": "`+version+`"}`)
		archive := must(os.Create(filepath.Join(proxy, stem+".zip")))
		if err := errors.Join(zip.CreateFromDir(archive, module.Version{Path: policyModule, Version: version}, source), archive.Close()); err != nil {
			t.Fatal(err)
		}
	}
	for name, value := range map[string]string{
		"GOPROXY": "file:///" + strings.TrimPrefix(filepath.ToSlash(proxy), "/"), "GOSUMDB": "off", "GOMODCACHE": t.TempDir(), "GOFLAGS": "-modcacherw", "GOWORK": "",
	} {
		t.Setenv(name, value)
	}
}

func requiring(version string) string {
	return "module corp.example/svc\n\ngo 1.26\n\nrequire " + policyModule + " " + version + "\n"
}

func runGo(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go %v: %v: %s", args, err, out)
	}
}

func TestExtendsThePinnedVersion(t *testing.T) {
	publish(t, map[string]string{"v1.0.0": "crc32", "v1.1.0": "murmur2"})
	root := tree(t, map[string]string{
		"go.mod": requiring("v1.0.0"), ".kafkalint.yml": extendsPolicy, "pin.go": `package svc; import _ "` + policyModule + `/kafka"`,
	})
	runGo(t, root, "mod", "tidy")
	t.Setenv("GOMODCACHE", t.TempDir()) // as on a fresh machine
	c := must(Discover(root))
	if c.Hash != model.CRC32 || !c.Excludes(filepath.Join(root, "gen/a.go")) || c.Baseline != filepath.Join(root, "old.json") {
		t.Errorf("got %+v", c)
	}
	before := must(Digest(root))

	runGo(t, root, "get", policyModule+"@v1.1.0")
	if must(Digest(root)) == before {
		t.Error("an upgrade left the digest alone")
	}

	runGo(t, root, "mod", "vendor")
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	if c, err := FromSettings(map[string]any{"extends": policyModule + "/kafka/hash.yml"}, root); err != nil || c.Hash != model.Murmur2 {
		t.Errorf("vendored: got %+v, %v", c, err)
	}
}

func TestWhichGoModPinsASharedFile(t *testing.T) {
	publish(t, nil)
	root := tree(t, map[string]string{
		".kafkalint.yml": extendsPolicy, "policy/go.mod": "module " + policyModule, "policy/kafka/org.yml": "hash: crc32",
		"replaced/go.mod": requiring("v1.0.0") + "replace " + policyModule + " => ../policy\n",
		"without/go.mod":  "module corp.example/without", "absent/go.mod": requiring("v9.0.0+incompatible"),
		"local/go.mod": "module corp.example/local", "local/.kafkalint.yml": "extends: conf.d/org.yml", "local/conf.d/org.yml": "hash: crc32",
	})
	for _, dir := range []string{"replaced", "local"} {
		if c, err := Discover(filepath.Join(root, dir)); err != nil || c.Hash != model.CRC32 {
			t.Errorf("%s: got %+v, %v", dir, c, err)
		}
	}
	for dir, want := range map[string]string{"without": "requires no module that has", "absent": policyModule + "@v9.0.0"} {
		if _, err := Discover(filepath.Join(root, dir)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", dir, err, want)
		}
	}
	if _, err := Discover(root); !errors.Is(err, ErrNoModule) {
		t.Errorf("above the modules: got %v", err)
	}
}

func TestEachFieldComesFromTheFirstEntryThatSetsIt(t *testing.T) {
	c := must(parse(`topics:
- {match: orders, duplicates-ok: true}
- {match: refunds, duplicates-ok: false, ordered: false}
- {match: "{orders,refunds}", ordered: true, hash: crc32}
- {match: "*", duplicates-ok: true, hash: murmur2}`))
	for name, want := range map[string]Declaration{
		"orders": {Ordered, true, model.CRC32}, "refunds": {Unordered, false, model.CRC32}, "other": {Undeclared, true, model.Murmur2},
	} {
		if got := c.Topic(model.Topic{Name: name}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
