package callgraph

import (
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
)

// SearchForCallers is the search that Callers makes. A method can be called through an
// interface from anywhere, but only by code that can see the types in its signature or is generic.
func (g *Graph) SearchForCallers(fn *ir.Func) ir.Search {
	if fn.Recv == nil {
		return ir.Search{Name: fn.Name, From: fn.Pkg}
	}
	search, latest := ir.Search{Name: NameOf(fn).Base(), Generic: true}, -1
	for _, t := range slices.Concat(fn.Type.Params, fn.Type.Results) {
		t = Innermost(t)
		if i, ok := g.packages[t.Pkg]; ok && i > latest {
			search.From, latest = t.Pkg, i
		}
	}
	return search
}

// Callers returns the places that call a declared function, use it as a value, or do so through an interface that it implements.
// The standard library's interfaces are left out where data passes through them: nearly everything is an io.Writer or a fmt.Stringer.
func (g *Graph) Callers(fn *ir.Func) []Use {
	uses, ok := g.callers[fn]
	if !ok && !fn.Literal && !fn.IsInit() {
		uses = g.find(g.SearchForCallers(fn), g.calling(fn))
		g.callers[fn] = uses
	}
	return uses
}

// HasCallers reports whether Callers has any. It stops reading at the first, which matters for a name that many types use.
func (g *Graph) HasCallers(fn *ir.Func) bool {
	if uses, ok := g.callers[fn]; ok || fn.Literal || fn.IsInit() {
		return len(uses) > 0
	}
	has, ok := g.called[fn]
	if !ok {
		search := g.SearchForCallers(fn)
		for funcs := range g.Program.Nearest(search, fn.Pkg) {
			if has = len(g.findIn(g.counted(funcs), search.Name, g.calling(fn))) > 0; has {
				break
			}
		}
		g.called[fn] = has
	}
	return has
}

// calling returns the test for a use that Callers lists.
func (g *Graph) calling(fn *ir.Func) func(Use) bool {
	return func(u Use) bool {
		if u.how != refers || u.In == fn {
			return false
		}
		if u.Node.Op != ir.Dynamic {
			return u.Node.Sym.Ref == NameOf(fn)
		}
		return g.Serves(fn, u.Node.Operand().Type, u.Node.Type)
	}
}

// Serves reports whether a method can be what is called, with the given signature, on a value of an interface type.
func (g *Graph) Serves(method *ir.Func, iface, signature *ir.Type) bool {
	standard := iface.Pkg != "" && !g.Followable(iface.Pkg) && !strings.Contains(iface.Pkg, ".")
	passesData := len(signature.Params) > 0 || slices.ContainsFunc(signature.Results, func(t *ir.Type) bool { return !t.IsError() })
	return method.Recv != nil && !(standard && passesData) && !iface.IsError() && MayBeIdentical(method.Type, signature) && g.Implements(method.Recv, iface)
}

// HasRival reports whether another type of the program can serve in the place of a method's.
func (g *Graph) HasRival(method *ir.Func, iface, signature *ir.Type) bool {
	key := rivalry{method, iface.Ref()}
	has, ok := g.rivals[key]
	if !ok {
		has = slices.ContainsFunc(g.counted(g.Program.Mentioning(g.SearchForCallers(method))), func(fn *ir.Func) bool {
			return fn != method && NameOf(fn).Base() == NameOf(method).Base() && g.Serves(fn, iface, signature)
		})
		g.rivals[key] = has
	}
	return has
}

// MayReturnConstant reports whether a node, which may be nil, calls an interface's method that some type implements by returning a constant.
func (g *Graph) MayReturnConstant(call *ir.Node) bool {
	if call == nil || call.Op != ir.Call || call.Callee().Op != ir.Dynamic || !g.Followable(call.Callee().Sym.Pkg) {
		return false
	}
	name := call.Callee().Sym.Base()
	return slices.ContainsFunc(g.counted(g.Program.Mentioning(ir.Search{Name: name})), func(fn *ir.Func) bool {
		body := fn.Body.Statements()
		return fn.Recv != nil && NameOf(fn).Base() == name && MayBeIdentical(fn.Type, call.Callee().Type) && len(body) > 0 && body[0].Op == ir.Return &&
			!ir.Contains(body[0], func(n *ir.Node) bool { return n.Op == ir.Local || n.Op == ir.Call })
	})
}

type rivalry struct {
	method *ir.Func
	iface  ir.Ref
}

func isField(n *ir.Node, name ir.Ref, owner string) bool {
	return n.Sym.Ref == name && OwnerOf(n) == owner
}

// OwnerOf returns the name of the type that has a field, and "" for a package variable.
func OwnerOf(n *ir.Node) string {
	if n.Op != ir.Field {
		return ""
	}
	return n.Operand().Type.Name
}

