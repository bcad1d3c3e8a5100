package directive

import (
	"fmt"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/policy/names"
	"github.com/kafkalint/kafkalint/internal/source"
)

func scan(t testing.TB, text string, class source.Class) []Directive {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "/p/a.go", text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return Scan(fset, file, class)
}

func describe(directives []Directive) string {
	kinds := [...]string{"malformed", "ordered", "unordered", "duplicates-ok", "hash", "ignore", "nolint"}
	var parts []string
	for _, d := range directives {
		parts = append(parts, strings.TrimSpace(kinds[d.Kind]+" "+d.Hash+strings.Join(d.Rules, ",")+d.Problem))
	}
	return strings.Join(parts, " + ")
}

func TestWellFormedComments(t *testing.T) {
	for comment, want := range map[string]string{
		"//kafkalint:ordered":                             "ordered",
		"//kafkalint:Unordered, each stands alone":        "unordered",
		"//kafkalint:duplicates-ok// consumer dedupes":    "duplicates-ok",
		"//kafkalint:hash\tCRC32 shared with librdkafka":  "hash crc32",
		"//kafkalint:ordered //kafkalint:hash fnv1a":      "ordered + hash fnv1a",
		"//kafkalint:unordered no one reads it in order":  "unordered",
		"//nolint:errcheck //kafkalint:ordered":           "ordered",
		"//lint:ignore nokey archived once":               "ignore nokey",
		"//lint:ignore SA1019,nokey, acks because":        "ignore acks,nokey",
		"//lint:ignore kafkalint legacy":                  "ignore " + strings.Join(slices.Sorted(slices.Values(names.Rules)), ","),
		"//nolint":                                        "nolint",
		"// nolint // old":                                "nolint",
		"//nolint:all":                                    "nolint",
		"//nolint:errcheck, Kafkalint // why":             "nolint",
		"//nolint:errcheck // not kafkalint":              "",
		"//nolint:nokey":                                  "",
		"//nolintlint":                                    "",
		"//lint:ignore SA1019":                            "",
		"//lint:ignore U1000 nokey":                       "",
		"//lint:ignore":                                   "",
		"// kafkalint: a linter for producers":            "",
		"// kafkalint: ordered topics need a key":         "",
		"// kafkalint:":                                   "",
		"// kafkalint has":                                "",
		"// kafkalint reads //kafkalint:ordered comments": "",
		"//\t//kafkalint:ordered":                         "",
		"//kubernetes:ordered":                            "",
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			if got := describe(scan(t, "package p"+newline+comment+newline+"var x int", source.Written)); got != want {
				t.Errorf("%s: got %q, want %q", comment, got, want)
			}
		}
	}
}

func TestMalformedComments(t *testing.T) {
	for comment, advice := range map[string]string{
		"//kafkalint:orderd":             "did you mean //kafkalint:ordered?",
		"//kafkalint:duplicates_ok":      "did you mean //kafkalint:duplicates-ok?",
		"//kafkalint:hash=crc32":         "unknown directive",
		"//kafkalint:ignore nokey":       "write //lint:ignore RULE reason",
		"// kafkalint:ordered by id":     "no space",
		"/* kafkalint:ordered */":        "write //kafkalint:ordered",
		"//kafkalint: unordered as ever": "write //kafkalint:unordered",
		"// kafkalint: hash crc32":       "write //kafkalint:hash",
		"//kafka-lint:ordered":           "write //kafkalint:ordered",
		"//kafkalint:ordered: false":     "write //kafkalint:unordered",
		"//kafkalint:duplicates-ok No":   "takes no value",
		"//kafkalint:hash":               "names no hash",
		"//kafkalint:hash murmur":        "did you mean murmur2?",
		"//lint:ignore nokey":            "has no reason",
		"//lint:file-ignore nokey,acks":  "has no reason",
		"//lint:ignore nokeys why":       "did you mean nokey?",
		"// lint:ignore nokey why":       "no space",
	} {
		text := "package p\n" + comment + "\nvar x int"
		if got := scan(t, text, source.Written); len(got) != 1 || got[0].Kind != Malformed || !strings.Contains(got[0].Problem, advice) {
			t.Errorf("%s: got %q, want %q", comment, describe(got), advice)
		}
	}
}

