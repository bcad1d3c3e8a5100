package ir

import "slices"

// SendStatement is the name that a function mentions by sending on a channel.
const SendStatement = "<-"

// A search gives declared functions and Inits of Own and Wrapper packages, in the order of Packages.
// It may give more than is asked for, so callers look at the functions that they get.

// Search asks for the functions that mention a name: as their own, or as that of a function,
// method, field, package variable or type that their signature or body spells out.
type Search struct {
	Name string // without a package or a receiver
	// From, if set, is the package that declares it. Only that one and those that import it, directly or not, are searched.
	From string
}

// Mentioning answers a search.
func (p *Program) Mentioning(s Search) []*Func {
	if p.mentions == nil {
		p.mentions = map[string][]*Func{}
		for _, fn := range p.NearClients() {
			fn.names(func(name string) {
				if list := p.mentions[name]; len(list) == 0 || list[len(list)-1] != fn {
					p.mentions[name] = append(list, fn)
				}
			})
		}
	}
	return p.mentions[s.Name]
}

// NearClients returns the functions of the files that import a client or hold a directive.
func (p *Program) NearClients() []*Func {
	var out []*Func
	for _, pkg := range p.Packages {
		if pkg.Role != Library {
			out = slices.Concat(out, pkg.Inits, pkg.Funcs)
		}
	}
	return out
}

// Prepare says what is about to be asked for, so that it can be loaded in one go.
func (p *Program) Prepare(funcs []Ref, searches []Search) {}

// names calls visit with each name that f mentions, perhaps more than once.
func (f *Func) names(visit func(string)) {
	typeNames := func(t *Type) {
		for t.Name == "" && t.Elem != nil {
			t = t.Elem
		}
		visit(t.Name)
	}
	visit(Ref{Name: f.Name}.Base())
	for _, n := range slices.Concat(f.Params, f.Results) {
		typeNames(n.Type)
	}
	Walk(f.Body, func(n *Node) bool {
		switch n.Op {
		case Global, FuncRef, Method, Dynamic, Field, Element:
			if n.Sym != nil {
				visit(n.Sym.Base())
			}
		case Composite, Convert, Builtin, Assert:
			typeNames(n.Type)
		case Declare:
			typeNames(n.Variable().Type)
		case Closure:
			for _, t := range slices.Concat(n.Type.Params, n.Type.Results) {
				typeNames(t)
			}
		case Send:
			visit(SendStatement)
		}
		return true
	})
}
