// Package callgraph answers questions about a program's code without running it: where it touches a
// Kafka client, who calls a function, who writes a field. It only reads the code that a question leads to.
package callgraph

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Graph is the index of one program.
type Graph struct {
	Program *ir.Program

	packages  map[string]int // the place in Program.Packages of each whose functions can be followed
	clients   map[string]*client.Client
	uses      map[*ir.Func][]Use // of a declared function, sorted by name
	outer     map[*ir.Func]*ir.Func
	near      []*ir.Func
	callers   map[*ir.Func][]Use
	called    map[*ir.Func]bool
	captures  map[*ir.Func]Captures
	live      map[*ir.Func]bool // as far as MayRun has settled it
	rivals    map[rivalry]bool
	replacing map[ir.Ref][]Use
}

// New returns an index that has read nothing yet.
func New(program *ir.Program) *Graph {
	g := &Graph{
		Program: program, packages: map[string]int{}, clients: map[string]*client.Client{},
		uses: map[*ir.Func][]Use{}, outer: map[*ir.Func]*ir.Func{}, callers: map[*ir.Func][]Use{}, captures: map[*ir.Func]Captures{}, rivals: map[rivalry]bool{},
		replacing: map[ir.Ref][]Use{}, live: map[*ir.Func]bool{}, called: map[*ir.Func]bool{},
	}
	for path := range program.Versions {
		g.clients[path] = registry.Owner(path)
	}
	for i, pkg := range program.Packages {
		if pkg.Role != ir.Library {
			g.packages[pkg.Path] = i
		}
	}
	return g
}

// Package returns the package if its functions can be followed, as the user's and their wrappers' can, and otherwise nil.
func (g *Graph) Package(path string) *ir.Package {
	if i, ok := g.packages[path]; ok {
		return g.Program.Packages[i]
	}
	return nil
}

// Followable reports whether the functions of a package can be followed.
func (g *Graph) Followable(path string) bool { return g.Package(path) != nil }

// Top returns the package that the program is named for.
func (g *Graph) Top() *ir.Package { return g.Program.Packages[len(g.Program.Packages)-1] }

// IsCommand reports whether the program is a main package. Any other has importers, who may call what it exports.
func (g *Graph) IsCommand() bool { return g.Top().Name == "main" }

// Client returns the client that a package belongs to, or nil.
func (g *Graph) Client(path string) *client.Client { return g.clients[path] }

// Outer returns the function around a literal, and nil for any other.
func (g *Graph) Outer(fn *ir.Func) *ir.Func { return g.outer[fn] }

// Body returns a function that can be followed, or nil.
func (g *Graph) Body(name ir.Ref) *ir.Func {
	if !g.Followable(name.Pkg) {
		return nil
	}
	fn := g.Program.Func(name)
	if fn != nil {
		g.usesIn(fn)
	}
	return fn
}

// NameOf returns the name of a declared function.
func NameOf(fn *ir.Func) ir.Ref { return ir.Ref{Pkg: fn.Pkg, Name: fn.Name} }

// IsMain reports whether fn is where the program starts.
func (g *Graph) IsMain(fn *ir.Func) bool {
	return fn.Name == "main" && !fn.Literal && fn.Pkg == g.Top().Path && g.IsCommand()
}

// InitOrder compares two initializers by when they run.
func (g *Graph) InitOrder(a, b *ir.Func) int {
	if a.Pkg != b.Pkg {
		return g.packages[a.Pkg] - g.packages[b.Pkg]
	}
	return g.Program.InitOrder(a, b)
}

// counted leaves out the functions of test files, unless tests count.
func (g *Graph) counted(funcs []*ir.Func) []*ir.Func {
	return slices.DeleteFunc(slices.Clone(funcs), func(fn *ir.Func) bool { return !g.Program.Tests && fn.At.Class == source.Test })
}

func (g *Graph) nearClients() []*ir.Func {
	if g.near == nil {
		g.near = g.counted(g.Program.NearClients())
	}
	return g.near
}

// NearClientsIn returns the functions of some packages that are in a file with a client.
func (g *Graph) NearClientsIn(packages []string) []*ir.Func {
	return slices.DeleteFunc(slices.Clone(g.nearClients()), func(fn *ir.Func) bool { return !slices.Contains(packages, fn.Pkg) })
}

// find returns the uses of a name that satisfy test. A client's fields and types are only sought where it is imported.
func (g *Graph) find(search ir.Search, test func(Use) bool) []Use {
	if g.clients[search.From] != nil {
		return g.findIn(g.nearClients(), search.Name, test)
	}
	return g.findIn(g.counted(g.Program.Mentioning(search)), search.Name, test)
}

func (g *Graph) findIn(funcs []*ir.Func, name string, test func(Use) bool) []Use {
	var out []Use
	for _, fn := range funcs {
		for _, use := range named(g.usesIn(fn), name) {
			if test(use) {
				out = append(out, use)
			}
		}
	}
	return out
}
