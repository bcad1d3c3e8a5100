package flow

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// graph builds the call graph.
type graph struct {
	*index
	joints map[string]*funcInfo
	nodes  []*funcInfo
}

func (g *graph) node(fn *ir.Func) *funcInfo {
	if g.funcs[fn] == nil {
		g.funcs[fn] = &funcInfo{fn: fn}
		g.nodes = append(g.nodes, g.funcs[fn])
	}
	return g.funcs[fn]
}

func (g *graph) joint(key string) *funcInfo {
	if g.joints[key] == nil {
		g.joints[key] = &funcInfo{}
		g.nodes = append(g.nodes, g.joints[key])
	}
	return g.joints[key]
}

func link(caller, callee *funcInfo) {
	if n := len(callee.callers); n == 0 || callee.callers[n-1] != caller {
		callee.callers = append(callee.callers, caller)
	}
}

// spread gives a property to everything that may call a function that has it.
func (g *graph) spread(property func(*funcInfo) *bool) {
	work := slices.DeleteFunc(slices.Clone(g.nodes), func(f *funcInfo) bool { return !*property(f) })
	for i := 0; i < len(work); i++ {
		for _, caller := range work[i].callers {
			if has := property(caller); !*has {
				*has, work = true, append(work, caller)
			}
		}
	}
}

// scan adds fn, which is declared or is a literal within declared.
func (g *graph) scan(fn, declared *ir.Func) {
	info := g.node(fn)
	if fn.Recv != nil {
		g.throughJoint(methodKey(ir.Ref{Name: fn.Name}.Base(), fn.Type), info)
	}
	var callee *ir.Node // of the call that was visited last
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		switch n.Op {
		case ir.Closure:
			g.scan(n.Func, declared)
			link(info, g.node(n.Func))
			g.throughJoint(typeKey(n.Type), g.node(n.Func))
			return false
		case ir.Call:
			info.calls++
			callee = n.Kids[0]
			if !slices.Contains([]ir.Op{ir.FuncRef, ir.Method, ir.Dynamic, ir.Closure}, callee.Op) {
				link(info, g.joint(typeKey(callee.Type)))
				info.writes = true
			}
		case ir.FuncRef, ir.Method, ir.Dynamic:
			g.reference(info, n, n != callee)
		case ir.Composite, ir.Builtin, ir.Declare, ir.Convert:
			g.construction(info, declared, n)
		case ir.Addr:
			info.writes = info.writes || n.Kids[0].Op == ir.Global || n.Kids[0].Op == ir.Field
		case ir.Assign, ir.Update:
			for _, target := range n.Targets() {
				g.assignment(info, target, n.Op == ir.Update)
			}
		case ir.Send:
			info.writes = true
			if key := channelKey(n.Kids[0].Type); key != "" {
				link(info, g.joint(key))
			}
		case ir.Receive, ir.Range:
			info.writes = info.writes || n.Kids[0].Type.Kind == reflect.Chan
			if key := channelKey(n.Kids[0].Type); key != "" {
				link(g.joint(key), info)
			}
		}
		return true
	})
}

// throughJoint records that whatever uses the joint may call callee.
func (g *graph) throughJoint(key string, callee *funcInfo) { link(g.joint(key), callee) }

func (g *graph) reference(info *funcInfo, n *ir.Node, asValue bool) {
	var target *funcInfo
	if body := g.body(n.Sym.Ref); body != nil {
		target = g.node(body)
	} else if n.Op == ir.Dynamic {
		target = g.joint(methodKey(n.Sym.Base(), n.Type))
		info.relevant = info.relevant || isClientMethod(n.Sym.Base()) && (g.clientIn(n.Type) != nil || len(n.Type.Params) < 2)
		info.writes = info.writes || !isPure(n.Sym) && takesReferences(n.Type)
	} else if !isPure(n.Sym) { // it may write through a pointer, or keep a callback
		info.writes = info.writes || takesReferences(n.Type)
	}
	info.writes = info.writes || blocks(n.Sym) || client.Wakes(n.Sym)
	if c := g.clients[n.Sym.Pkg]; c != nil {
		name := n.Sym.Base()
		constructs := n.Op == ir.FuncRef && len(n.Type.Results) > 0 && g.isProducer(n.Type.Results[0])
		closes := name == "Close" && len(n.Kids) > 0 && g.isProducer(n.Kids[0].Type)
		info.writes, info.constructs = true, info.constructs || constructs
		info.sends = info.sends || constructs || slices.Contains(c.Methods, name)
		info.relevant = info.relevant || info.sends || closes || slices.Contains(c.Calls, name)
	}
	if target != nil {
		link(info, target)
		if asValue {
			g.throughJoint(typeKey(n.Type), target)
		}
	}
}

