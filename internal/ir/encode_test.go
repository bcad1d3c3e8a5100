package ir_test

import (
	"bytes"
	"reflect"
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
		if !equal(reflect.ValueOf(summary), reflect.ValueOf(decoded), map[[2]uintptr]bool{}) {
			t.Errorf("%s: the summary differs once encoded and decoded", pkg.PkgPath)
		}
		if !bytes.Equal(data, ir.Encode(decoded)) {
			t.Errorf("%s: equal summaries have different encodings", pkg.PkgPath)
		}
	}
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
