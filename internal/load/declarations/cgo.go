package declarations

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/kafkalint/kafkalint/internal/client/registry"
)

// firstStandIn is above the small numbers that code compares with, and fits any integer type.
const firstStandIn = 64

// cgoRewriter stands in for cgo, which would need a C compiler. C values become
// integers that differ within each Go type, so that they can be the cases of
// one switch, and C types become int. It maps a Go type to the numbers given out.
type cgoRewriter map[string]map[string]int

func (r cgoRewriter) rewrite(file *ast.File) {
	goType := "" // of the value being declared, as far as it is written
	astutil.Apply(file, func(c *astutil.Cursor) bool {
		switch node := c.Node().(type) {
		case *ast.ValueSpec:
			goType = ""
			if node.Type != nil {
				goType = types.ExprString(node.Type)
			} else if len(node.Values) > 0 {
				if conversion, ok := node.Values[0].(*ast.CallExpr); ok {
					goType = types.ExprString(conversion.Fun)
				}
			}
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); !ok || id.Name != "C" {
				break
			}
			if isValue(c) {
				c.Replace(r.value(goType, node))
			} else {
				c.Replace(&ast.Ident{NamePos: node.Pos(), Name: "int"})
			}
			return false
		}
		return true
	}, nil)
}

func isValue(c *astutil.Cursor) bool {
	switch c.Parent().(type) {
	case *ast.BinaryExpr, *ast.UnaryExpr, *ast.ParenExpr:
		return true
	}
	return c.Name() == "Values" || c.Name() == "Args" || c.Name() == "Len"
}

func (r cgoRewriter) value(goType string, name *ast.SelectorExpr) ast.Expr {
	if r[goType] == nil {
		r[goType] = map[string]int{}
	}
	given := r[goType]
	n, known := registry.CConstant(name.Sel.Name)
	if !known {
		n = cmp.Or(given[name.Sel.Name], firstStandIn+len(given))
		given[name.Sel.Name] = n
	}
	literal := &ast.BasicLit{ValuePos: name.Pos(), Kind: token.INT, Value: strconv.Itoa(max(n, -n))}
	if n < 0 {
		return &ast.UnaryExpr{OpPos: name.Pos(), Op: token.SUB, X: literal}
	}
	return literal
}
