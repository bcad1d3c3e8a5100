package lower_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// Before Go 1.27 the type checker rejects these keys, but still gives types to the literal and its values.
func TestPromotedFieldsInALiteral(t *testing.T) {
	const src = `package p
type Place struct{ Topic string }
type Message struct { Place; Key, Value string }
type Event struct { Message; Name string }
var e = Event{Key: "k", Name: "n", Topic: "t", Value: "v"}`
	unit := lower.Unit{Fset: token.NewFileSet(), Info: lower.NewInfo()}
	file, err := parser.ParseFile(unit.Fset, "p.go", src, 0)
	if err != nil {
		t.Fatal(err)
	}
	unit.Files = []*ast.File{file}
	unit.Types, _ = (&types.Config{Error: func(error) {}}).Check("p", unit.Fset, unit.Files, unit.Info)

	var spell func(n *ir.Node) string
	spell = func(n *ir.Node) string {
		if n.Op != ir.Composite {
			return n.Text
		}
		var elements []string
		for _, element := range n.Kids {
			elements = append(elements, element.Sym.Name+":"+spell(element.Value()))
		}
		return n.Type.Name + "{" + strings.Join(elements, " ") + "}"
	}
	got := spell(lower.Package(unit).Contents.Func(0).Body.Kids[0].Values()[0])
	if want := "Event{Message:Message{Key:k Place:Place{Topic:t} Value:v} Name:n}"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
