package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

func (f *function) exprs(list []ast.Expr) []*ir.Node {
	out := make([]*ir.Node, len(list))
	for i, e := range list {
		out[i] = f.expr(e)
	}
	return out
}

// expr lowers e, which may be nil.
func (f *function) expr(e ast.Expr) *ir.Node {
	if e == nil {
		return nil
	}
	tv := f.Info.Types[e]
	if tv.Value != nil {
		return f.constant(e, tv)
	}
	t := tv.Type
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expr(e.X)
	case *ast.Ident:
		return f.ident(e, e)
	case *ast.SelectorExpr:
		return f.selector(e)
	case *ast.CallExpr:
		return f.call(e)
	case *ast.FuncLit:
		return f.closure(e)
	case *ast.CompositeLit:
		return f.composite(e, t)
	case *ast.StarExpr:
		return f.typed(ir.Deref, e, t, f.expr(e.X))
	case *ast.UnaryExpr:
		return f.unary(e, t)
	case *ast.BinaryExpr:
		n := f.typed(ir.Binary, e, t, f.expr(e.X), f.expr(e.Y))
		n.Token = e.Op
		return n
	case *ast.TypeAssertExpr:
		return commaOK(f.typed(ir.Assert, e, t, f.expr(e.X)))
	case *ast.IndexListExpr:
		return f.expr(e.X)
	case *ast.IndexExpr:
		if _, generic := coreType(f.Info.TypeOf(e.X)).(*types.Signature); generic {
			return f.expr(e.X)
		}
		return commaOK(f.typed(ir.Index, e, t, indirect(f.expr(e.X)), f.expr(e.Index)))
	case *ast.SliceExpr:
		operand := f.expr(e.X)
		if operand.Type.Kind == reflect.Array {
			operand = address(operand)
		}
		return f.typed(ir.Slice, e, t, operand, f.expr(e.Low), f.expr(e.High), f.expr(e.Max))
	}
	return f.typed(ir.Unknown, e, t)
}

// commaOK undoes the tuple type that go/types gives an expression in "v, ok =" form.
func commaOK(n *ir.Node) *ir.Node {
	if n.Type.Kind == reflect.Invalid && len(n.Type.Results) == 2 {
		n.Type, n.CommaOK = n.Type.Results[0], true
	}
	return n
}

// indirect follows n if it is a pointer.
func indirect(n *ir.Node) *ir.Node {
	if n.Type.Kind != reflect.Pointer {
		return n
	}
	return &ir.Node{Op: ir.Deref, Line: n.Line, Column: n.Column, Extent: n.Extent, Type: n.Type.Elem, Kids: []*ir.Node{n}}
}

func address(n *ir.Node) *ir.Node {
	pointer := &ir.Type{Kind: reflect.Pointer, Elem: n.Type}
	return &ir.Node{Op: ir.Addr, Line: n.Line, Column: n.Column, Extent: n.Extent, Type: pointer, Kids: []*ir.Node{n}}
}

func (f *function) unary(e *ast.UnaryExpr, t types.Type) *ir.Node {
	n := f.typed(ir.Unary, e, t, f.expr(e.X))
	switch e.Op {
	case token.AND:
		n.Op = ir.Addr
	case token.ARROW:
		n.Op = ir.Receive
		commaOK(n)
	default:
		n.Token = e.Op
	}
	return n
}

func (f *function) constant(e ast.Expr, tv types.TypeAndValue) *ir.Node {
	n := f.typed(ir.Const, e, tv.Type)
	switch value := tv.Value; {
	case value.Kind() == constant.Unknown || value.Kind() == constant.Complex:
		n.Op = ir.Unknown
	case value.Kind() == constant.String:
		n.Text = constant.StringVal(value)
	case value.Kind() == constant.Bool:
		if constant.BoolVal(value) {
			n.Int = 1
		}
	case n.Type.Kind == reflect.Float32 || n.Type.Kind == reflect.Float64:
		float, _ := constant.Float64Val(value)
		n.Int = int64(math.Float64bits(float))
	default:
		value = constant.ToInt(value)
		if signed, exact := constant.Int64Val(value); exact {
			n.Int = signed
		} else {
			unsigned, _ := constant.Uint64Val(value)
			n.Int = int64(unsigned)
		}
	}
	ast.Inspect(e, func(part ast.Node) bool {
		if id, ok := part.(*ast.Ident); ok && n.Sym == nil {
			if c, ok := f.Info.Uses[id].(*types.Const); ok && c.Pkg() != nil {
				n.Sym = f.symbol(c)
			}
		}
		return n.Sym == nil
	})
	return n
}

