package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/kafkalint/kafkalint/internal/ir"
)

func (f *function) block(at ast.Node, list []ast.Stmt) *ir.Node {
	n := f.node(ir.Block, at)
	for _, s := range list {
		number := int64(0)
		for labeled, ok := s.(*ast.LabeledStmt); ok; labeled, ok = s.(*ast.LabeledStmt) {
			label := f.node(ir.Label, labeled)
			label.Int = f.label(labeled.Label.Name)
			if f.Info.Defs[labeled.Label] != nil { // otherwise it is blank, or declared twice
				n.Kids = append(n.Kids, label)
			}
			s, number = labeled.Stmt, label.Int
		}
		if out := f.numbered(s, number); out != nil {
			n.Kids = append(n.Kids, out)
		}
	}
	return n
}

func (f *function) label(name string) int64 {
	if f.labels == nil {
		f.labels = map[string]int64{}
	}
	if f.labels[name] == 0 {
		f.numbers++
		f.labels[name] = f.numbers
	}
	return f.labels[name]
}

// stmt lowers s, which may be nil, and returns nil if it does nothing.
func (f *function) stmt(s ast.Stmt) *ir.Node { return f.numbered(s, 0) }

// numbered lowers s under the number of its label, or 0 if it has none.
func (f *function) numbered(s ast.Stmt, number int64) *ir.Node {
	switch s := s.(type) {
	case *ast.BlockStmt:
		return f.block(s, s.List)
	case *ast.ExprStmt:
		return f.expr(s.X)
	case *ast.DeclStmt:
		return f.declaration(s)
	case *ast.AssignStmt:
		return f.assign(s)
	case *ast.IncDecStmt:
		target := f.expr(s.X)
		one := f.typed(ir.Const, s, types.Typ[types.Int])
		one.Int = 1
		if target.Type.IsInteger() {
			one.Type = target.Type
		}
		n := f.node(ir.Update, s, target, one)
		n.Token = token.ADD + s.Tok - token.INC
		return n
	case *ast.SendStmt:
		return f.node(ir.Send, s, f.expr(s.Chan), f.expr(s.Value))
	case *ast.GoStmt:
		return f.later(ir.Go, s, s.Call)
	case *ast.DeferStmt:
		return f.later(ir.Defer, s, s.Call)
	case *ast.ReturnStmt:
		return f.node(ir.Return, s, f.exprs(s.Results)...)
	case *ast.BranchStmt:
		return f.branch(s)
	case *ast.IfStmt:
		init := f.stmt(s.Init)
		return f.after(init, f.node(ir.If, s, f.expr(s.Cond), f.stmt(s.Body), f.stmt(s.Else)))
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return f.breakable(s, number)
	}
	return nil
}

// after returns n preceded by first, which may be nil.
func (f *function) after(first, n *ir.Node) *ir.Node {
	if first == nil {
		return n
	}
	return &ir.Node{Op: ir.Block, Line: n.Line, Column: n.Column, Extent: n.Extent, Type: ir.Invalid, Kids: []*ir.Node{first, n}}
}

func (f *function) later(op ir.Op, at ast.Node, e *ast.CallExpr) *ir.Node {
	switch call := f.expr(e); call.Op {
	case ir.Let:
		return f.after(call.Setup(), f.node(op, at, call.Value()))
	case ir.Call, ir.Builtin:
		return f.node(op, at, call)
	default:
		return call
	}
}

func (f *function) branch(s *ast.BranchStmt) *ir.Node {
	n := f.node(ir.Fallthrough, s)
	switch s.Tok {
	case token.BREAK:
		n.Op, n.Int = ir.Break, f.breaks
	case token.CONTINUE:
		n.Op, n.Int = ir.Continue, f.continues
	case token.GOTO:
		n.Op = ir.Goto
	}
	if s.Label != nil {
		n.Int = f.label(s.Label.Name)
	}
	return n
}

func (f *function) declaration(s *ast.DeclStmt) *ir.Node {
	decl, ok := s.Decl.(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR {
		return nil
	}
	n := f.node(ir.Block, s)
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		targets := make([]*ir.Node, len(spec.Names))
		for i, name := range spec.Names {
			targets[i] = f.target(name)
			if len(spec.Values) == 0 && targets[i] != nil && targets[i].Op == ir.Local {
				n.Kids = append(n.Kids, f.node(ir.Declare, name, targets[i]))
			}
		}
		if len(spec.Values) > 0 {
			n.Kids = append(n.Kids, f.define(spec, targets, f.exprs(spec.Values)...))
		}
	}
	return n
}

// target lowers the left side of an assignment; the blank identifier gives nil.
func (f *function) target(e ast.Expr) *ir.Node {
	if id, ok := ast.Unparen(e).(*ast.Ident); ok && id.Name == "_" {
		return nil
	}
	return f.expr(e)
}

func (f *function) assign(s *ast.AssignStmt) *ir.Node {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		n := f.node(ir.Update, s, f.expr(s.Lhs[0]), f.expr(s.Rhs[0]))
		n.Token = token.ADD + s.Tok - token.ADD_ASSIGN
		return n
	}
	targets := f.node(ir.Block, s)
	n := f.node(ir.Assign, s, targets, f.node(ir.Block, s, f.exprs(s.Rhs)...))
	for i, lhs := range s.Lhs {
		targets.Kids = append(targets.Kids, f.target(lhs))
		if id, ok := lhs.(*ast.Ident); ok && f.Info.Defs[id] != nil {
			n.Op, n.Int = ir.Define, n.Int|1<<i
		}
	}
	return n
}
