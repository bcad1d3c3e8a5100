package edit

import (
	"bufio"
	"bytes"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/source"
)

// isVariant reports whether some builds that have f lack another file.
func (f *File) isVariant(other string) bool {
	conditions := f.tree().conditions()
	return conditions[other] != "" && conditions[other] != conditions[f.Name]
}

// OtherBuildsMention reports whether one of the words is in a file that only some builds of a program with f have,
// and that is in its package or imports the library. Text is all there is to go by: a run has the model of one build.
func (f *File) OtherBuildsMention(words ...string) bool {
	t := f.tree()
	for name := range t.conditions() {
		if !f.isVariant(name) || !slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(t.text(name), []byte(word)) }) {
			continue
		}
		here, there := filepath.Dir(f.Name), filepath.Dir(name)
		if here == there || slices.ContainsFunc(importsOf(t.text(name)), f.library.Is) && t.joins(here, there) {
			return true
		}
	}
	return false
}

// VariesByBuild reports whether the code at the places, or what it takes values from, is in a file that some builds with f lack.
func (f *File) VariesByBuild(places ...source.Position) bool {
	t := tracer{fixed: f, seen: map[any]bool{}}
	return len(f.tree().conditions()) > 0 && slices.ContainsFunc(places, func(at source.Position) bool {
		if !at.IsValid() || !at.Editable() {
			return false
		}
		file := f.Other(at)
		if file == nil || f.isVariant(at.File) {
			return true
		}
		if call := Find[*ast.CallExpr](file, at); call != nil { // the model gives what matters in the callee a place of its own
			return t.anyVaries(file, call.Args)
		}
		if s, ok := file.SettingAt(at); ok && s.Value != nil {
			return t.varies(file, s.Value)
		}
		e := Find[ast.Expr](file, at)
		return e != nil && t.varies(file, e)
	})
}

// tracer follows values back through names.
type tracer struct {
	fixed *File        // whose builds are in question
	seen  map[any]bool // variables and declarations
}

func (t tracer) isNew(key any) bool {
	seen := t.seen[key]
	t.seen[key] = true
	return !seen
}

func (t tracer) anyVaries(f *File, list []ast.Expr) bool {
	return slices.ContainsFunc(list, func(e ast.Expr) bool { return e != nil && t.varies(f, e) })
}

func (t tracer) varies(f *File, n ast.Node) (found bool) {
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			found = found || slices.ContainsFunc(f.lookUp(n), t.declarationVaries) || t.varies(f, n.X)
			return false
		case *ast.Ident:
			if obj := f.scoped(n); obj != nil {
				found = found || t.isNew(obj) && t.anyVaries(f, f.inputs(obj))
			} else {
				found = found || slices.ContainsFunc(f.lookUp(n), t.declarationVaries)
			}
		}
		return !found
	})
	return found
}

func (t tracer) declarationVaries(d declaration) bool {
	return t.fixed.isVariant(d.file.Name) || t.isNew(d) && t.varies(d.file, d.node)
}

// inputs returns what is assigned to a local name or a part of it, and the conditions on which that is done.
func (f *File) inputs(obj types.Object) (list []ast.Expr) {
	for _, id := range f.idents[obj] {
		assigned := false
		for _, n := range f.Ancestors(id) {
			if targets, values := assignment(n); slices.ContainsFunc(targets, func(e ast.Expr) bool { return e.Pos() <= id.Pos() && id.End() <= e.End() }) {
				assigned, list = true, append(list, values...)
			}
			switch n := n.(type) {
			case *ast.RangeStmt:
				if id.Pos() < n.X.Pos() {
					list = append(list, n.X)
				}
			case *ast.IfStmt:
				if assigned {
					list = append(list, n.Cond)
				}
			case *ast.SwitchStmt:
				if assigned {
					list = append(list, n.Tag)
				}
			}
		}
	}
	return list
}

func (t *tree) findConditions() map[string]string {
	conditions, reader := map[string]string{}, bufio.NewReader(nil)
	for name := range checkout.Sources(t.root, "") {
		if condition := conditionOf(name, reader); condition != "" && condition != "ignore" {
			conditions[name] = condition
		}
	}
	return conditions
}

// noPlatform matches the files whose names are for every system and processor.
var noPlatform = build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}

// conditionOf returns what a file's name and build constraint ask of a build, or "".
func conditionOf(name string, reader *bufio.Reader) (condition string) {
	if everywhere, _ := noPlatform.MatchFile(filepath.Split(name)); !everywhere {
		_, condition, _ = strings.Cut(filepath.Base(name), "_")
	}
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	for reader.Reset(file); ; {
		line, err := reader.ReadString('\n')
		if line = strings.TrimSpace(line); constraint.IsGoBuild(line) {
			return condition + strings.TrimSpace(strings.TrimPrefix(line, "//go:build"))
		}
		if err != nil || strings.HasPrefix(line, "package ") {
			return condition
		}
	}
}
