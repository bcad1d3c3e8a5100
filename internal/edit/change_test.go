package edit

import (
	"go/ast"
	"slices"
	"strings"
	"testing"
)

const header = "package p\n\nimport lib \"example.com/library/v2\"\n\nvar _ lib.T\n\n"

var testLibrary = &Library{Name: "library", Is: func(path string) bool { return path == "example.com/library/v2" }}

// apply returns the body after the change that build makes, or "refused", with both line endings.
func apply(t *testing.T, body string, build func(*File, *Change)) string {
	t.Helper()
	var results []string
	for _, ending := range []string{"\n", "\r\n"} {
		src := strings.ReplaceAll(header+body+"\n", "\n", ending)
		f := parse("p.go", []byte(src), testLibrary)
		change := f.Change()
		build(f, change)
		fix := change.Fix("")
		if fix == nil {
			return "refused"
		}
		for _, e := range slices.Backward(fix.Edits) {
			src = src[:e.Start] + e.Text + src[e.End:]
		}
		if parse("p.go", []byte(src), testLibrary) == nil || strings.Count(src, "\n") != strings.Count(src, ending) {
			t.Errorf("the result does not parse, or mixes line endings: %q", src)
		}
		results = append(results, strings.TrimSuffix(strings.ReplaceAll(src, ending, "\n"), "\n")[len(header):])
	}
	if results[0] != results[1] {
		t.Errorf("with LF %q, with CRLF %q", results[0], results[1])
	}
	return results[0]
}

func nodes[T ast.Node](f *File) (out []T) {
	for n := range ast.Preorder(f.syntax) {
		if match, ok := n.(T); ok {
			out = append(out, match)
		}
	}
	return out
}

func TestAddElement(t *testing.T) {
	for before, want := range map[string]string{
		"lib.T{}":                          "lib.T{X: 1, Y: 2}",
		"lib.T{\n}":                        "lib.T{X: 1, Y: 2,\n}",
		"lib.T{A: 0}":                      "lib.T{X: 1, A: 0, Y: 2}",
		"lib.T{\n\tA: 0}":                  "lib.T{\n\tX: 1, A: 0, Y: 2}",
		"lib.T{\n  A: 0, // a\n}":          "lib.T{\n  A: 0, // a\n  X: 1,\n  Y: 2,\n}",
		"lib.T{\n\tA: 0, /* a\n\tb */\n}":  "lib.T{\n\tA: 0, /* a\n\tb */\n\tX: 1,\n\tY: 2,\n}",
		"lib.T{\n\tA: f(\n\t\t0,\n\t),\n}": "lib.T{\n\tA: f(\n\t\t0,\n\t),\n\tX: 1,\n\tY: 2,\n}",
		"lib.T{0}":                         "refused",
		"own{A: 0}":                        "refused",
	} {
		got := apply(t, "var v = "+before, func(f *File, c *Change) {
			literal := nodes[*ast.CompositeLit](f)[0]
			c.AddElement(literal, Second, "Y", "2")
			c.AddElement(literal, First, "X", "1")
			if len(c.edits) == 2 && c.edits[0].Start == c.edits[1].Start {
				t.Errorf("%q: the slots have one offset", before)
			}
		})
		if got = strings.TrimPrefix(got, "var v = "); got != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}

func TestRemove(t *testing.T) {
	for before, want := range map[string]string{
		"lib.New(lib.X())":                                     "lib.New()",
		"lib.New(lib.X(), a, lib.X(), lib.X())":                "lib.New(a)",
		"lib.New(\n\ta,\n\tlib.X(),\n)":                        "lib.New(\n\ta,\n)",
		"lib.New(\n\ta,\n\tlib.X(), // why\n)":                 "lib.New(\n\ta,\n\t// why\n)",
		"lib.New(a,\n\tlib.X())":                               "lib.New(a)",
		"lib.New(a, // kept\n\tlib.X())":                       "refused",
		"lib.New(lib.X() /* kept */, a)":                       "refused",
		"a = []lib.T{lib.X(), b}":                              "a = []lib.T{b}",
		"a = [1]lib.T{lib.X()}":                                "refused",
		"a = append(a, lib.X(), b)":                            "a = append(a, b)",
		"b()\n\ta = append(a, lib.X())\n\tc()":                 "b()\n\tc()",
		"b := append(a, lib.X())":                              "b := a",
		"var a []lib.T\n\t{\n\t\ta := append(a, lib.X())\n\t}": "var a []lib.T\n\t{\n\t\ta := a\n\t}",
		"variadic(a, lib.X())":                                 "variadic(a)",
		"variadic(lib.X())":                                    "refused",
		"elsewhere(a, lib.X())":                                "refused",
	} {
		const start, end = "func variadic(any, ...any) {}\n\nfunc f() {\n\t", "\n}"
		got := apply(t, start+before+end, func(f *File, c *Change) {
			var unwanted []ast.Node
			for _, call := range nodes[*ast.CallExpr](f) {
				if f.Member(call.Fun) == "X" {
					unwanted = append(unwanted, call)
				}
			}
			c.Remove(unwanted...)
		})
		if got = strings.TrimSuffix(strings.TrimPrefix(got, start), end); got != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}

func TestRemoveKeepsTheImportInUse(t *testing.T) {
	f := parse("p.go", []byte("package p\nimport \"example.com/library/v2\"\nfunc f() { a = append(a, library.X()) }\n"), testLibrary)
	change := f.Change()
	change.Remove(nodes[*ast.CallExpr](f)[1])
	if fix := change.Fix(""); fix != nil {
		t.Errorf("got %v, which leaves the import unused", fix.Edits)
	}
}

func TestAddStatements(t *testing.T) {
	for before, want := range map[string]string{
		"func f() { a = 0 }":                             "func f() { x; a = 0; y }",
		"func f() {\n\t//lint:ignore r\n\ta = 0 // a\n}": "func f() {\n\tx\n\t//lint:ignore r\n\ta = 0 // a\n\ty\n}",
		"func f() { // f\n\ta = 0\n}":                    "func f() { // f\n\tx\n\ta = 0\n\ty\n}",
	} {
		got := apply(t, before, func(f *File, c *Change) {
			stmt := nodes[*ast.AssignStmt](f)[0]
			c.AddBefore(stmt, "x")
			c.AddAfter(stmt, Second, "y")
		})
		if got != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}

func TestQualified(t *testing.T) {
	const path = ` "example.com/library/v2"`
	for src, want := range map[string]string{
		"import" + path + "; func f() { a = 0 }":            "library.N",
		"import l" + path + "; func f() { a = 0 }":          "l.N",
		"import ." + path + "; func f() { a = 0 }":          "N",
		"import ." + path + "; func f(N int) { a = 0 }":     "",
		"import _" + path + "; func f() { a = 0 }":          "",
		"import" + path + "; func f(library int) { a = 0 }": "",
		"import" + path + "; func f() { library := 0 }":     "",
		`import "example.com/library"; func f() { a = 0 }`:  "",
	} {
		f := parse("p.go", []byte("package p; "+src), testLibrary)
		if got := f.Qualified(nodes[*ast.AssignStmt](f)[0], "N"); got != want {
			t.Errorf("%s: got %q, want %q", src, got, want)
		}
	}
}
