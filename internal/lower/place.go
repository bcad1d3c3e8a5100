package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/kafkalint/kafkalint/internal/source"
)

// place returns where a piece of syntax is, whatever the class of its file.
func (l *lowerer) place(n ast.Node) source.Position {
	return source.Of(l.Fset.Position(n.Pos()), l.Fset.Position(headEnd(n)), source.Written)
}

// headEnd returns where n ends, short of any body, so that an editor does not underline a whole function or loop.
func headEnd(n ast.Node) token.Pos {
	switch n := n.(type) {
	case *ast.FuncDecl:
		return n.Type.End()
	case *ast.FuncLit:
		return n.Type.End()
	case *ast.IfStmt:
		return n.Cond.End()
	case *ast.RangeStmt:
		return n.X.End()
	case *ast.ForStmt:
		return n.Body.Lbrace + 1
	case *ast.SwitchStmt:
		return n.Body.Lbrace + 1
	case *ast.TypeSwitchStmt:
		return n.Assign.End()
	case *ast.SelectStmt:
		return n.Body.Lbrace + 1
	case *ast.CaseClause:
		return n.Colon
	case *ast.CommClause:
		return n.Colon
	}
	return n.End()
}

// declared returns the name in the declaration of v.
func declared(v *types.Var) ast.Node { return &ast.Ident{NamePos: v.Pos(), Name: v.Name()} }
