package lower

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

var basicKinds = [...]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String, types.UnsafePointer: reflect.UnsafePointer,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64,
	types.Uintptr: reflect.Uintptr, types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Complex64: reflect.Complex64, types.Complex128: reflect.Complex128,
	types.UntypedBool: reflect.Bool, types.UntypedInt: reflect.Int, types.UntypedRune: reflect.Int32,
	types.UntypedFloat: reflect.Float64, types.UntypedComplex: reflect.Complex128, types.UntypedString: reflect.String,
	types.UntypedNil: reflect.Interface,
}

// maxInstances bounds how many instances of one generic type may be parts of each other.
// A type with an instantiation cycle, which does not compile, is made of ever larger ones.
const maxInstances = 6

func (l *lowerer) typeOf(t types.Type) *ir.Type {
	if t == nil {
		return ir.Invalid
	}
	t = types.Unalias(t)
	if out, ok := l.types[t]; ok {
		return out
	}
	if named, ok := t.(*types.Named); ok && named.TypeArgs().Len() > 0 {
		generic := named.Origin()
		if l.instances[generic] == maxInstances {
			return ir.Invalid
		}
		l.instances[generic]++
		defer func() { l.instances[generic]-- }()
	}
	out := &ir.Type{}
	l.types[t] = out // before the parts, which may mention t
	switch t := t.(type) {
	case *types.TypeParam:
		out.Name = t.Obj().Name()
		return out
	case *types.Named:
		out.Name = t.Obj().Name()
		if pkg := t.Obj().Pkg(); pkg != nil {
			out.Pkg = pkg.Path()
		}
		for arg := range t.TypeArgs().Types() {
			out.Args = append(out.Args, l.typeOf(arg))
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		out.Kind = basicKinds[t.Kind()]
	case *types.Pointer:
		out.Kind, out.Elem = reflect.Pointer, l.typeOf(t.Elem())
	case *types.Slice:
		out.Kind, out.Elem = reflect.Slice, l.typeOf(t.Elem())
	case *types.Array:
		out.Kind, out.Elem, out.Len = reflect.Array, l.typeOf(t.Elem()), t.Len()
	case *types.Chan:
		out.Kind, out.Elem = reflect.Chan, l.typeOf(t.Elem())
	case *types.Map:
		out.Kind, out.Key, out.Elem = reflect.Map, l.typeOf(t.Key()), l.typeOf(t.Elem())
	case *types.Struct:
		out.Kind = reflect.Struct
	case *types.Signature:
		out.Kind, out.Params, out.Results = reflect.Func, l.tuple(t.Params()), l.tuple(t.Results())
	case *types.Tuple:
		out.Results = l.tuple(t)
	case *types.Interface:
		out.Kind = reflect.Interface
		for method := range t.Methods() {
			out.Methods = append(out.Methods, method.Name())
		}
		slices.Sort(out.Methods)
	}
	return out
}

func (l *lowerer) tuple(t *types.Tuple) []*ir.Type {
	out := make([]*ir.Type, t.Len())
	for i := range out {
		out[i] = l.typeOf(t.At(i).Type())
	}
	return out
}

func (l *lowerer) symbol(obj types.Object) *ir.Symbol {
	if sym, ok := l.symbols[obj]; ok {
		return sym
	}
	sym := &ir.Symbol{Ref: ir.Ref{Name: obj.Name()}}
	if obj.Pkg() != nil && (obj.Parent() == nil || obj.Parent() == obj.Pkg().Scope()) {
		sym.Pkg = obj.Pkg().Path()
	}
	if fn, ok := obj.(*types.Func); ok {
		sym.Name = funcName(fn)
	} else if obj.Type() != nil && hasInfo(pointee(obj.Type()), types.IsString) {
		at := l.Fset.Position(obj.Pos())
		sym.Decl = source.Position{File: at.Filename, Line: at.Line}
	}
	l.symbols[obj] = sym
	return sym
}

func (l *lowerer) fieldSymbol(owner *types.Struct, index int) *ir.Symbol {
	sym := l.symbol(owner.Field(index))
	sym.Tag = owner.Tag(index)
	return sym
}

// funcName is "F" for a function and "T.M" for a method.
func funcName(fn *types.Func) string {
	if sig, ok := fn.Type().(*types.Signature); ok && sig.Recv() != nil {
		if named, ok := types.Unalias(pointee(sig.Recv().Type())).(*types.Named); ok {
			return named.Obj().Name() + "." + fn.Name()
		}
	}
	return fn.Name()
}

func (l *lowerer) countConstants(t types.Type) int {
	if !hasInfo(t, types.IsConstType) {
		return 0
	}
	if scope := l.Types.Scope(); l.constants == nil {
		l.constants = map[types.Type]int{}
		for _, name := range scope.Names() {
			if c, ok := scope.Lookup(name).(*types.Const); ok {
				l.constants[c.Type()]++
			}
		}
	}
	return l.constants[t]
}

func (l *lowerer) typeDecl(name string) *ir.TypeDecl {
	obj, ok := l.Types.Scope().Lookup(name).(*types.TypeName)
	if !ok {
		return nil
	}
	t, ok := obj.Type().(*types.Named)
	if !ok {
		return nil
	}
	decl := &ir.TypeDecl{Type: l.typeOf(t), Constants: l.countConstants(t)}
	for method := range t.Methods() {
		decl.Methods = append(decl.Methods, method.Name())
		if _, ok := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer); ok {
			decl.ByPointer = append(decl.ByPointer, method.Name())
		}
	}
	slices.Sort(decl.Methods)
	slices.Sort(decl.ByPointer)
	l.embedding(decl, t)
	return decl
}

// embedding records the fields of t, those that it embeds, and the methods that these bring.
func (l *lowerer) embedding(decl *ir.TypeDecl, t types.Type) {
	owner, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < owner.NumFields(); i++ {
		field := owner.Field(i)
		decl.Fields = append(decl.Fields, field.Name())
		if field.Embedded() {
			decl.Embeds = append(decl.Embeds, field.Name())
		}
	}
	if decl.Embeds == nil {
		return
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if path := method.Index(); len(path) > 1 {
			field := &ir.Node{Op: ir.Field, Sym: l.fieldSymbol(owner, path[0]), Type: l.typeOf(owner.Field(path[0]).Type())}
			decl.Promoted = append(decl.Promoted, ir.Promotion{Method: method.Obj().Name(), Field: field})
		}
	}
}

func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// isText reports whether t is a string or a slice of bytes.
func isText(t types.Type) bool {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return types.Identical(slice.Elem(), types.Typ[types.Byte])
	}
	return hasInfo(t, types.IsString)
}

// coreType is the underlying type of t or, for a type parameter, of the first type that it may be.
func coreType(t types.Type) types.Type {
	if t == nil {
		return types.Typ[types.Invalid]
	}
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		if constraint, ok := param.Underlying().(*types.Interface); ok {
			for embedded := range constraint.EmbeddedTypes() {
				if union, ok := embedded.(*types.Union); ok {
					return union.Term(0).Type().Underlying()
				}
			}
		}
	}
	return t.Underlying()
}