func takesReferences(signature *ir.Type) bool {
	return slices.ContainsFunc(signature.Params, func(t *ir.Type) bool { return t.Kind != reflect.String && !t.IsInteger() && t.Pkg != "context" })
}

func isClientMethod(name string) bool {
	return slices.ContainsFunc(registry.All, func(c *client.Client) bool { return slices.Contains(c.Methods, name) })
}

func (g *graph) construction(info *funcInfo, declared *ir.Func, n *ir.Node) {
	t := n.Type.Deref()
	switch {
	case n.Op == ir.Declare:
		t = n.Kids[0].Type
	case n.Op == ir.Builtin && n.Text != "new":
		return
	}
	if c := g.clients[t.Pkg]; c != nil && n.Op == ir.Composite && (g.isProducer(t) || t.Name == c.Message) {
		info.relevant, info.constructs = true, info.constructs || g.isProducer(t)
	}
	if builders := g.builders[t.Ref()]; t.Kind == reflect.Struct && g.packages[t.Pkg] != nil && !slices.Contains(builders[max(len(builders)-1, 0):], declared) {
		g.builders[t.Ref()] = append(builders, declared)
	}
}

func (g *graph) assignment(info *funcInfo, target *ir.Node, update bool) {
	info.writes = info.writes || target.Op != ir.Local || slices.Contains(info.fn.Free, int(target.Int))
	if target.Op == ir.Global || target.Op == ir.Field {
		info.relevant = info.relevant || g.clients[target.Sym.Pkg] != nil && slices.Contains([]string{"Key", "Topic", "Partition"}, target.Sym.Name)
		if update && target.Type.IsInteger() {
			g.counters[target.Sym.Ref] = true
		}
		if list := g.assigners[target.Sym.Ref]; len(list) == 0 || list[len(list)-1] != info.fn {
			g.assigners[target.Sym.Ref] = append(list, info.fn)
		}
	}
}

func symbolOf(n *ir.Node) ir.Ref {
	if n.Sym == nil {
		return ir.Ref{}
	}
	return n.Sym.Ref
}

// resultTypes returns the types that an expression of type t yields.
func resultTypes(t *ir.Type) []*ir.Type {
	if t.Kind == reflect.Invalid && t.Results != nil {
		return t.Results
	}
	return []*ir.Type{t}
}

func firstResult(t *ir.Type) *ir.Type {
	if results := resultTypes(t); len(results) > 0 {
		return results[0]
	}
	return ir.Invalid
}

func methodKey(name string, signature *ir.Type) string {
	return name + "/" + strconv.Itoa(len(signature.Params))
}

// typeKey is equal for function types that may be the same.
func typeKey(t *ir.Type) string {
	var key strings.Builder
	for _, part := range slices.Concat(t.Params, []*ir.Type{ir.Invalid}, t.Results) {
		key.WriteString(part.Deref().Name + part.Kind.String() + ",")
	}
	return key.String()
}

// channelKey is equal for channel types that may be the same. It is empty for
// other types, and for channels that only signal.
func channelKey(t *ir.Type) string {
	if t.Kind != reflect.Chan {
		return ""
	}
	elem := t.Elem
	for elem.Name == "" && elem.Elem != nil {
		elem = elem.Elem
	}
	if elem.Pkg == "" || elem.Pkg == "time" || elem.Pkg == "os" {
		return ""
	}
	return "chan " + elem.Ref().String()
}
