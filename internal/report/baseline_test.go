package report

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func record(t *testing.T, text string) string {
	t.Helper()
	dir := repository(t)
	var out strings.Builder
	if err := WriteBaseline(&out, NewTree(dir), faults(t, write(t, filepath.Join(dir, "p.go"), text), "send")); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestBaselineIsUnchangedByMovedCode(t *testing.T) {
	const f, g = "func f() {\n\tsend(&é)\n\tsend(&é)\n}\n", "var g = send(2)\n"
	text := record(t, "package p\n"+f+g)
	wantEqual(t, record(t, "package p\n\n"+g+f), text)
	wantParts(t, compact(t, text),
		`{"version":1,"findings":[{"rule":"nokey","file":"example.com/svc/p.go","declaration":"f","code":"send(&é)","fingerprint":"`,
		`"code":"send(&é)","copy":1,`, `"declaration":"g"`)
}

func TestReadBaselineAsPeopleSaveIt(t *testing.T) {
	text := record(t, original)
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	utf16 := func(order unicode.Endianness, s string) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	want := fingerprintsOf(t, "p.go", original)[0]
	for _, saved := range []string{text, "\n" + crlf, "\uFEFF" + crlf, utf16(unicode.LittleEndian, crlf), utf16(unicode.BigEndian, text)} {
		if got, err := readSaved(t, saved); err != nil || len(got) != 1 || got[want].Fingerprint() != want {
			t.Errorf("%.20q: got %v, %v", saved, got, err)
		}
	}
	for _, empty := range []string{"", "\r\n", "\uFEFF", "\xff\xfe", record(t, "package p\n")} {
		if got, err := readSaved(t, empty); err != nil || len(got) != 0 {
			t.Errorf("%q: got %v, %v", empty, got, err)
		}
	}
}

func TestReadBaselineErrors(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2, "findings": {"new": "layout"}}`: "upgrade kafkalint",
		`{"findings": []}`:                        `no "version"`,
		`{"version": 1, "producers": []}`:         "this is an inventory",
		`{"version": 1, "findings": [{}]}`:        `entry 1 has no "fingerprint"`,
		"{\"version\": 1,\n<<<<<<< HEAD\n":        "line 2: invalid character '<'",
		"{\"version\": 1,\n\n\"findings\": true}": "line 3: unexpected bool",
		`{"version": 1, "findings": [`:            "unexpected end",
		`[]`:                                      "line 1: unexpected array",
	} {
		if _, err := readSaved(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
	if _, err := readSaved(t, strings.Repeat(" ", maxBaselineSize+1)); err == nil || !strings.Contains(err.Error(), "limit of 32 MiB") {
		t.Errorf("past the limit: got %v", err)
	}
}

func readSaved(t *testing.T, text string) (Baseline, error) {
	name := filepath.Join(t.TempDir(), "baseline.json")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return ReadBaseline(name)
}

func FuzzReadBaseline(f *testing.F) {
	for _, seed := range []string{"", "\xff\xfe{\x00}\x00", `{"version":1,"findings":[{"rule":"nokey","copy":1,"fingerprint":"ab"}]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		baseline, err := parseBaseline([]byte(text))
		if err != nil {
			return
		}
		file := baselineFile{baselineHeader: baselineHeader{baselineVersion}}
		for fingerprint, id := range baseline {
			file.Findings = append(file.Findings, baselineEntry{id, fingerprint})
		}
		written, err := json.Marshal(file)
		if err != nil {
			t.Fatal(err)
		}
		_, unmatchable := baseline[""]
		if again, err := parseBaseline(written); err != nil || !maps.Equal(again, baseline) || unmatchable {
			t.Errorf("read %v, then %v, %v", baseline, again, err)
		}
	})
}
