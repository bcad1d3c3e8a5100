package describe

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/value"
)

// dropped finds a key that is offered for a message which does not get it.
func (h hinter) dropped(s *Send, key model.Key) model.Mention {
	inner := s.path()[0].Frame
	maker := h.enclosing(inner)
	// Where the key is the caller's choice, it is not lost.
	if key.Supplier.IsValid() || key.Kind == model.KeyMissing && h.setsKey(maker.Func) {
		return model.Mention{}
	}
	for _, param := range parameters(maker.Func) {
		if h.keyed[maker.Func] || h.keyed[inner.Func] { // it may be meant for another of the function's messages
			break
		}
		if name := h.offer(s, maker, param); name != "" {
			return model.Mention{At: maker.Func.Position(param), Text: name}
		}
	}
	for _, fn := range append([]*ir.Func{inner.Func}, h.preparers(s)...) {
		if name := h.keyHeader(fn); name != nil && !h.several[fn] {
			return model.Mention{At: fn.Position(name), Text: "the header " + name.Text}
		}
	}
	return model.Mention{}
}

// enclosing returns the call of the function around a literal that takes nothing itself, as one for a retry does.
func (h hinter) enclosing(f *value.Frame) *value.Frame {
	outer := h.Graph.Outer(f.Func)
	if outer == nil || len(f.Func.Params) > 0 {
		return f
	}
	for caller := f; caller != nil; caller = caller.Call.Frame {
		if caller.Func == outer {
			return caller
		}
	}
	return f
}

// setsKey reports whether a function gives a message a key on any path, even one that this program never takes.
func (r *Run) setsKey(fn *ir.Func) bool {
	isKey := func(n *ir.Node) bool {
		return n.Op == ir.Field && n.Sym.Name == "Key" && r.Graph.IsMessage(n.Operand().Type)
	}
	return ir.Contains(fn.Body, func(n *ir.Node) bool {
		if n.Op == ir.Composite && r.Graph.IsMessage(n.Type) {
			key := element(n, "Key")
			return key != nil && key.Op != ir.Zero && key.Op != ir.Const
		}
		return slices.ContainsFunc(n.Targets(), isKey)
	})
}

// offer returns the name under which a parameter offers a key, or "".
func (h hinter) offer(s *Send, maker *value.Frame, param *ir.Node) string {
	if param.Sym == nil {
		return ""
	}
	t, given := param.Type.Deref(), argument(maker, param)
	if (t.Kind == reflect.Slice || t.Kind == reflect.Array) && !t.IsBytes() {
		t = t.Elem.Deref()
	}
	if t.Kind != reflect.Struct {
		canBeKey := value.IsText(t) || t.IsInteger() || t.Kind == reflect.Interface || t.Kind == reflect.Array
		if canBeKey && policy.OffersKey(param.Sym.Name) && s.mayBeKey(given) && !h.alwaysEmpty(maker.Func, param, "") && !h.servesContent(maker.Func, param, param.Sym.Name) {
			return param.Sym.Name
		}
		return ""
	}
	if calc.EndsInWord(t.Name, "header") { // its key is the header's name
		return ""
	}
	if s.Producer != nil && (s.Producer.Origin.Frame == maker || maker.Calls(s.Producer.Origin.Frame)) {
		return "" // it may well be the producer's configuration, with a key for TLS
	}
	field := h.keyField(maker.Func, t)
	if field == "" || !s.mayBeKey(fieldOf(given, field)) || h.alwaysEmpty(maker.Func, param, field) || h.servesContent(maker.Func, param, field) {
		return ""
	}
	return t.Name + "." + field
}

// servesContent reports whether a key that is not named for Kafka has another use in the message: the parameter
// names a header, or is given to a call that makes the value or a header's, as a secret, a cache's key or an object's is.
func (h hinter) servesContent(fn *ir.Func, param *ir.Node, name string) bool {
	if !policy.IsPlainKey(name) {
		return false
	}
	isParam := func(n *ir.Node) bool {
		n = unconverted(n)
		return n.Op == ir.Local && n.Int == param.Int
	}
	isOperand := func(n *ir.Node) bool { return isParam(n) || n.Op == ir.Binary && ir.Contains(n, isParam) }
	followed := map[int64]bool{}
	var uses func(n *ir.Node) bool
	uses = func(n *ir.Node) bool {
		if n.Op == ir.Local && !followed[n.Int] {
			followed[n.Int] = true
			return slices.ContainsFunc(assignedTo(fn, n), func(v *ir.Node) bool { return ir.Contains(v, uses) })
		}
		return n.Op == ir.Call && slices.ContainsFunc(n.Args(), isOperand)
	}
	return ir.Contains(fn.Body, func(n *ir.Node) bool {
		if n.Op != ir.Composite || h.Graph.Client(n.Type.Pkg) == nil {
			return false
		}
		if h.Graph.IsMessage(n.Type) {
			return ir.Contains(element(n, "Value"), uses)
		}
		header := element(n, "Key")
		return header != nil && isParam(header) || ir.Contains(element(n, "Value"), uses)
	})
}

