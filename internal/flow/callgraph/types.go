package callgraph

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// Method finds a method of a type that can be followed, or of a pointer to it: either
// the type declares it, or it has it through an embedded field. No body is read.
func (g *Graph) Method(t *ir.Type, name string) (declared bool, embedded *ir.Node) {
	decl := g.Declaration(t.Deref())
	if decl == nil {
		return false, nil
	}
	if _, declared = slices.BinarySearch(decl.Methods, name); declared {
		return true, nil
	}
	for _, promoted := range decl.Promoted {
		if promoted.Method == name {
			return false, promoted.Field
		}
	}
	return false, nil
}

// HasMethod reports whether a type that can be followed has a method in either way.
func (g *Graph) HasMethod(t *ir.Type, name string) bool {
	declared, embedded := g.Method(t, name)
	return declared || embedded != nil
}

// Declaration returns that of a type that can be followed, or nil.
func (g *Graph) Declaration(t *ir.Type) *ir.TypeDecl {
	if !g.Followable(t.Pkg) {
		return nil
	}
	return g.Program.TypeDecl(t.Ref())
}

// Implements reports whether t has methods with all the names that the interface has.
func (g *Graph) Implements(t, iface *ir.Type) bool {
	return !slices.ContainsFunc(iface.Methods, func(name string) bool { return !g.HasMethod(t, name) })
}

// NeedsPointer reports whether t declares one of the interface's methods with a pointer receiver, so that a value of t lacks it.
func (g *Graph) NeedsPointer(t, iface *ir.Type) bool {
	decl := g.Declaration(t)
	return decl != nil && slices.ContainsFunc(iface.Methods, func(name string) bool { return slices.Contains(decl.ByPointer, name) })
}

// MayBeIdentical reports whether two types are the same, taking a type parameter or a type error to match anything.
func MayBeIdentical(a, b *ir.Type) bool {
	switch {
	case a == b || a.Kind == reflect.Invalid || b.Kind == reflect.Invalid:
		return true
	case a.Kind != b.Kind:
		return false
	case a.Name != "" || b.Name != "":
		return a.Ref() == b.Ref() && (len(a.Args) != len(b.Args) || slices.EqualFunc(a.Args, b.Args, MayBeIdentical))
	case a.Elem != nil:
		return MayBeIdentical(a.Elem, b.Elem) && (a.Key == nil || MayBeIdentical(a.Key, b.Key))
	}
	return SameSignature(a, b)
}

// SameSignature is MayBeIdentical for what two function types take and return, whatever they are called.
func SameSignature(a, b *ir.Type) bool {
	return slices.EqualFunc(a.Params, b.Params, MayBeIdentical) && slices.EqualFunc(a.Results, b.Results, MayBeIdentical)
}

// IsProducer reports whether t is, or points to, one of a client's producer types.
func (g *Graph) IsProducer(t *ir.Type) bool {
	t = t.Deref()
	c := g.clients[t.Pkg]
	return c != nil && c.IsProducer(t.Ref())
}

// IsMessage reports whether t is, or points to, the type of message that a client sends.
func (g *Graph) IsMessage(t *ir.Type) bool {
	c := g.clients[t.Deref().Pkg]
	return c != nil && t.Deref().Name == c.Message
}

// Innermost returns the T of a type such as []*T or map[string]chan T.
func Innermost(t *ir.Type) *ir.Type {
	for t.Name == "" && t.Elem != nil {
		t = t.Elem
	}
	return t
}

// ClientIn returns the client whose types t is built from, or nil.
func (g *Graph) ClientIn(t *ir.Type) *client.Client {
	t = Innermost(t)
	if t.Kind == reflect.Func && t.Name == "" {
		for _, part := range slices.Concat(t.Params, t.Results) {
			if c := g.ClientIn(part); c != nil {
				return c
			}
		}
	}
	return g.clients[t.Pkg]
}

// ClientServing returns the client that has a method with the name and the signature of an interface's, or nil.
func (g *Graph) ClientServing(method string, signature *ir.Type) *client.Client {
	if c := g.ClientIn(signature); c != nil && (slices.Contains(c.Sends, method) || slices.Contains(c.Uses, method)) {
		return c
	}
	for _, c := range g.clients {
		if plain := c.Signatures[method]; plain != nil && SameSignature(plain, signature) {
			return c
		}
	}
	return nil
}
