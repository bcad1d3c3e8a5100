package callgraph

import (
	"maps"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// Site is a place that touches a client.
type Site struct {
	In   *ir.Func // the innermost function, which may be a literal
	Node *ir.Node
	Kind SiteKind
	// Certain is false where an interface or a function value only may be the client's.
	Certain bool
}

// SiteKind is what a site does.
type SiteKind uint8

// The kinds of site.
const (
	Constructs SiteKind = iota + 1
	Sends
	Administers
	Uses     // it flushes, closes, or reads results
	Declares // it is a call under a directive, which covers the sends that it leads to
)

// Sites lists them all. Each that constructs or sends must end up in the model, or be listed as unresolved.
func (g *Graph) Sites() []Site {
	var searches []ir.Search
	for _, path := range slices.Sorted(maps.Keys(g.clients)) {
		if c := g.clients[path]; c.HasProducers(path) { // a field or an alias takes a producer where its client is not imported
			for _, name := range slices.Concat(c.Sends, c.Uses) {
				if _, plain := c.Signatures[name]; plain {
					searches = append(searches, ir.Search{Name: name})
				} else if !slices.Contains(c.Common, name) {
					searches = append(searches, ir.Search{Name: name, From: path})
				}
			}
		}
	}
	for _, d := range framework.Delegates {
		if g.Followable(d.Method.Pkg) {
			searches = append(searches, ir.Search{Name: d.Method.Base(), From: d.Method.Pkg})
		}
	}
	g.Program.Prepare(nil, searches)
	funcs := g.nearClients()
	for _, search := range searches {
		funcs = slices.Concat(funcs, g.counted(g.Program.Mentioning(search)))
	}
	var sites []Site
	seen := map[*ir.Func]bool{}
	for _, fn := range funcs {
		if !seen[fn] {
			seen[fn] = true
			before := len(sites)
			if sites = g.appendSites(sites, fn); len(sites) > before {
				g.usesIn(fn) // for what is around each literal
			}
		}
	}
	return sites
}

func (g *Graph) appendSites(sites []Site, fn *ir.Func) []Site {
	declarations := slices.DeleteFunc(slices.Clone(g.Package(fn.Pkg).Directives), func(d directive.Directive) bool {
		return d.At.File != fn.At.File || !d.Declares()
	})
	var callee *ir.Node
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		if n.Op == ir.Closure {
			sites = g.appendSites(sites, n.Func)
			return false
		}
		kind, certain := SiteKind(0), false
		if n != callee {
			kind, certain = g.classify(n)
		}
		if n.Op == ir.Call {
			callee = n.Callee()
			if kind == 0 && slices.ContainsFunc(declarations, func(d directive.Directive) bool { return d.Covers(fn.Position(n)) }) {
				kind = Declares
			}
		}
		if kind != 0 {
			sites = append(sites, Site{fn, n, kind, certain})
		}
		return true
	})
	return sites
}

func (g *Graph) classify(n *ir.Node) (kind SiteKind, certain bool) {
	switch n.Op {
	case ir.Call:
		if callee := n.Callee(); callee.Op == ir.FuncRef || callee.Op == ir.Method || callee.Op == ir.Dynamic {
			return g.classifyFunction(callee)
		} else if len(callee.Type.Results) > 0 && g.IsProducer(callee.Type.Results[0]) {
			return Constructs, false
		}
	case ir.FuncRef, ir.Method, ir.Dynamic: // as a value, which is called elsewhere
		kind, _ = g.classifyFunction(n)
		return kind, false
	case ir.Composite, ir.Builtin:
		if (n.Op == ir.Composite || n.Text == "new") && g.IsProducer(n.Type) {
			return Constructs, n.Op == ir.Composite
		}
	case ir.Send:
		if t := n.Operand().Type; t.Elem != nil && g.IsMessage(t.Elem) && t.Elem.Kind == reflect.Pointer {
			return Sends, g.clients[Called(n.Operand()).Pkg] != nil
		}
	case ir.Receive, ir.Range:
		if t := n.Operand().Type; t.Kind == reflect.Chan {
			if c := g.clients[t.Elem.Deref().Pkg]; c != nil && t.Elem.Name == c.Report && c.Report != "" {
				return Uses, false
			}
		}
	}
	return 0, false
}

func (g *Graph) classifyFunction(fn *ir.Node) (kind SiteKind, certain bool) {
	c, name := g.clients[fn.Sym.Pkg], fn.Sym.Base()
	switch _, delegates := framework.DelegateOf(fn.Sym.Ref); {
	case delegates:
		return Sends, true
	case c == nil && fn.Op == ir.Dynamic:
		if c = g.ClientServing(name, fn.Type); c == nil {
			return 0, false
		}
		return kindOfMethod(c, name), false
	case c == nil:
		return 0, false
	case slices.Contains(c.Admin, name):
		return Administers, true
	case slices.Contains(c.Raw, fn.Sym.Name):
		return Sends, true
	case fn.Op == ir.FuncRef && name == fn.Sym.Name:
		if len(fn.Type.Results) > 0 && g.IsProducer(fn.Type.Results[0]) {
			return Constructs, true
		}
		return 0, false
	}
	receiver := ir.Ref{Pkg: fn.Sym.Pkg, Name: fn.Sym.Name[:max(len(fn.Sym.Name)-len(name)-1, 0)]}
	if !c.IsProducer(receiver) {
		return 0, false
	}
	// A method that returns a channel sends nothing itself.
	return kindOfMethod(c, name), len(fn.Type.Params) > 0
}

func kindOfMethod(c *client.Client, name string) SiteKind {
	switch {
	case slices.Contains(c.Sends, name):
		return Sends
	case slices.Contains(c.Uses, name):
		return Uses
	}
	return 0
}
