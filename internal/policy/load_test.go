package policy

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
)

const sample = `strict: true
hash: murmur2 # shared with JVM clients

topics:
  - match: "billing.*"
    ordered: true
    hash: crc32
    duplicates-ok: true
  - match: "*.{clicks,views}"
    ordered: false
rules:
  hotkey: off
  nokey: error
exclude: ["tools/**"]
`

// tree writes files into a new repository, whose name is full of glob syntax.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "répo [1] {a,b}")
	write(t, root, ".git/HEAD", "")
	for name, text := range files {
		write(t, root, name, text)
	}
	return root
}

func write(t *testing.T, root, name, text string) {
	t.Helper()
	file := filepath.Join(root, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func parse(text string) (*Config, error) {
	c := new(Config)
	return c, document{name: "c.yml", dir: "/repo", base: "/repo"}.overlayText(c, []byte(text))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := &Config{
		Strict: true,
		Hash:   model.Murmur2,
		Topics: []TopicEntry{
			{Match: "billing.*", Ordered: new(true), Hash: model.CRC32, DuplicatesOK: new(true)},
			{Match: "*.{clicks,views}", Ordered: new(false)},
		},
		Rules:   map[string]finding.Severity{"hotkey": finding.Off, "nokey": finding.Error},
		Exclude: []string{"/repo/tools/**"},
	}
	for name, text := range map[string]string{
		"clean":      sample,
		"BOM":        "\ufeff" + sample,
		"CRLF":       strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16LE":   must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)),
		"UTF-16BE":   must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(sample)),
		"capitals":   strings.NewReplacer("off", "OFF", "strict", "Strict", "crc", "CRC", "nokey", "NoKey", "true", "True").Replace(sample),
		"YAML 1.1":   strings.NewReplacer("off", "false", "true", "yes", "false", "no").Replace(sample),
		"markers":    "---\n" + sample + "---\n# nothing more\n",
		"empty keys": sample + "tests:\nextends:\n",
		"one glob":   strings.Replace(sample, `["tools/**"]`, "./tools/**", 1),
		"anchors":    strings.NewReplacer("strict: true", "strict: &y true", "ordered: true", "ordered: *y").Replace(sample),
	} {
		if got, err := parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	for _, text := range []string{"", "\n", "\ufeff", "# only\r\n# comments", "---\n", "{}", "topics:\n# - match: a\nrules:\n"} {
		if got, err := parse(text); err != nil || !reflect.DeepEqual(got, new(Config)) {
			t.Errorf("%q: got %+v, %v; want the default", text, got, err)
		}
	}
}

func TestErrorsNameTheLineAndTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"tests: true\nstrct: true":                    `c.yml:2: unknown key "strct"; did you mean "strict"?`,
		"rules:\n  idempotance: off":                  `c.yml:2: unknown rule "idempotance"; did you mean "idempotence"?`,
		"rules:\n  nokey: warn":                       `c.yml:2: unknown severity "warn"; did you mean "warning"?`,
		"rules:\n  nokey: on":                         `c.yml:2: nokey must be off, warning or error`,
		"rules: [nokey]":                              `c.yml:1: expected "rule: value" pairs`,
		"hash: murmur3":                               `c.yml:1: unknown hash "murmur3"; did you mean "murmur2"?`,
		"topics:\n- match: a\n  duplicates_ok: true":  `c.yml:3: unknown topic key "duplicates_ok"; did you mean "duplicates-ok"?`,
		"topics:\n- match: a\n- ordered: true":        `c.yml:3: this topic entry has no match`,
		"topics:\n- match: '[a'":                      `c.yml:2: match: "[a" is not a valid glob`,
		"topics:\n- match: [a, b]":                    `c.yml:2: match must be a string`,
		"topics:\n- match: '{a}{b}{c}{d}{e}'":         `c.yml:2: match: a glob may have at most`,
		"topics:\n  orders: true":                     `c.yml:2: topics must be a list`,
		"topics:\n- &a {match: a}\n- <<: *a":          `c.yml:3: merge keys`,
		"strict: true\nSTRICT: false":                 `c.yml:2: key "strict" is given twice`,
		"rules:\n  acks: off\n  acks: error":          `c.yml:3: rule "acks" is given twice`,
		"strict: maybe":                               `c.yml:1: strict must be true or false`,
		"strict: true\n---\ntests: true":              `c.yml:2: a second YAML document`,
		"exclude:\n- ./tools/...":                     `c.yml:2: exclude takes globs, not package patterns`,
		"exclude:\n- tools\\gen":                      `c.yml:2: exclude takes forward slashes`,
		"exclude:\n- '!tools'":                        `c.yml:2: exclude does not take negated globs`,
		"strict: true\ntopics:\n- match: *.orders\n":  `line 3`,
		"topics:\n- match: a\n\tordered: true\n":      `c.yml: yaml: line`,
		"topics:\n- &self {match: a, ordered: *self}": `c.yml:2: ordered must be true or false`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestExtends(t *testing.T) {
	root := tree(t, map[string]string{
		"platform/base.yml": sample,
		"svc/own.yml": `strict: false
topics: [{match: billing.drafts, ordered: false}]
rules: {nokey: warning}
exclude: [gen, "**/*_mock.go"]
extends: ../platform/base.yml`,
	})
	c := must(Load(filepath.Join(root, "svc/own.yml")))
	if c.Strict {
		t.Error("strict: false did not override the shared file")
	}
	for rule, want := range map[string]finding.Severity{"nokey": finding.Warning, "hotkey": finding.Off, "badconfig": finding.Error} {
		if got := c.Severity(rule, finding.Error); got != want {
			t.Errorf("%s is %s, want %s", rule, got, want)
		}
	}
	for name, want := range map[string]Declaration{
		"billing.drafts": {Unordered, true, model.CRC32},
		"billing.paid":   {Ordered, true, model.CRC32},
		"billing.*":      {Ordered, true, model.CRC32},
		"*.clicks":       {Order: Unordered, Hash: model.Murmur2},
		"*.paid":         {Hash: model.Murmur2},
		"":               {Hash: model.Murmur2},
	} {
		if got := c.Topic(model.Topic{Name: name, Partial: strings.Contains(name, "*")}); got != want {
			t.Errorf("topic %q: got %+v, want %+v", name, got, want)
		}
	}
	for file, want := range map[string]bool{
		"platform/tools/a/b.go": true, "svc/tools/b.go": false,
		"svc/gen/a/b.go": true, "svc/general/b.go": false,
		"svc/x_mock.go": true, "svc/a/b/x_mock.go": true, "platform/x_mock.go": false,
	} {
		if got := c.Excludes(filepath.Join(root, file)); got != want {
			t.Errorf("Excludes(%s) = %t", file, got)
		}
	}
}

func TestOnlyACatchAllMatchesAnUnnamedTopic(t *testing.T) {
	c := must(parse(`topics: [{match: "a*", ordered: true}, {match: "*", duplicates-ok: true}]`))
	if got := c.Topic(model.Topic{}); got != (Declaration{DuplicatesOK: true}) {
		t.Errorf("got %+v", got)
	}
}

func TestLoadRefuses(t *testing.T) {
	files := map[string]string{
		"a.yml": "extends: b.yml", "b.yml": "extends: ./a.yml",
		"orphan.yml": "\nextends: gone.yml",
		"huge.yml":   strings.Repeat("#", maxFileSize+1),
	}
	for i := range maxExtends + 1 {
		files[strings.Repeat("x", i+1)] = "extends: " + strings.Repeat("x", i+2)
	}
	root := tree(t, files)
	for file, want := range map[string]string{
		"a.yml": "cycle", "orphan.yml": "orphan.yml:2: extends", "huge.yml": "1 MiB", "x": "more than 16 files",
	} {
		if _, err := Load(filepath.Join(root, file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("topics: &a [*a, {match: '{a,[b-c]}*'}]\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		// Past the end of a chain nothing is opened, whatever extends names.
		doc := document{name: "c.yml", dir: "/repo", chain: make([]string, maxExtends)}
		c := new(Config)
		if err := doc.overlayText(c, []byte(text)); err != nil {
			if !strings.HasPrefix(err.Error(), "c.yml:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		if hash := c.Topic(model.Topic{Name: "billing.paid"}).Hash; hash != "" && !hash.Hashes() {
			t.Fatalf("accepted the hash %q", hash)
		}
		c.Excludes("/repo/a/b.go")
	})
}
