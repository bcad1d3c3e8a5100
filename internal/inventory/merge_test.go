package inventory

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
)

func mergeTexts(t *testing.T, texts ...string) (*Inventory, error) {
	t.Helper()
	return mergeUnder(t, new(policy.Config), texts...)
}

func mergeUnder(t *testing.T, config *policy.Config, texts ...string) (*Inventory, error) {
	t.Helper()
	dir := t.TempDir()
	var files []string
	for i, text := range texts {
		files = append(files, filepath.Join(dir, fmt.Sprint(i, ".json")))
		if err := os.WriteFile(files[i], []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Merge(files, config)
}

func service(module string, scheme model.Scheme, keys ...model.KeyKind) check.Program {
	p := programOf(module, producer(3, scheme))
	for i, key := range keys {
		p.Model.Sends = append(p.Model.Sends, send(10+i, "orders", key))
	}
	return p
}

func TestConflicts(t *testing.T) {
	with := func(p check.Program, change func(check.Program, *model.Send)) check.Program {
		change(p, p.Model.Sends[0])
		return p
	}
	java := service("a", model.Murmur2, model.KeyReal)
	for name, c := range map[string]struct {
		a, b check.Program
		want string
	}{
		"agreement":      {java, service("b", model.Murmur2, model.KeyReal), ""},
		"other hash":     {java, service("b", model.FNV1a, model.KeyReal), "hash"},
		"key ignored":    {java, service("b", model.RoundRobin, model.KeyReal), "hash"},
		"keyless":        {java, service("b", model.FNV1a, model.KeyMissing), "key"},
		"both":           {java, service("b", model.CRC32, model.KeyReal, model.KeyFresh), "hashkey"},
		"namesake":       {java, service("a", model.FNV1a, model.KeyReal), "hash"},
		"unknown key":    {java, service("b", model.FNV1a, model.KeyUnknown), ""},
		"unverified":     {java, service("b", model.Other, model.KeyReal), ""},
		"manual":         {java, service("b", model.Manual, model.KeyMissing), ""},
		"one file twice": {service("a", model.FNV1a, model.KeyReal, model.KeyMissing), service("a", model.FNV1a, model.KeyReal, model.KeyMissing), ""},
		"other topic":    {java, with(service("b", model.FNV1a, model.KeyReal), func(_ check.Program, s *model.Send) { s.Topic.Name = "carts" }), ""},
		"guessed":        {java, with(service("b", model.FNV1a, model.KeyReal), func(_ check.Program, s *model.Send) { s.Guess.Group = 1 }), ""},
		"unordered": {java, with(service("b", model.FNV1a, model.KeyMissing), func(p check.Program, _ *model.Send) {
			p.Config.Topics = []policy.TopicEntry{{Match: "*", Ordered: new(false)}}
		}), ""},
	} {
		merged, err := mergeTexts(t, written(t, build(c.a), "json"), written(t, build(c.b), "json"))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, conflict := range merged.Conflicts {
			got += conflict.Kind
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMergeReadsFilesAsPeopleSaveThem(t *testing.T) {
	a, b := written(t, build(service("café", model.Murmur2, model.KeyReal)), "json"), written(t, build(service("b", model.FNV1a, model.KeyReal)), "json")
	want, err := mergeTexts(t, a, b)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, written(t, want, "text"), `conflict on "orders"`, "b bus/bus.go:10 key real placed by fnv1a", "Conflicts: 1.")
	expect(t, written(t, want, "mermaid"), "class n1 conflict")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a)
	if err != nil {
		t.Fatal(err)
	}
	for name, texts := range map[string][]string{
		"BOM": {"\ufeff" + a, b}, "CRLF": {strings.ReplaceAll(a, "\n", "\r\n"), b}, "UTF-16": {utf16, b}, "reversed": {b, a},
		"added field": {strings.Replace(a, "{", `{"later": 1,`, 1), b}, "merged again": {written(t, want, "json")},
	} {
		if got, err := mergeTexts(t, texts...); err != nil || written(t, got, "json") != written(t, want, "json") {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestMergeRefuses(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                 "0.json is empty",
		`{"findings": []}`:                    "not an inventory",
		`{"version": 2, "producers": "many"}`: "upgrade kafkalint",
		"{\n\"version\": 1,\n}":               "0.json:3: not an inventory",
		"{\n\"producers\": 7}":                "0.json:2: not an inventory",
		strings.Repeat("{},", maxEntries+1):   "entries",
		strings.Repeat(" ", maxFileSize+1):    "64 MiB",
	} {
		if _, err := mergeTexts(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzMerge(f *testing.F) {
	f.Add(written(f, build(service("a", model.Murmur2, model.KeyReal), service("b", model.FNV1a, model.KeyReal, model.KeyMissing)), "json"))
	f.Add(`{"version":1,"producers":[null],"topics":[{"order_sensitive":true}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		inv, err := decode("a.json", []byte(text))
		if err != nil {
			return
		}
		inv.apply(&policy.Config{Hash: model.CRC32, Variables: []policy.Variable{{Name: "T", Topic: "orders"}}})
		merged := join([]part{{"a.json", inv}})
		if strings.Contains(fleet(t, merged)+written(t, merged, "text")+written(t, merged, "mermaid"), "\x1b") {
			t.Error("an escape character reached the terminal")
		}
		if _, err := decode("merged.json", []byte(written(t, merged, "json"))); err != nil {
			t.Errorf("the result cannot be merged again: %v", err)
		}
	})
}
