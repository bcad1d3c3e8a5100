package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/kafkalint/kafkalint/internal/ir"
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

func (l *lowerer) newFunction(outer *function, name string, at ast.Node) *function {
	out := &ir.Func{Pkg: l.Types.Path(), Name: name, Literal: outer != nil, At: l.place(at)}
	out.At.Class = l.classes[l.Fset.File(at.Pos())]
	return &function{lowerer: l, out: out, outer: outer, start: at.Pos(), slots: map[*types.Var]int{}}
}

func (f *function) lower(sig *types.Signature, body *ast.BlockStmt) *ir.Func {
	f.out.Type, f.out.Variadic = f.typeOf(sig), sig.Variadic()
	if recv := sig.Recv(); recv != nil {
		f.out.Recv = f.typeOf(recv.Type())
		f.out.Params = append(f.out.Params, f.local(recv, declared(recv)))
	}
	for param := range sig.Params().Variables() {
		f.out.Params = append(f.out.Params, f.local(param, declared(param)))
	}
	for result := range sig.Results().Variables() {
		f.out.Results = append(f.out.Results, f.local(result, declared(result)))
	}
	for _, list := range []*types.TypeParamList{sig.RecvTypeParams(), sig.TypeParams()} {
		for param := range list.TypeParams() {
			f.out.TypeParams = append(f.out.TypeParams, param.Obj().Name())
		}
	}
	f.out.Body = f.block(body, body.List)
	return f.out
}

func (f *function) closure(lit *ast.FuncLit) *ir.Node {
	sig, ok := f.Info.TypeOf(lit).(*types.Signature)
	if !ok {
		return f.node(ir.Unknown, lit)
	}
	inner := f.newFunction(f, f.out.Name, lit)
	n := f.typed(ir.Closure, lit, sig)
	n.Func = inner.lower(sig, lit.Body)
	for _, v := range inner.captured {
		n.Kids = append(n.Kids, f.local(v, lit))
	}
	return n
}

func (f *function) node(op ir.Op, at ast.Node, kids ...*ir.Node) *ir.Node {
	p := f.place(at)
	return &ir.Node{Op: op, Line: int32(p.Line), Column: int32(p.Column), Extent: p.Extent, Type: ir.Invalid, Kids: kids}
}

func (f *function) typed(op ir.Op, at ast.Node, t types.Type, kids ...*ir.Node) *ir.Node {
	n := f.node(op, at, kids...)
	n.Type = f.typeOf(t)
	return n
}

func (f *function) variable(v *types.Var, at ast.Node) *ir.Node {
	if v.Pkg() == nil || v.Parent() != v.Pkg().Scope() {
		return f.local(v, at)
	}
	n := f.typed(ir.Global, at, v.Type())
	n.Sym = f.symbol(v)
	return n
}

func (f *function) local(v *types.Var, at ast.Node) *ir.Node {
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
	n := f.typed(ir.Local, at, v.Type())
	n.Sym, n.Int = f.symbol(v), int64(slot)
	n.Sym.Pkg = ""
	return n
}

// temporary returns a new variable that the source does not have.
func (f *function) temporary(t types.Type, at ast.Node) *ir.Node {
	if t == nil {
		t = types.Typ[types.Invalid]
	}
	return f.local(types.NewVar(token.NoPos, nil, "", t), at)
}

// define makes all the targets anew and assigns them the values.
func (f *function) define(at ast.Node, targets []*ir.Node, values ...*ir.Node) *ir.Node {
	n := f.node(ir.Define, at, f.node(ir.Block, at, targets...), f.node(ir.Block, at, values...))
	n.Int = -1
	return n
}
