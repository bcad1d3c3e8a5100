package load

import (
	"context"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
	"github.com/kafkalint/kafkalint/internal/lower"
)

var referenceDir = flag.String("dir", "", "compare with go/packages on the module in this `directory`, and the patterns that follow the flags")

// Checking excerpts against some declarations must give the summaries that checking everything gives.
func TestSummariesMatchGoPackages(t *testing.T) {
	dir, patterns := *referenceDir, flag.Args()
	if dir == "" {
		dir = filepath.Join(unpackFile(t, "testdata/declarations.txtar"), "app")
	}
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	queries, errs := golist.Plan(dir, patterns, nil)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	l := &loader{Options: Options{Dir: dir}, files: snapshot.New(nil)}
	list, err := queries[0].Run(t.Context(), nil, l.files, func(context.Context) {})
	if err != nil {
		t.Fatal(err)
	}
	u := newUnit(l, queries[0], list)
	full, together := u.members(u.tops...), u.newAnalysis(u.tops)
	reference := loadReference(t, dir, patterns, full)

	compared := 0
	for _, pkg := range full {
		ref := reference[pkg.Path]
		if len(pkg.CgoFiles) > 0 {
			continue // go/packages has cgo's output instead
		}
		if *referenceDir == "" && len(ref.Errors) > 0 {
			t.Errorf("the fixture does not compile: %v", ref.Errors)
		}
		want := lower.Package(lower.Unit{Fset: ref.Fset, Files: ref.Syntax, Types: ref.Types, Info: ref.TypesInfo, Role: u.role(pkg)})
		compareLazily(t, together, pkg, want, false)
		if *referenceDir == "" {
			compareLazily(t, u.newAnalysis(u.tops), pkg, want, true)
		}
		if _, suspect := together.suspects.Load(pkg); suspect && len(ref.Errors) == 0 {
			t.Errorf("%s is a suspect, with problems %q", pkg.Path, together.typeProblems(pkg))
		}
		compared++
	}
	if t.Logf("compared %d packages", compared); compared == 0 {
		t.Fail()
	}
}

// compareLazily asks for the functions and types of a package one by one, last first, and if alone then each of a new checker.
func compareLazily(t *testing.T, a *analysis, pkg *golist.Package, want *ir.Package, alone bool) {
	start := func() *ir.Package {
		if alone {
			a = a.unit.newAnalysis(a.tops)
		}
		a.summaries[pkg] = a.scanPackages([]*golist.Package{pkg}, map[*golist.Package]bool{pkg: true})[pkg]
		return a.outline(pkg)
	}
	got := start()
	same := func(what string, got, want any) {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s, %s (alone: %t): %s", pkg.Path, what, alone, difference(reflect.ValueOf(got), reflect.ValueOf(want)))
		}
	}
	outline := want.Contents.Outline()
	same("outline", got.Contents.Outline(), outline)
	for number := outline.Count - 1; number >= 0; number-- {
		if alone {
			got = start()
		}
		a.load([]ir.Entry{{Package: got, Number: number}})
		same("function", got.Contents.Func(number), want.Contents.Func(number))
	}
	for _, name := range outline.Types {
		if alone {
			got = start()
		}
		same("type", got.Contents.TypeDecl(name), want.Contents.TypeDecl(name))
	}
}

// loadReference type-checks every declaration of every dependency, and the bodies of the full packages.
func loadReference(t *testing.T, dir string, patterns []string, full []*golist.Package) map[string]*packages.Package {
	needsBodies := map[string]bool{}
	for _, pkg := range full {
		needsBodies[pkg.Dir] = true
	}
	roots, err := packages.Load(&packages.Config{
		Mode: packages.LoadAllSyntax | packages.NeedModule,
		Dir:  dir,
		ParseFile: func(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
			file, err := parser.ParseFile(fset, name, src, withComments)
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && !needsBodies[filepath.Dir(name)] {
					fn.Body = nil
				}
			}
			return file, err
		},
	}, patterns...)
	if err != nil {
		t.Fatal(err)
	}
	byPath := map[string]*packages.Package{}
	for pkg := range packages.Postorder(roots) {
		byPath[pkg.PkgPath] = pkg
	}
	return byPath
}

// difference gives the way to the first place where two unequal values differ.
func difference(got, want reflect.Value) string {
	var way strings.Builder
descend:
	for range 200 { // types can be cyclic
		differ := func(a, b reflect.Value) bool { return !reflect.DeepEqual(a.Interface(), b.Interface()) }
		switch got.Kind() {
		case reflect.Pointer:
			if !got.IsNil() && !want.IsNil() {
				got, want = got.Elem(), want.Elem()
				continue
			}
		case reflect.Struct:
			for _, label := range []string{"Name", "Line"} {
				if field := got.FieldByName(label); field.IsValid() {
					fmt.Fprintf(&way, "(%v)", field)
				}
			}
			for i := range got.NumField() {
				if differ(got.Field(i), want.Field(i)) {
					way.WriteString("." + got.Type().Field(i).Name)
					got, want = got.Field(i), want.Field(i)
					continue descend
				}
			}
		case reflect.Slice:
			for i := range min(got.Len(), want.Len()) {
				if differ(got.Index(i), want.Index(i)) {
					got, want = got.Index(i), want.Index(i)
					continue descend
				}
			}
		}
		break
	}
	return fmt.Sprintf("%s is %+v, want %+v", &way, got, want)
}