// alwaysEmpty reports whether fn has callers, and each plainly leaves a parameter or its field empty. The flow need not have run them.
func (h hinter) alwaysEmpty(fn *ir.Func, param *ir.Node, field string) bool {
	callers := h.Graph.Callers(fn)
	return len(callers) > 0 && !slices.ContainsFunc(callers, func(use callgraph.Use) bool {
		arg := use.Argument(fn, slices.Index(fn.Params, param))
		if arg == nil {
			return true
		}
		if arg = unconverted(arg); arg.Op == ir.Addr {
			arg = arg.Operand()
		}
		if arg.Op == ir.Composite && arg.Type.Kind == reflect.Struct {
			arg = element(arg, field)
		}
		return arg != nil && !arg.IsZeroLiteral()
	})
}

// keyField returns the field by which a struct that fn is given offers a key, or "".
func (h hinter) keyField(fn *ir.Func, t *ir.Type) string {
	if c := h.Graph.Client(t.Pkg); c != nil {
		// Every consumed message has the field, but its key need only fit a message that forwards its value.
		forwards := func(n *ir.Node) bool {
			v := element(n, "Value")
			return v != nil && h.Graph.IsMessage(n.Type) && v.Op == ir.Field && v.Sym.Name == "Value" && v.Operand().Type.Ref() == t.Ref()
		}
		if t.Name == c.Delivered && ir.Contains(fn.Body, forwards) {
			return "Key"
		}
	} else if decl := h.Graph.Declaration(t); decl != nil {
		if i := slices.IndexFunc(decl.Fields, policy.OffersKey); i >= 0 {
			return decl.Fields[i]
		}
	}
	return ""
}

// fieldOf returns what a field holds in the structs that v is, lists or points to. It is nil if that is not known.
func fieldOf(v value.Value, field string) (held value.Value) {
	known := true
	value.Reach(v, func(a *value.Atom, _ string, _ int) bool {
		known = known && a.Kind != value.Unknown
		if a.Kind != value.Struct {
			return true
		}
		cell := cmp.Or(a.Object.Lookup(field), a.Object.Rest)
		held = append(held, cell.Value()...)
		return false
	})
	if !known {
		return nil
	}
	return held
}

// mayBeKey reports whether what is offered, which is nil if it is not known, may be a real key. One that names the topic is a routing key.
func (s *Send) mayBeKey(offered value.Value) bool {
	isTopic := func(a *value.Atom) bool {
		return s.Destination.Sources().Any(func(part *value.Atom) bool {
			return part.Kind == a.Kind && part.Opaque == a.Opaque && part.Origin == a.Origin
		})
	}
	return !offered.All(func(a *value.Atom) bool { return a.IsZero() || calc.IsFresh(a) && !a.Opaque.Fresh.Shared || isTopic(a) })
}

// preparers returns the functions that build the library's own message, which a wrapper is given and turns into the client's.
func (h hinter) preparers(s *Send) (funcs []*ir.Func) {
	entry := s.path()[0]
	for f := s.Made.Frame; f != entry.Frame; f = f.Call.Frame {
		if f.Call != entry {
			continue
		}
		value.Reach(slices.Concat(f.Args...), func(a *value.Atom, _ string, _ int) bool {
			if t := a.Type.Deref(); t.Kind != reflect.Struct || h.isOwn(t.Pkg) || a.Origin.Node == nil {
				return a.Kind == value.List
			}
			made := a.Origin.Entry()
			fn := made.Frame.Func
			if n := made.Node; made == a.Origin && n.Op == ir.Call && n.Callee().Sym != nil && (n.Callee().Op == ir.FuncRef || n.Callee().Op == ir.Method) {
				fn = cmp.Or(h.Graph.Body(n.Callee().Sym.Ref), fn) // a helper that the flow had no reason to run
			}
			if fn.At.Editable() {
				funcs = append(funcs, fn)
			}
			return false
		})
	}
	return funcs
}

// keyHeader returns the constant by which fn names a header or a metadata entry for the partition key, or nil.
func (h hinter) keyHeader(fn *ir.Func) (name *ir.Node) {
	holdsHeaders := func(n *ir.Node) bool {
		return n.Sym != nil && (n.Sym.Name == "Headers" || n.Sym.Name == "Metadata") && !h.isOwn(n.Sym.Pkg)
	}
	ir.Contains(fn.Body, func(n *ir.Node) bool {
		var names []*ir.Node
		switch {
		case n.Op == ir.Composite && h.Graph.Client(n.Type.Pkg) != nil && !h.Graph.IsMessage(n.Type):
			names = append(names, element(n, "Key"))
		case n.Op == ir.Call && n.Callee().Op == ir.Method && len(n.Args()) == 2 && holdsHeaders(n.Callee().Operand()):
			names = append(names, n.Args()[0])
		case n.Op == ir.Element && holdsHeaders(n) && n.Value().Op == ir.Composite && n.Value().Type.Kind == reflect.Map:
			for _, e := range n.Value().Elements() {
				names = append(names, e.Key())
			}
		}
		for _, target := range n.Targets() {
			if target.Op == ir.Index && holdsHeaders(target.Operand()) {
				names = append(names, target.Key())
			}
		}
		if i := slices.IndexFunc(names, func(n *ir.Node) bool { return n != nil && n.Op == ir.Const && policy.IsKeyHeader(n.Text) }); i >= 0 {
			name = names[i]
		}
		return name != nil
	})
	return name
}

func (h hinter) isOwn(path string) bool {
	pkg := h.Graph.Package(path)
	return path == "" || pkg != nil && pkg.Role == ir.Own
}
