package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// breakable lowers a loop, switch or select under the given number, or a new one if that is 0.
func (f *function) breakable(s ast.Stmt, number int64) *ir.Node {
	if number == 0 {
		f.numbers++
		number = f.numbers
	}
	defer func(breaks, continues int64) { f.breaks, f.continues = breaks, continues }(f.breaks, f.continues)
	f.breaks = number
	var init, n *ir.Node
	switch s := s.(type) {
	case *ast.ForStmt:
		f.continues = number
		init = f.stmt(s.Init)
		own := f.node(ir.Block, s)
		if init != nil && init.Op == ir.Define {
			for _, target := range init.Assigned() {
				if target != nil && target.Op == ir.Local {
					own.Kids = append(own.Kids, target)
				}
			}
		}
		n = f.node(ir.Loop, s, f.expr(s.Cond), f.stmt(s.Post), f.stmt(s.Body), own)
	case *ast.RangeStmt:
		f.continues = number
		n = f.rangeLoop(s)
	case *ast.SwitchStmt:
		init, n = f.valueSwitch(s)
	case *ast.TypeSwitchStmt:
		init, n = f.typeSwitch(s)
	case *ast.SelectStmt:
		n = f.node(ir.Select, s)
		for _, clause := range s.Body.List {
			clause := clause.(*ast.CommClause)
			n.Kids = append(n.Kids, f.node(ir.Case, clause, f.stmt(clause.Comm), f.block(clause, clause.Body)))
		}
	}
	n.Int = number
	return f.after(init, n)
}

func (f *function) rangeLoop(s *ast.RangeStmt) *ir.Node {
	n := f.node(ir.Range, s, indirect(f.expr(s.X)), nil, nil, nil)
	var copies *ir.Node
	for i, e := range []ast.Expr{s.Key, s.Value} {
		target := f.target(e)
		if target != nil && (s.Tok == token.ASSIGN || target.Op != ir.Local) {
			temporary := f.temporary(f.Info.TypeOf(e), e)
			copies = f.after(copies, f.node(ir.Assign, e, f.node(ir.Block, e, target), f.node(ir.Block, e, temporary)))
			target = temporary
		}
		n.Kids[1+i] = target
	}
	n.Kids[3] = f.after(copies, f.stmt(s.Body))
	return n
}

// subject evaluates the operand of a switch once, after the switch's own init statement.
func (f *function) subject(init ast.Stmt, e ast.Expr) (first, temporary *ir.Node) {
	first = f.stmt(init)
	if e == nil {
		return first, nil
	}
	temporary = f.temporary(f.Info.TypeOf(e), e)
	return f.after(first, f.define(e, []*ir.Node{temporary}, f.expr(e))), temporary
}

// cases lowers the clauses of a switch; test gives the condition for one entry of a case's list.
func (f *function) cases(at ast.Node, body *ast.BlockStmt, test func(ast.Expr) *ir.Node) *ir.Node {
	n, hasDefault := f.node(ir.Switch, at), false
	for _, clause := range body.List {
		clause := clause.(*ast.CaseClause)
		var condition *ir.Node
		if clause.List == nil && hasDefault { // only the type checker objects to a second one
			condition = f.typed(ir.Unknown, clause, types.Typ[types.Bool])
		}
		hasDefault = hasDefault || clause.List == nil
		for i, e := range clause.List {
			if i == 0 {
				condition = test(e)
			} else {
				condition = f.condition(token.LOR, e, condition, test(e))
			}
		}
		n.Kids = append(n.Kids, f.node(ir.Case, clause, condition, f.block(clause, clause.Body)))
	}
	return n
}

func (f *function) condition(op token.Token, at ast.Node, left, right *ir.Node) *ir.Node {
	n := f.typed(ir.Binary, at, types.Typ[types.Bool], left, right)
	n.Token = op
	return n
}

func (f *function) valueSwitch(s *ast.SwitchStmt) (init, n *ir.Node) {
	init, tag := f.subject(s.Init, s.Tag)
	return init, f.cases(s, s.Body, func(e ast.Expr) *ir.Node {
		if tag == nil {
			return f.expr(e)
		}
		return f.condition(token.EQL, e, tag, f.expr(e))
	})
}

func (f *function) typeSwitch(s *ast.TypeSwitchStmt) (init, n *ir.Node) {
	var guard ast.Expr
	switch assign := s.Assign.(type) {
	case *ast.ExprStmt:
		guard = assign.X
	case *ast.AssignStmt:
		guard = assign.Rhs[0]
	}
	if assert, ok := ast.Unparen(guard).(*ast.TypeAssertExpr); ok {
		guard = assert.X
	}
	init, subject := f.subject(s.Init, guard)
	n = f.cases(s, s.Body, func(e ast.Expr) *ir.Node {
		zero := f.typed(ir.Zero, e, f.Info.TypeOf(e))
		if f.Info.Types[e].IsNil() {
			return f.condition(token.EQL, e, subject, zero)
		}
		return f.typed(ir.Is, e, types.Typ[types.Bool], subject, zero)
	})
	for i, clause := range s.Body.List {
		if v, ok := f.Info.Implicits[clause].(*types.Var); ok {
			narrowed := subject
			if !types.IsInterface(v.Type()) {
				narrowed = f.typed(ir.Assert, clause, v.Type(), subject)
			}
			body := n.Cases()[i].Body()
			body.Kids = append([]*ir.Node{f.define(clause, []*ir.Node{f.local(v, clause)}, narrowed)}, body.Kids...)
		}
	}
	return init, n
}