// Writers returns the places that may change a package variable, or a field of the named type.
func (g *Graph) Writers(name ir.Ref, owner string) []Use {
	ofClient := g.clients[name.Pkg] != nil // its nested structs have no names
	changes := func(u Use) bool {
		return u.how == writes && (isField(u.Node, name, owner) || ofClient && u.Node.Sym.Ref == name)
	}
	uses := g.find(ir.Search{Name: name.Name, From: name.Pkg}, changes)
	if ofClient { // an alias or a field takes its structs to files that do not import it
		far := g.counted(g.Program.Mentioning(ir.Search{Name: name.Name + ir.Assigned, From: name.Pkg}))
		far = slices.DeleteFunc(far, func(fn *ir.Func) bool { return slices.Contains(g.nearClients(), fn) })
		uses = append(uses, g.findIn(far, name.Name, changes)...)
	}
	if owner == "" {
		return uses
	}
	return append(uses, g.replacers(ir.Ref{Pkg: name.Pkg, Name: owner})...)
}

// replacers returns the places that may change a whole struct of type t. One that has it from a getter need not name the type.
func (g *Graph) replacers(t ir.Ref) []Use {
	uses, ok := g.replacing[t]
	if ok {
		return uses
	}
	uses = g.ofType(t, replaces)
	for _, provider := range g.Providers(t) {
		if provider.Node.Type.Kind != reflect.Pointer || provider.In.Literal || !isGetter(provider.In) {
			continue
		}
		uses = append(uses, g.findIn(g.counted(g.Program.Mentioning(g.SearchForCallers(provider.In))), t.Name, func(u Use) bool {
			return u.how == replaces && u.Node.Type.Deref().Ref() == t
		})...)
	}
	g.replacing[t] = uses
	return uses
}

// Readers returns the places that use a package variable, or a field of the named type.
func (g *Graph) Readers(name ir.Ref, owner string) []Use {
	return g.find(ir.Search{Name: name.Name, From: name.Pkg}, func(u Use) bool { return u.how == reads && isField(u.Node, name, owner) })
}

// Builders returns the places that make a value of a named type.
func (g *Graph) Builders(t ir.Ref) []Use { return g.ofType(t, builds) }

// Providers returns the functions that return a named type, or a pointer to it.
func (g *Graph) Providers(t ir.Ref) []Use { return g.ofType(t, returns) }

func (g *Graph) ofType(t ir.Ref, how manner) []Use {
	return g.find(ir.Search{Name: t.Name, From: t.Pkg}, func(u Use) bool { return u.how == how && u.Node.Type.Deref().Ref() == t })
}

// Senders returns the places that send on channels whose elements go by a name; see ElementName.
func (g *Graph) Senders(element ir.Ref) []Use {
	return g.find(ir.Search{Name: ir.SendStatement}, func(u Use) bool { return ElementName(u.Node.Operand().Type) == element })
}

// ElementName is equal for channel types that may be the same.
func ElementName(channel *ir.Type) ir.Ref {
	t, shape := channel, ""
	if t.Elem != nil {
		t = t.Elem
	}
	for ; t.Name == "" && t.Elem != nil; t = t.Elem {
		shape += t.Kind.String() + " "
	}
	if t.Name == "" {
		shape += t.Kind.String()
	}
	return ir.Ref{Pkg: t.Pkg, Name: shape + t.Name}
}

// CallsNamed returns the calls of any function or method with one of the names, other than in carriers and frameworks.
func (g *Graph) CallsNamed(names []string) (calls []*ir.Node) {
	for _, name := range names {
		for _, use := range g.find(ir.Search{Name: name}, func(u Use) bool {
			return u.Call != nil && g.Package(u.In.Pkg).Role != ir.Carrier && framework.Of(u.In.Pkg) == nil
		}) {
			calls = append(calls, use.Call)
		}
	}
	return calls
}

// IsNeverStored reports whether no context can have a value under a key, which is a literal of a dependency's own
// unexported type: wherever such a literal does more than look a value up, it is in a function that cannot run.
func (g *Graph) IsNeverStored(key *ir.Node) bool {
	t := key.Type
	if pkg := g.Package(t.Pkg); key.Op != ir.Composite || pkg == nil || pkg.Role == ir.Own || token.IsExported(t.Name) {
		return false
	}
	return !slices.ContainsFunc(g.Builders(t.Ref()), func(u Use) bool {
		looksUp := ir.Contains(u.In.Body, func(n *ir.Node) bool {
			return Called(n) == ir.Ref{Pkg: "context", Name: "Context.Value"} && n.Args()[0] == u.Node
		})
		return !looksUp && g.MayRun(u.In)
	})
}

// Defaulters returns the places that may tell a configuration library the default of a setting.
func (g *Graph) Defaulters() []Use {
	var out []Use
	for _, name := range known.Defaulters {
		out = append(out, g.find(ir.Search{Name: name}, func(u Use) bool {
			pkg := u.Node.Type.Deref().Pkg
			if u.how == refers {
				pkg = u.Node.Sym.Pkg
			}
			return (u.how == refers || u.how == builds) && known.OfPackage(pkg).Has(known.Settings|known.Commands)
		})...)
	}
	return out
}

// Assigned reports whether the program assigns one of a client's package variables.
func (g *Graph) Assigned(variable ir.Ref) bool {
	return slices.ContainsFunc(g.Writers(variable, ""), func(u Use) bool { return u.Node.Op == ir.Global })
}
