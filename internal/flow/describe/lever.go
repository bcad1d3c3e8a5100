package describe

import (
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
	whole, exposed := code.exposing(p.Client.Configs, frames)
	if exposed = exposed && code.sharesConfig(p, frames); !exposed && code.takesConfig(p, frames) {
		whole, exposed = model.Lever{At: frames[len(frames)-1].Func.At}, true
	}
	for _, aspect := range slices.Sorted(maps.Keys(p.Client.Aspects)) {
		lever, ok := code.setting(p.Client.Aspects[aspect], frames)
		if !ok && aspect == model.Reporting {
			lever, ok = code.exposing(p.Client.Producers, frames)
		}
		if exposed && !(ok && whole.IsOption && lever.Name != "") { // an option that is made for the aspect is the better advice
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
	w := *r.makers[s.Made.Node]
	if self := frames[0].Recv; len(self) == 1 && self[0].Origin.Position().Editable() {
		w.Chosen = self[0].Origin.Position()
	}
	return &w
}

func (r reader) isOneOf(t *ir.Type, names []string) bool {
	t = callgraph.Innermost(t)
	if t.Kind == reflect.Func && r.Graph.Client(t.Pkg) == nil { // an option or a hook
		return slices.ContainsFunc(t.Params, func(param *ir.Type) bool { return param.Kind != reflect.Func && r.isOneOf(param, names) })
	}
	return r.Graph.Client(t.Pkg) == r.client && slices.Contains(names, t.Name)
}

// exposing finds an exported field, variable or function by which the user has one of the client's types.
func (r reader) exposing(types []string, frames []*value.Frame) (lever model.Lever, found bool) {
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
		entry := frames[len(frames)-1].Func
		handsOut := fn == entry || fn.Recv != nil && fn.Recv.Deref().Ref() == firstResult(entry) // any other only gives one like it
		return exportedName(fn) != "" && (slices.ContainsFunc(fn.Type.Params, is) || slices.ContainsFunc(fn.Type.Results, func(t *ir.Type) bool {
			return is(t) && (handsOut || t.Kind == reflect.Func)
		}))
	})
	if i < 0 {
		return lever, false
	}
	fn := r.funcs[i]
	lever = model.Lever{Name: exportedName(fn), At: fn.At}
	if !slices.ContainsFunc(fn.Type.Params, is) && fn.Type.Results[0].Kind == reflect.Func { // one option among many: the user can write another
		lever.Name, lever.IsOption = fn.Type.Results[0].Name, true
	}
	return lever, true
}

func exportedName(fn *ir.Func) string {
	if name := callgraph.NameOf(fn).Base(); token.IsExported(name) {
		return name
	}
	return ""
}

// takesConfig reports whether the user has had the configuration of p in hand, or could pass one as a value of any type.
func (r reader) takesConfig(p *Producer, frames []*value.Frame) bool {
	if made := p.Configured.Entry(); made.Position().Editable() && made != p.Origin.Entry() && r.isOneOf(calc.FirstResult(made.Node.Type), r.client.Configs) {
		return true
	}
	return slices.ContainsFunc(frames, func(f *value.Frame) bool {
		return ir.Contains(f.Func.Body, func(n *ir.Node) bool { return n.Op == ir.Assert && r.isOneOf(n.Type, r.client.Configs) })
	})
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
				held := n.Op == ir.Field || n.Op == ir.Global || n.Op == ir.Element && n.Sym != nil
				return held && is(n.Type) || n.Op == ir.Call && n.Callee().Op == ir.Local && is(n.Callee().Type)
			})
		})
}

// isAlternative reports whether fn is another way than that of the frames to make the same kind of object, or a method that changes one.
func (r reader) isAlternative(fn *ir.Func, frames []*value.Frame) bool {
	if exportedName(fn) == "" || slices.ContainsFunc(frames, func(f *value.Frame) bool { return f.Func == fn }) {
		return false
	}
	made := firstResult(frames[len(frames)-1].Func)
	if ir.Contains(fn.Body, r.constructs) {
		return firstResult(fn) == made
	}
	return fn.Recv != nil && fn.Recv.Deref().Ref() == made
}

func firstResult(fn *ir.Func) ir.Ref {
	if len(fn.Type.Results) == 0 {
		return ir.Ref{}
	}
	return fn.Type.Results[0].Deref().Ref()
}

// setting finds a mention of one of the names that the user decides, or that differs in a function which they could call.
func (r reader) setting(names []string, frames []*value.Frame) (model.Lever, bool) {
	mentions := r.mentions(func(_ *ir.Type, name string) bool { return name == anyName || slices.Contains(names, name) })
	for _, m := range mentions {
		lever, decided := r.lever(m)
		isForAnother := ir.Contains(m.in.Body, r.constructs) && !slices.ContainsFunc(frames, func(f *value.Frame) bool { return f.Func == m.in })
		same := func(other mention) bool { return other.in != m.in && spelling(other.value) == spelling(m.value) }
		if decided && !isForAnother || r.isAlternative(m.in, frames) && !slices.ContainsFunc(mentions, same) {
			return lever, true
		}
	}
	return model.Lever{}, false
}

// keying finds a place where a message gets a key that the user decides.
func (r reader) keying() (model.Lever, bool) {
	for _, m := range r.mentions(func(owner *ir.Type, name string) bool {
		return name == "Key" && owner.Name == r.client.Message || slices.Contains(r.client.Keyers, name)
	}) {
		m.tests, m.isOption = nil, false
		if lever, ok := r.lever(m); ok {
			lever.Aspect = model.Keying
			return lever, true
		}
	}
	return model.Lever{}, false
}
