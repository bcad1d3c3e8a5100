package lower

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

const placed = `package p

type T struct{ A, B int }

func (t *T) M() *T { return t }

func F(list []int) {
	t := &T{
		A: 1 + 2,
	}
	t.M().M()
	for range list {
		t.B = len(list)
	}
	go func(n int) { _ = n }(1)
	_ = []int{1,
//line other.y:1
		2}
}
`

func TestPlacesCoverTheirCode(t *testing.T) {
	fset, info := token.NewFileSet(), NewInfo()
	file, err := parser.ParseFile(fset, "p.go", placed, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	files := []*ast.File{file}
	checked, err := new(types.Config).Check("p", fset, files, info)
	if err != nil {
		t.Fatal(err)
	}
	offset := func(at source.Position) int {
		return len(strings.Join(strings.SplitAfter(placed, "\n")[:at.Line-1], "")) + at.Column - 1
	}
	text := func(at source.Position) string {
		if !at.End().IsValid() {
			return "no end"
		}
		return placed[offset(at):offset(at.End())]
	}

	f := Package(Unit{Fset: fset, Files: files, Types: checked, Info: info}).Contents.Func(1)
	if got := text(f.At); got != "func F(list []int)" {
		t.Errorf("the function is at %q", got)
	}
	got := map[ir.Op][]string{}
	ir.Walk(f.Body, func(n *ir.Node) bool {
		got[n.Op] = append(got[n.Op], text(f.Position(n)))
		return true
	})
	for op, want := range map[ir.Op][]string{
		ir.Addr:      {"&T{\n\t\tA: 1 + 2,\n\t}"},
		ir.Composite: {"T{\n\t\tA: 1 + 2,\n\t}", "no end"},
		ir.Call:      {"t.M().M()", "t.M()", "func(n int) { _ = n }(1)"},
		ir.Deref:     {"t"},
		ir.Builtin:   {"len(list)"},
		ir.Range:     {"for range list"},
		ir.Closure:   {"func(n int)"},
	} {
		if !slices.Equal(got[op], want) {
			t.Errorf("nodes of kind %d are at %q, want %q", op, got[op], want)
		}
	}
}
