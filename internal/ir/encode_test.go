package ir_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/lower"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Real packages exercise every field: a field that the codec forgets makes the copy differ.
func TestSummariesSurviveEncoding(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "bufio", "slices", "text/template/parse", "flag")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading packages: %v", err)
	}
	for _, pkg := range loaded {
		summary := lower.Package(lower.Unit{Fset: pkg.Fset, Files: pkg.Syntax, Types: pkg.Types, Info: pkg.TypesInfo, Role: ir.Wrapper})
		summary.Directives = []directive.Directive{{
			Kind: directive.Ignore, At: source.Position{File: "a.go", Line: 1, Column: 2, Class: source.Test},
			First: 3, Last: 4, Hash: "crc32", Rules: []string{"nokey", "acks"}, Problem: "none",
		}}
		data := ir.Encode(summary)
		decoded := ir.Decode(data)
		if !equal(reflect.ValueOf(summary), reflect.ValueOf(completed(decoded)), map[[2]uintptr]bool{}) {
			t.Errorf("%s: the summary differs once encoded and decoded", pkg.PkgPath)
		}
		if !bytes.Equal(data, ir.Encode(decoded)) {
			t.Errorf("%s: equal summaries have different encodings", pkg.PkgPath)
		}
	}
}

// completed decodes all the parts of a summary, last first, since none may need an earlier one.
func completed(pkg *ir.Package) *ir.Package {
	outline := pkg.Contents.Outline()
	contents := &ir.Complete{Index: *outline, Funcs: make([]*ir.Func, outline.Count), Types: map[string]*ir.TypeDecl{}}
	for _, name := range slices.Backward(outline.Types) {
		contents.Types[name] = pkg.Contents.TypeDecl(name)
	}
	for number := range slices.Backward(contents.Funcs) {
		contents.Funcs[number] = pkg.Contents.Func(number)
	}
	out := *pkg
	out.Contents = contents
	return &out
}

// equal is reflect.DeepEqual, except that an empty slice equals a nil one.
func equal(a, b reflect.Value, seen map[[2]uintptr]bool) bool {
	switch a.Kind() {
	case reflect.Pointer:
		pair := [2]uintptr{a.Pointer(), b.Pointer()}
		if a.IsNil() || b.IsNil() || seen[pair] {
			return a.IsNil() == b.IsNil()
		}
		seen[pair] = true
		return equal(a.Elem(), b.Elem(), seen)
	case reflect.Interface:
		return equal(a.Elem(), b.Elem(), seen)
	case reflect.Map:
		same := a.Len() == b.Len()
		for key, value := range a.Seq2() {
			same = same && b.MapIndex(key).IsValid() && equal(value, b.MapIndex(key), seen)
		}
		return same
	case reflect.Slice:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = equal(a.Index(i), b.Index(i), seen)
		}
		return same
	case reflect.Struct:
		same := true
		for i := 0; same && i < a.NumField(); i++ {
			same = equal(a.Field(i), b.Field(i), seen)
		}
		return same
	}
	return a.Equal(b)
}
