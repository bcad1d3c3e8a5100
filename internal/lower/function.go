package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

// function lowers one function or function literal.
type function struct {
	*lowerer
	out      *ir.Func
	outer    *function // around a literal
	start    token.Pos // variables declared before it are captured
	slots    map[*types.Var]int
	captured []*types.Var

	numbers           int64            // handed out to loops, switches and labels so far
	labels            map[string]int64 // a label has the number of the statement that it marks
	breaks, continues int64            // the statements that a bare break and continue name
}

func (l *lowerer) newFunction(outer *function, name string, pos token.Pos) *function {
	at := l.Fset.Position(pos)
	out := &ir.Func{
		Pkg: l.Types.Path(), Name: name, Literal: outer != nil,
		At: source.Position{File: at.Filename, Line: at.Line, Column: at.Column, Class: l.classes[l.Fset.File(pos)]},
	}
	return &function{lowerer: l, out: out, outer: outer, start: pos, slots: map[*types.Var]int{}}
}

func (f *function) lower(sig *types.Signature, body *ast.BlockStmt) *ir.Func {
	f.out.Type, f.out.Variadic = f.typeOf(sig), sig.Variadic()
	if recv := sig.Recv(); recv != nil {
		f.out.Recv = f.typeOf(recv.Type())
		f.out.Params = append(f.out.Params, f.local(recv, recv.Pos()))
	}
	for param := range sig.Params().Variables() {
		f.out.Params = append(f.out.Params, f.local(param, param.Pos()))
	}
	for result := range sig.Results().Variables() {
		f.out.Results = append(f.out.Results, f.local(result, result.Pos()))
	}
	for _, list := range []*types.TypeParamList{sig.RecvTypeParams(), sig.TypeParams()} {
		for param := range list.TypeParams() {
			f.out.TypeParams = append(f.out.TypeParams, param.Obj().Name())
		}
	}
	f.out.Body = f.block(body.Pos(), body.List)
	return f.out
}

func (f *function) closure(lit *ast.FuncLit) *ir.Node {
	sig, ok := f.Info.TypeOf(lit).(*types.Signature)
	if !ok {
		return f.node(ir.Unknown, lit.Pos())
	}
	inner := f.newFunction(f, f.out.Name, lit.Pos())
	n := f.typed(ir.Closure, lit.Pos(), sig)
	n.Func = inner.lower(sig, lit.Body)
	for _, v := range inner.captured {
		n.Kids = append(n.Kids, f.local(v, lit.Pos()))
	}
	return n
}

func (f *function) node(op ir.Op, pos token.Pos, kids ...*ir.Node) *ir.Node {
	at := f.Fset.Position(pos)
	return &ir.Node{Op: op, Line: int32(at.Line), Column: int32(at.Column), Type: ir.Invalid, Kids: kids}
}

func (f *function) typed(op ir.Op, pos token.Pos, t types.Type, kids ...*ir.Node) *ir.Node {
	n := f.node(op, pos, kids...)
	n.Type = f.typeOf(t)
	return n
}

func (f *function) variable(v *types.Var, pos token.Pos) *ir.Node {
	if v.Pkg() == nil || v.Parent() != v.Pkg().Scope() {
		return f.local(v, pos)
	}
	n := f.typed(ir.Global, pos, v.Type())
	n.Sym = f.symbol(v)
	return n
}

func (f *function) local(v *types.Var, pos token.Pos) *ir.Node {
	slot, ok := f.slots[v]
	if !ok {
		slot = f.out.Slots
		f.out.Slots++
		f.slots[v] = slot
		if f.outer != nil && v.Pos().IsValid() && v.Pos() < f.start {
			f.captured = append(f.captured, v)
			f.out.Free = append(f.out.Free, slot)
		}
	}
	n := f.typed(ir.Local, pos, v.Type())
	n.Sym, n.Int = f.symbol(v), int64(slot)
	n.Sym.Pkg = ""
	return n
}

// temporary returns a new variable that the source does not have.
func (f *function) temporary(t types.Type, pos token.Pos) *ir.Node {
	if t == nil {
		t = types.Typ[types.Invalid]
	}
	return f.local(types.NewVar(token.NoPos, nil, "", t), pos)
}

// define makes all the targets anew and assigns them the values.
func (f *function) define(pos token.Pos, targets []*ir.Node, values ...*ir.Node) *ir.Node {
	n := f.node(ir.Define, pos, f.node(ir.Block, pos, targets...), f.node(ir.Block, pos, values...))
	n.Int = -1
	return n
}