func (f *function) ident(id *ast.Ident, at ast.Node) *ir.Node {
	switch obj := f.Info.ObjectOf(id).(type) {
	case *types.Var:
		return f.variable(obj, at)
	case *types.Nil:
		return f.typed(ir.Zero, at, types.Typ[types.UntypedNil])
	case *types.Func:
		n := f.typed(ir.FuncRef, at, obj.Type())
		n.Sym = f.symbol(obj.Origin())
		if instance, ok := f.Info.Instances[id]; ok {
			n.Type = f.typeOf(instance.Type)
			for arg := range instance.TypeArgs.Types() {
				n.Kids = append(n.Kids, f.typed(ir.Zero, at, arg))
			}
		}
		return n
	}
	return f.node(ir.Unknown, at)
}

func (f *function) selector(e *ast.SelectorExpr) *ir.Node {
	sel, ok := f.Info.Selections[e]
	if !ok {
		return f.ident(e.Sel, e)
	}
	if sel.Kind() == types.MethodExpr {
		n := f.ident(e.Sel, e)
		n.Type = f.typeOf(sel.Type())
		return n
	}
	n, t, path := f.expr(e.X), sel.Recv(), sel.Index()
	if sel.Kind() == types.MethodVal {
		path = path[:len(path)-1]
	}
	for _, index := range path {
		owner, ok := coreType(pointee(t)).(*types.Struct)
		if !ok {
			return f.typed(ir.Unknown, e, sel.Type())
		}
		t = owner.Field(index).Type()
		n = f.typed(ir.Field, e, t, indirect(n))
		n.Sym = f.fieldSymbol(owner, index)
	}
	if sel.Kind() == types.FieldVal {
		return n
	}
	method, op := sel.Obj().(*types.Func), ir.Method
	switch recv := method.Signature().Recv(); {
	case recv == nil || types.IsInterface(recv.Type()):
		op = ir.Dynamic
	case pointee(recv.Type()) == recv.Type():
		n = indirect(n)
	case n.Type.Kind != reflect.Pointer:
		n = address(n)
	}
	n = f.typed(op, e, f.Info.TypeOf(e), n)
	n.Sym = f.symbol(method.Origin())
	return n
}

func (f *function) call(e *ast.CallExpr) *ir.Node {
	t := f.Info.TypeOf(e)
	fun := f.Info.Types[e.Fun]
	if fun.IsType() && len(e.Args) == 1 {
		return f.typed(ir.Convert, e, t, f.expr(e.Args[0]))
	}
	if fun.IsBuiltin() {
		return f.builtin(e, t)
	}
	callee := f.expr(e.Fun)
	args, spread := f.arguments(e)
	if sig, ok := coreType(fun.Type).(*types.Signature); ok && sig.Variadic() && !e.Ellipsis.IsValid() {
		if fixed := sig.Params().Len() - 1; len(args) >= fixed {
			args = append(args[:fixed:fixed], f.pack(e, sig.Params().At(fixed).Type(), args[fixed:]))
		}
	}
	if sig, ok := coreType(fun.Type).(*types.Signature); !ok && callee.Op == ir.FuncRef || ok && len(args) != sig.Params().Len() {
		return f.typed(ir.Unknown, e, t) // a type error; what models a known function counts on its arguments
	}
	return let(spread, f.typed(ir.Call, e, t, append([]*ir.Node{callee}, args...)...))
}

// arguments lowers the arguments of a call. For f(g()) with several results,
// they are temporaries, and spread is the statement that fills them.
func (f *function) arguments(e *ast.CallExpr) (args []*ir.Node, spread *ir.Node) {
	if len(e.Args) == 1 {
		if tuple, ok := f.Info.TypeOf(e.Args[0]).(*types.Tuple); ok {
			for result := range tuple.Variables() {
				args = append(args, f.temporary(result.Type(), e))
			}
			return args, f.define(e, args, f.expr(e.Args[0]))
		}
	}
	return f.exprs(e.Args), nil
}

func let(first, n *ir.Node) *ir.Node {
	if first == nil {
		return n
	}
	return &ir.Node{Op: ir.Let, Line: n.Line, Column: n.Column, Extent: n.Extent, Type: n.Type, Kids: []*ir.Node{first, n}}
}

