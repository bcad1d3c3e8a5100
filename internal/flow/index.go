package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

// index holds what one pass over a program's summaries shows, before anything is run.
type index struct {
	program  *ir.Program
	packages map[string]*ir.Package // those whose functions are followed
	clients  map[string]*client.Client
	funcs    map[*ir.Func]*funcInfo
	calls    int // in the functions that are relevant

	methods   map[string][]*ir.Func // the relevant ones, by name
	ofType    map[ir.Ref][]*ir.Func // the same, by receiver
	builders  map[ir.Ref][]*ir.Func // the functions that make a value of a named type
	counters  map[ir.Ref]bool       // the package variables and fields that are counted up or down
	assigners map[ir.Ref][]*ir.Func // the functions that assign a package variable, or a field of that name
}

// funcInfo is a node of an approximate call graph. Besides functions, the graph
// has nodes for what joins them: method names, function types and channel types.
type funcInfo struct {
	fn         *ir.Func
	callers    []*funcInfo
	calls      int
	relevant   bool // it may produce, or do something else that the model records
	sends      bool // it may call one of a client's distinctive methods, or make a producer
	constructs bool // it may make a producer
	writes     bool // it may change something that its caller can see, or wait
}

func newIndex(program *ir.Program) *index {
	x := &index{
		program: program, packages: map[string]*ir.Package{}, clients: map[string]*client.Client{}, funcs: map[*ir.Func]*funcInfo{},
		counters: map[ir.Ref]bool{}, methods: map[string][]*ir.Func{}, ofType: map[ir.Ref][]*ir.Func{}, builders: map[ir.Ref][]*ir.Func{}, assigners: map[ir.Ref][]*ir.Func{},
	}
	for path := range program.Versions {
		x.clients[path] = registry.Owner(path)
	}
	for _, pkg := range program.Packages {
		if pkg.Role != ir.Library {
			x.packages[pkg.Path] = pkg
		}
	}
	g := graph{index: x, joints: map[string]*funcInfo{}}
	for _, pkg := range program.Packages {
		for _, fn := range slices.Concat(pkg.Inits, pkg.Funcs) {
			if pkg.Role != ir.Library && x.includes(fn) {
				g.scan(fn, fn)
			}
		}
	}
	g.spread(func(f *funcInfo) *bool { return &f.relevant })
	g.spread(func(f *funcInfo) *bool { return &f.constructs })
	g.spread(func(f *funcInfo) *bool { return &f.writes })
	g.spread(func(f *funcInfo) *bool { return &f.sends })
	for _, info := range g.nodes {
		if !info.relevant {
			continue
		}
		x.calls += info.calls
		if fn := info.fn; fn != nil && fn.Recv != nil {
			name, owner := ir.Ref{Name: fn.Name}.Base(), fn.Recv.Deref().Ref()
			x.methods[name], x.ofType[owner] = append(x.methods[name], fn), append(x.ofType[owner], fn)
		}
	}
	return x
}

func (x *index) includes(fn *ir.Func) bool { return x.program.Tests || fn.At.Class != source.Test }

func (x *index) relevant(fn *ir.Func) bool { return x.funcs[fn] != nil && x.funcs[fn].relevant }

// mentionsClient reports whether any of the user's own functions may reach a client.
func (x *index) mentionsClient() bool {
	for fn, info := range x.funcs {
		if info.relevant && fn.At.Class != source.Dependency {
			return true
		}
	}
	return false
}

// body returns the function, if it is one to follow.
func (x *index) body(name ir.Ref) *ir.Func {
	if x.packages[name.Pkg] == nil {
		return nil
	}
	return x.program.Func(name)
}

// method is ir.Program.Method for the types whose methods are followed.
func (x *index) method(t *ir.Type, name string) (*ir.Func, *ir.Node) {
	if x.packages[t.Deref().Pkg] == nil {
		return nil, nil
	}
	return x.program.Method(t, name)
}

// implements reports whether t has methods with all the names that the interface has.
func (x *index) implements(t, iface *ir.Type) bool {
	return !slices.ContainsFunc(iface.Methods, func(name string) bool {
		body, embedded := x.method(t, name)
		return body == nil && embedded == nil
	})
}

// isProducer reports whether t is, or points to, one of a client's producer types.
func (x *index) isProducer(t *ir.Type) bool {
	t = t.Deref()
	c := x.clients[t.Pkg]
	return c != nil && slices.Contains(c.Producers, packageName(t.Pkg)+"."+t.Name)
}

// clientIn returns the client whose types t is built from, or nil.
func (x *index) clientIn(t *ir.Type) *client.Client {
	for depth := 0; t.Name == "" && t.Elem != nil && depth < 4; depth++ {
		t = t.Elem
	}
	if t.Kind == reflect.Func && t.Name == "" {
		for _, part := range slices.Concat(t.Params, t.Results) {
			if c := x.clientIn(part); c != nil {
				return c
			}
		}
	}
	return x.clients[t.Pkg]
}
