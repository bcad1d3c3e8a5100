package describe

import (
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file finds what a wrapper in another module lets its user change. It reads the wrapper's
// syntax, since the options that matter are those which the program does not use, and so no run has seen.

// reader looks through the code of one wrapper.
type reader struct {
	*Run
	client *client.Client
	funcs  []*ir.Func // those near the client
}

func (r *Run) readerOf(c *client.Client, origins ...value.Origin) reader {
	var packages []string
	for _, o := range origins {
		for _, f := range libraryFrames(o) {
			packages = append(packages, f.Func.Pkg)
		}
	}
	return reader{r, c, r.Graph.NearClientsIn(packages)}
}

// libraryFrames returns the calls in other modules that lead to o from the user's code, innermost first.
func libraryFrames(o value.Origin) (frames []*value.Frame) {
	for f := o.Frame; f != nil && f.Func != nil && f.Func.At.Class == source.Dependency; f = f.Call.Frame {
		frames = append(frames, f)
	}
	return frames
}

// wrapperOf describes the wrapper that makes p, and returns nil if the user does.
func (r *Run) wrapperOf(p *Producer) *model.Wrapper {
	frames := libraryFrames(p.Origin)
	if len(frames) == 0 {
		return nil
	}
	w, code := &model.Wrapper{Package: frames[0].Func.Pkg}, r.readerOf(p.Client, p.Origin, p.Configured)
	siblings := code.siblings(frames)
	whole, exposed := code.exposing(p.Client.Configs)
	exposed = exposed && code.sharesConfig(p, frames)
	for _, aspect := range slices.Sorted(maps.Keys(p.Client.Aspects)) {
		lever, ok := code.setting(p.Client.Aspects[aspect], siblings)
		if !ok && aspect == model.Reporting {
			lever, ok = code.exposing(p.Client.Producers)
		}
		if exposed {
			lever, ok = whole, true
		}
		if lever.Aspect = aspect; ok {
			w.Levers = append(w.Levers, lever)
		}
	}
	return w
}

// makerOf describes the wrapper that makes the message of s, and returns nil if the user does.
func (r *Run) makerOf(s *Send) *model.Wrapper {
	frames := libraryFrames(s.Made)
	if len(frames) == 0 {
		return nil
	}
	if r.makers[s.Made.Node] == nil {
		w, code := &model.Wrapper{Package: frames[0].Func.Pkg}, r.readerOf(s.Client, s.Made)
		if lever, ok := code.keying(); ok {
			w.Levers = append(w.Levers, lever)
		}
		r.makers[s.Made.Node] = w
	}
	return new(*r.makers[s.Made.Node])
}

func (r reader) isOneOf(t *ir.Type, names []string) bool {
	for t.Name == "" && t.Elem != nil {
		t = t.Elem
	}
	if t.Kind == reflect.Func && r.Graph.Client(t.Pkg) == nil { // an option or a hook
		return slices.ContainsFunc(t.Params, func(param *ir.Type) bool { return param.Kind != reflect.Func && r.isOneOf(param, names) })
	}
	return r.Graph.Client(t.Pkg) == r.client && slices.Contains(names, t.Name)
}

// exposing finds an exported field, variable or function by which the user has one of the client's types.
func (r reader) exposing(types []string) (lever model.Lever, found bool) {
	is := func(t *ir.Type) bool { return r.isOneOf(t, types) }
	for _, fn := range r.funcs {
		ir.Contains(fn.Body, func(n *ir.Node) bool {
			named := (n.Op == ir.Field || n.Op == ir.Element || n.Op == ir.Global) && n.Sym != nil
			if found = named && token.IsExported(n.Sym.Name) && r.Graph.Followable(n.Sym.Pkg) && is(n.Type); found {
				lever = model.Lever{Name: n.Sym.Name, At: fn.Position(n)}
			}
			return found
		})
		if found {
			return lever, true
		}
	}
	i := slices.IndexFunc(r.funcs, func(fn *ir.Func) bool {
		return exportedName(fn) != "" && slices.ContainsFunc(slices.Concat(fn.Type.Params, fn.Type.Results), is)
	})
	if i < 0 {
		return lever, false
	}
	return model.Lever{Name: exportedName(r.funcs[i]), At: r.funcs[i].At}, true
}

func exportedName(fn *ir.Func) string {
	if name := callgraph.NameOf(fn).Base(); token.IsExported(name) {
		return name
	}
	return ""
}

// sharesConfig reports whether the configuration of p is more than a local variable of the functions that make p.
// If it is not, what the wrapper exposes is for something else, such as its consumers.
func (r reader) sharesConfig(p *Producer, frames []*value.Frame) bool {
	entry := frames[len(frames)-1]
	if made := p.Configured.Frame; made != nil && made != entry && !entry.Calls(made) {
		return true
	}
	is := func(t *ir.Type) bool { return r.isOneOf(t, r.client.Configs) }
	return slices.ContainsFunc(slices.Concat(entry.Func.Type.Params, entry.Func.Type.Results), is) ||
		slices.ContainsFunc(slices.Concat(frames, libraryFrames(p.Configured)), func(f *value.Frame) bool {
			return ir.Contains(f.Func.Body, func(n *ir.Node) bool {
				held := n.Op == ir.Field || n.Op == ir.Global || n.Op == ir.Assert || n.Op == ir.Element && n.Sym != nil
				return held && is(n.Type) || n.Op == ir.Call && n.Callee().Op == ir.Local && is(n.Callee().Type)
			})
		})
}

// mention is a place where a wrapper gives a client's field, option or property a value.
type mention struct {
	in          *ir.Func
	at, value   *ir.Node
	conditional bool
}

func (m mention) lever() model.Lever {
	return model.Lever{Name: exportedName(m.in), At: m.in.Position(m.at)}
}

// siblings sorts the wrapper's other functions that make a producer. It is true of those that return what the one in use does.
func (r reader) siblings(frames []*value.Frame) map[*ir.Func]bool {
	siblings, result := map[*ir.Func]bool{}, firstResult(frames[len(frames)-1].Func)
	for _, fn := range r.funcs {
		constructs := func(n *ir.Node) bool {
			return n.Op == ir.Composite && r.Graph.IsProducer(n.Type) || n.Op == ir.Call && r.Graph.IsProducer(calc.FirstResult(n.Type)) && n.Callee().Op == ir.FuncRef
		}
		if !slices.ContainsFunc(frames, func(f *value.Frame) bool { return f.Func == fn }) && ir.Contains(fn.Body, constructs) {
			siblings[fn] = exportedName(fn) != "" && firstResult(fn) == result
		}
	}
	return siblings
}

func firstResult(fn *ir.Func) ir.Ref {
	return calc.FirstResult(&ir.Type{Results: fn.Type.Results}).Deref().Ref()
}

// setting finds a mention of one of the names that is not the same whatever the user does, or that is in a constructor which they could call instead.
func (r reader) setting(names []string, siblings map[*ir.Func]bool) (model.Lever, bool) {
	mentions := r.mentions(func(_ *ir.Type, name string) bool { return name == anyName || slices.Contains(names, name) })
	for _, m := range mentions {
		serves, isSibling := siblings[m.in]
		same := func(other mention) bool { return other.in != m.in && spelling(other.value) == spelling(m.value) }
		if !isSibling && (m.conditional || r.varies(m.value)) || serves && !slices.ContainsFunc(mentions, same) {
			return m.lever(), true
		}
	}
	return model.Lever{}, false
}

// keying finds a place where a message gets a key that the wrapper does not make up on the spot.
func (r reader) keying() (model.Lever, bool) {
	for _, m := range r.mentions(func(owner *ir.Type, name string) bool {
		return name == "Key" && owner.Name == r.client.Message || slices.Contains(r.client.Keyers, name)
	}) {
		if r.varies(m.value) {
			lever := m.lever()
			lever.Aspect = model.Keying
			return lever, true
		}
	}
	return model.Lever{}, false
}

// varies reports whether an expression, which may be nil, reads one of the wrapper's variables.
func (r reader) varies(n *ir.Node) bool {
	return ir.Contains(n, func(n *ir.Node) bool { return n.Op == ir.Local || n.Op == ir.Global && r.Graph.Followable(n.Sym.Pkg) })
}

// spelling is equal for constant expressions that are written alike.
func spelling(n *ir.Node) (text string) {
	ir.Walk(n, func(n *ir.Node) bool {
		if text += fmt.Sprint(n.Op, n.Type.Name, n.Int, n.Text); n.Op == ir.FuncRef {
			text += n.Sym.Name
		}
		return true
	})
	return text
}

// anyName stands for that of a property which is only known at run time.
const anyName = "*"

// mentions lists those whose name, and the type that has it, satisfy wanted.
func (r reader) mentions(wanted func(owner *ir.Type, name string) bool) (found []mention) {
	for _, fn := range r.funcs {
		var visit func(root *ir.Node, conditional bool)
		visit = func(root *ir.Node, conditional bool) {
			ir.Walk(root, func(n *ir.Node) bool {
				if n != root && (n.Op == ir.If || n.Op == ir.Switch || n.Op == ir.Closure) {
					visit(n, true)
					return false
				}
				r.entries(n, func(owner *ir.Type, name string, at, given *ir.Node) {
					if wanted(owner, name) {
						found = append(found, mention{fn, at, given, conditional})
					}
				})
				return true
			})
		}
		visit(fn.Body, false)
	}
	return found
}

// entries calls visit for each of the client's fields, properties and functions to which a node gives a value, which may be nil.
func (r reader) entries(n *ir.Node, visit func(owner *ir.Type, name string, at, given *ir.Node)) {
	isClient := func(pkg string) bool { return r.Graph.Client(pkg) == r.client }
	property := func(key *ir.Node) string {
		if key.Op != ir.Const {
			return anyName
		}
		return key.Text
	}
	switch {
	case n.Op == ir.Composite && isClient(n.Type.Pkg):
		for _, e := range n.Elements() {
			if e.Sym != nil {
				visit(n.Type, e.Sym.Name, e, e.Value())
			} else if n.Type.Kind == reflect.Map {
				visit(n.Type, property(e.Key()), e, e.Value())
			}
		}
	case n.Op == ir.Assign:
		for i, target := range n.Assigned() {
			switch given := n.Values()[min(i, len(n.Values())-1)]; {
			case target == nil:
			case target.Op == ir.Field && isClient(target.Sym.Pkg):
				visit(target.Operand().Type, target.Sym.Name, target, given)
			case target.Op == ir.Index && isClient(target.Operand().Type.Pkg):
				visit(target.Operand().Type, property(target.Key()), target, given)
			}
		}
	case n.Op == ir.Call && n.Callee().Sym != nil && isClient(n.Callee().Sym.Pkg):
		name, args := n.Callee().Sym.Base(), append(slices.Clip(n.Args()), nil)
		if callee := n.Callee(); callee.Op == ir.Method && callee.Operand().Type.Deref().Kind == reflect.Map && len(n.Args()) == 2 {
			name, args = property(args[0]), args[1:]
		}
		visit(ir.Invalid, name, n, args[0])
	}
}
