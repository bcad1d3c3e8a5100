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
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/declarations"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
	"github.com/kafkalint/kafkalint/internal/lower"
)

var referenceDir = flag.String("dir", "", "compare with go/packages on the module in this `directory`, and the patterns that follow the flags")

// Taking only some declarations from dependencies must give the summaries that taking all of them gives.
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
	a := &analysis{unit: u, catalog: &declarations.Catalog{Fset: token.NewFileSet(), Files: l.files}}
	full := u.members(u.tops...)
	_, all := closure(full, nil)
	together := a.summarize(t.Context(), full, all, func() {})
	reference := loadReference(t, dir, patterns, full)

	compared := 0
	for _, pkg := range full {
		ref := reference[pkg.Path]
		if len(pkg.CgoFiles) > 0 {
			continue // go/packages has cgo's output instead
		}
		// A package that go list faults is reported from the listing instead.
		listed := pkg.Error == nil && !slices.ContainsFunc(pkg.Deps, func(dep *golist.Package) bool { return dep.Error != nil })
		if got, want := together[pkg].problems, ref.Errors; listed && (len(got) > 0) != (len(want) > 0) {
			t.Errorf("%s: problems are %q, want %v", pkg.Path, got, want)
		}
		if *referenceDir == "" && len(ref.Errors) > 0 {
			t.Errorf("the fixture does not compile: %v", ref.Errors)
		}
		want := lower.Package(lower.Unit{Fset: ref.Fset, Files: ref.Syntax, Types: ref.Types, Info: ref.TypesInfo, Role: u.role(pkg)})
		// After an edit fewer packages are checked, so fewer declarations are selected.
		alone := a.summarize(t.Context(), u.members(pkg), map[*golist.Package]bool{pkg: true}, func() {})
		for name, got := range map[string]*ir.Package{"together": together[pkg].ir, "alone": alone[pkg].ir} {
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s, checked %s: %s", pkg.Path, name, difference(reflect.ValueOf(got), reflect.ValueOf(want)))
			}
		}
		compared++
	}
	if t.Logf("compared %d packages", compared); compared == 0 {
		t.Fail()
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
