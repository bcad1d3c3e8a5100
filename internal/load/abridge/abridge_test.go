package abridge

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/lower"
)

func TestSource(t *testing.T) {
	for src, want := range map[string]string{
		"func f() { g(`}`) // }\n}":                   "func f() {\n}",
		"type T struct{ a int /* x */ }":              "type T struct{ a int }",
		"func f() interface{ M() } { return nil }":    "func f() interface{ M() } {}",
		"var a, b = [...]T{{1}, {2}}, []T{{1}}":       "var a, b = [...]T{{}, {}}, []T{}",
		"var a = [...]struct{ b int }{{1}}":           "var a = [...]struct{ b int }{{}}",
		"var a = 1 /*\r\n*/ var b = '{'":              "var a = 1\n var b = '{'",
		"func f() {\n//line a.y:1\nreturn /* all */}": "func f() {\n//line a.y:1\nreturn /* all */}",
	} {
		if got := string(Source([]byte(src))); got != want {
			t.Errorf("Source(%q) = %q, want %q", src, got, want)
		}
	}
}

// facts is what the parser says of a file, for comparison with what this package says.
type facts struct {
	imports, declared []string
	selected          []string // x.Name, where Name is exported
}

func parse(src []byte) (f facts, err error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		return f, err
	}
	for _, spec := range file.Imports {
		f.imports = append(f.imports, spec.Path.Value)
	}
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok && node.Sel.IsExported() {
				f.selected = append(f.selected, x.Name+"."+node.Sel.Name)
			}
		case *ast.Ident:
			if !slices.ContainsFunc(stack, isDropped) {
				f.declared = append(f.declared, fmt.Sprint(node.Name, ":", fset.PositionFor(node.Pos(), false).Line))
			}
		}
		return true
	})
	return f, nil
}

func isDropped(node ast.Node) bool {
	switch node.(type) {
	case *ast.BlockStmt, *ast.CompositeLit:
		return true
	}
	return false
}

func FuzzAgainstTheParser(f *testing.F) {
	f.Add([]byte("\ufeffpackage p\r\nimport (x `y`; . \"func\")\nvar a = [...]x.T{1: {'\\''}} /*\n*/ func f(...x . Ü) { _ = \"}\\\\\" }"))
	f.Add([]byte("package p; type T[P interface{ ~int }] struct{ a [len([...]int{1})]int `{` }; var f = func() { /*/}*/ }"))
	f.Add([]byte("package p\nvar a, b =\nfunc() {}, 1.\nfunc (r *(T[K])) m() func()\nconst (c, d = 1, 2; e\nf)\ntype\nA = chan\nfunc()"))
	f.Add([]byte("package p; func f() { '\\"))
	f.Fuzz(agreesWithTheParser)
}

func TestStandardLibrary(t *testing.T) {
	names, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "go", "*", "*.go"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, name := range names {
		src, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		agreesWithTheParser(t, src)
	}
	t.Logf("checked %d files", len(names))
}

func agreesWithTheParser(t *testing.T, src []byte) {
	abridged, header := Source(src), Header(src)
	found := map[string]bool{}
	for qualifier, name := range Exported(src) {
		found[string(qualifier)+"."+string(name)] = true
	}
	for range Split(abridged) { // it must end on any input
	}
	want, err := parse(src)
	if err != nil {
		return
	}
	if got, err := parse(abridged); err != nil || !slices.Equal(got.declared, want.declared) {
		t.Errorf("abridged to %q: %v\ngot  %q\nwant %q", abridged, err, got.declared, want.declared)
	}
	if got, err := parse(header); err != nil || !slices.Equal(got.imports, want.imports) || !bytes.HasPrefix(src, header) {
		t.Errorf("header %q: %v; imports %q, want %q", header, err, got.imports, want.imports)
	}
	splitAgrees(t, abridged)
	for _, selector := range want.selected {
		if !found[selector] {
			t.Errorf("%s was not found", selector)
		}
	}
}

func splitAgrees(t *testing.T, src []byte) {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	decls := slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		return ok && group.Tok == token.IMPORT
	})
	for got := range Split(src) {
		if len(decls) == 0 {
			t.Fatalf("%+v is one too many", got)
		}
		var names []*ast.Ident
		receiver := ""
		switch decl := decls[0].(type) {
		case *ast.FuncDecl:
			names, receiver = lower.NamesOf(decl), lower.ReceiverName(decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					names = append(names, spec.Name)
					continue
				}
				names = append(names, lower.NamesOf(spec)...)
			}
		}
		start, end := fset.PositionFor(decls[0].Pos(), false), fset.PositionFor(decls[0].End(), false)
		if !strings.HasPrefix(got.Text, string(src[start.Offset:end.Offset])) || got.Line != start.Line || got.Receiver != receiver ||
			slices.ContainsFunc(names, func(name *ast.Ident) bool { return !slices.Contains(got.Names, name.Name) }) {
			t.Errorf("got %+v, want %v of %q at line %d", got, names, receiver, start.Line)
		}
		decls = decls[1:]
	}
	if len(decls) > 0 {
		t.Errorf("%d declarations were not found in %q", len(decls), src)
	}
}