// pack makes the slice that a variadic function receives.
func (f *function) pack(at ast.Node, slice types.Type, values []*ir.Node) *ir.Node {
	if len(values) == 0 {
		return f.typed(ir.Zero, at, slice)
	}
	n := f.typed(ir.Composite, at, slice)
	for i, v := range values {
		n.Kids = append(n.Kids, &ir.Node{Op: ir.Element, Line: v.Line, Column: v.Column, Extent: v.Extent, Type: v.Type, Int: int64(i), Kids: []*ir.Node{v}})
	}
	return n
}

// builtin lowers a call of a built-in function. The second argument of append is always a slice or a string.
func (f *function) builtin(e *ast.CallExpr, t types.Type) *ir.Node {
	id, ok := ast.Unparen(e.Fun).(*ast.Ident)
	if !ok { // package unsafe
		return f.typed(ir.Unknown, e, t)
	}
	n := f.typed(ir.Builtin, e, t)
	n.Text = id.Name
	if len(e.Args) > 0 && f.Info.Types[e.Args[0]].IsType() {
		n.Kids = f.exprs(e.Args[1:])
		return n
	}
	args, spread := f.arguments(e)
	if id.Name == "append" && !e.Ellipsis.IsValid() && len(args) > 0 {
		args = []*ir.Node{args[0], f.pack(e, t, args[1:])}
	}
	n.Kids = args
	return let(spread, n)
}

func (f *function) composite(e *ast.CompositeLit, t types.Type) *ir.Node {
	if pointer, ok := coreType(t).(*types.Pointer); ok { // an element written as {...} for &T{...}
		return address(f.composite(e, pointer.Elem()))
	}
	n := f.typed(ir.Composite, e, t)
	next := int64(0)
	for _, elt := range e.Elts {
		var key ast.Expr
		element := f.node(ir.Element, elt)
		if pair, ok := elt.(*ast.KeyValueExpr); ok {
			key, elt = pair.Key, pair.Value
		}
		element.Kids = []*ir.Node{f.expr(elt)}
		element.Type = element.Value().Type
		switch owner := coreType(t).(type) {
		case *types.Struct:
			if !f.setField(n, owner, f.fieldPath(owner, key, int(next)), element) {
				return f.typed(ir.Unknown, e, t)
			}
			next++
			continue
		case *types.Map:
			if key == nil {
				return f.typed(ir.Unknown, e, t)
			}
			element.Kids = append(element.Kids, f.expr(key))
		case *types.Slice, *types.Array:
			if key != nil {
				next = f.expr(key).Int
			}
			element.Int = next
		default:
			return f.typed(ir.Unknown, e, t)
		}
		next++
		n.Kids = append(n.Kids, element)
	}
	return n
}

// fieldPath finds the field that an element of a struct literal sets, after the embedded fields that promote it. It is nil if there is none.
func (f *function) fieldPath(owner *types.Struct, key ast.Expr, position int) []int {
	if id, keyed := key.(*ast.Ident); keyed {
		if field, path, indirect := types.LookupFieldOrMethod(owner, false, f.Types, id.Name); !indirect {
			if _, ok := field.(*types.Var); ok {
				return path
			}
		}
	} else if key == nil && position < owner.NumFields() {
		return []int{position}
	}
	return nil
}

// setField adds an element to a struct literal. One for a promoted field, as Go 1.27 allows, goes in a literal of the embedded type.
func (f *function) setField(literal *ir.Node, owner *types.Struct, path []int, element *ir.Node) bool {
	if len(path) == 0 {
		return false
	}
	sym, t := f.fieldSymbol(owner, path[0]), owner.Field(path[0]).Type()
	if len(path) == 1 {
		element.Sym, element.Type = sym, f.typeOf(t)
		literal.Kids = append(literal.Kids, element)
		return true
	}
	i := slices.IndexFunc(literal.Kids, func(earlier *ir.Node) bool { return earlier.Sym == sym && earlier.Value().Op == ir.Composite })
	if i < 0 {
		embedded, inner := *element, *element
		inner.Op, inner.Type, inner.Kids = ir.Composite, f.typeOf(t), nil
		embedded.Kids, i = []*ir.Node{&inner}, len(literal.Kids)
		f.setField(literal, owner, path[:1], &embedded)
	}
	return f.setField(literal.Elements()[i].Value(), t.Underlying().(*types.Struct), path[1:], element)
}