// In each example the lines marked with > are those that its one directive covers.
func TestReach(t *testing.T) {
	const d, n = "//kafkalint:ordered", "//nolint:kafkalint"
	for i, example := range [][]string{
		{">" + d, ">// More words.", ">", ">func f() {", ">}", "var x int"},
		{"const (", ">" + d, ">a = 1", "b = 2", ")"},
		{"const (", ">a = 1 " + d, "b = 2", ")"},
		{">var ( " + d, "a = 1", ")"},
		{"type T struct {", ">" + d, ">A struct {", ">}", "B int", "}"},
		{"var x = T{", ">" + d, ">A: U{", ">},", "B: 2,", "}"},
		{"var x = f(", ">U{ " + d, ">},", "2,", ")"},
		{"func f() {", ">x := T{ " + d, ">}", "g()", "}"},
		{"func f() {", ">if g(T{ " + d, ">}) {", "g()", "}", "}"},
		{"func f() {", ">for { " + d, "g()", "}", "}"},
		{"func f() {", ">" + d, ">for {", ">g()", ">}", "g()", "}"},
		{"func f() {", "g(", ">) " + d, "g()", "}"},
		{"func f() {", "if x {", ">" + d, "} else {", "g()", "}", "}"},
		{">func f() { " + d, "g()", "}"},
		{"var x int", ">" + d},
		{">// Doc.", ">" + n, ">// More.", ">func f() {", ">}", "var x int"},
		{">" + n, "", "var x int"},
		{">var x = T{ " + n, "A: 1,", "}"},
	} {
		text, want := "package p\n", []int(nil)
		for number, line := range example {
			line, covered := strings.CutPrefix(line, ">")
			if text += line + "\n"; covered {
				want = append(want, number+2)
			}
		}
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			got := scan(t, text, source.Written)
			if len(got) != 1 || got[0].First != want[0] || got[0].Last != want[len(want)-1] {
				t.Errorf("got %+v, want lines %v of\n%s", got, want, text)
			}
		})
	}
}

func TestContradictions(t *testing.T) {
	for text, want := range map[string][]Kind{
		"//kafkalint:ordered\n//kafkalint:unordered\nvar x int":                      {Ordered, Malformed},
		"var x int //kafkalint:unordered //kafkalint:ordered":                        {Unordered, Malformed},
		"//kafkalint:hash crc32\nvar x int //kafkalint:hash fnv1a":                   {Hash, Malformed},
		"//kafkalint:hash crc32\nvar x int //kafkalint:hash CRC32":                   {Hash, Hash},
		"//kafkalint:ordered\nvar x int //kafkalint:duplicates-ok":                   {Ordered, DuplicatesOK},
		"var x int //kafkalint:ordered\nvar y int //kafkalint:unordered":             {Ordered, Unordered},
		"//kafkalint:ordered\nvar (\nx int //kafkalint:unordered\n)":                 {Ordered, Unordered},
		"//kafkalint:ordered\nvar x = f(a,\nb) //kafkalint:unordered":                {Ordered, Unordered},
		"func f() {\n//kafkalint:ordered\nif g() { //kafkalint:unordered\nh()\n}\n}": {Ordered, Unordered},
	} {
		var got []Kind
		for _, d := range scan(t, "package p\n"+text, source.Written) {
			got = append(got, d.Kind)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got kinds %v, want %v for\n%s", got, want, text)
		}
	}
}

func TestWholeFile(t *testing.T) {
	for _, text := range []string{
		"package p\nvar a int\n//lint:file-ignore nokey why\nvar b int\n\nvar c int",
		"//nolint:kafkalint\npackage p\n\nvar a int\n\nvar c int",
	} {
		if got := scan(t, text, source.Written); len(got) != 1 || got[0].First != 1 || got[0].Last < 6 {
			t.Errorf("got %+v for\n%s", got, text)
		}
	}
}

func TestPositionsFollowLineComments(t *testing.T) {
	got := scan(t, "// Code generated by cmd/cgo.\n\n//line user.go:1:1\npackage p\n//kafkalint:ordered\nvar x = T{\n}\n", source.Written)
	if len(got) != 1 || got[0].At.Short() != "user.go:2" || got[0].Last != 4 {
		t.Errorf("got %+v", got)
	}
}

func TestDependenciesKeepOnlyDeclarations(t *testing.T) {
	got := scan(t, "package p\n//nolint\n//lint:ignore nokey why\n//kafkalint:orderd\n//kafkalint:hash crc32\n//kafkalint:hash fnv1a\nvar x int", source.Dependency)
	if describe(got) != "hash crc32" || got[0].At.Class != source.Dependency {
		t.Errorf("got %+v", got)
	}
}

func TestOrdinaryCommentsCostNoAllocation(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "a.go", "// Package p.\npackage p\n//go:generate x\n/* block */\n// keep this\nvar x int", parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	if n := testing.AllocsPerRun(10, func() { Scan(fset, file, source.Dependency) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("package p\n//kafkalint:hash crc32 //lint:ignore nokey, acks why\nvar x = T{ //nolint:all\n}\n")
	f.Add("//lint:file-ignore kafkalint x\npackage p\n//line b.go:9\nfunc f() { /* kafkalint: ordered */ L: }")
	f.Fuzz(func(t *testing.T, text string) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "a.go", text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return
		}
		for _, d := range Scan(fset, file, source.Written) {
			if !d.Covers(d.At) || (d.Kind == Malformed) != (d.Problem != "") || (d.Kind == Ignore) != (d.Rules != nil) {
				t.Fatalf("inconsistent directive %+v", d)
			}
		}
	})
}
