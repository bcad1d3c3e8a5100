package flow

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// lacksKeyAttribute reports whether fn is the function by which a framework keys a message from an attribute
// of an event, and the event cannot have that: it is a new one, and nothing in the program sets the attribute.
func (m *machine) lacksKeyAttribute(fn *ir.Func, args []value.Value, at value.Origin) bool {
	if fn.At.Class != source.Dependency {
		return false
	}
	f := framework.Of(fn.Pkg)
	if f == nil || f.Attribute == nil || fn.Name != f.Attribute.Copier || fn.Literal || len(args) < 2 {
		return false
	}
	for _, call := range m.graph.CallsNamed(f.Attribute.Setters) {
		if args := call.Args(); len(args) > 0 && (args[0].Op != ir.Const || strings.EqualFold(args[0].Text, f.Attribute.Name)) {
			return false
		}
	}
	if slices.ContainsFunc(m.graph.Writers(f.Attribute.Field, f.Attribute.Owner), func(u callgraph.Use) bool { return u.In.At.Class != source.Dependency }) {
		return false
	}
	var events value.Value
	for _, event := range m.pointees(args[1]) {
		if event.Kind == value.Struct {
			events = append(events, event.Object.Rest.Value()...)
		} else {
			events = append(events, event)
		}
	}
	m.ask(at, events.OwnQuestions()...)
	return events.All(func(a *value.Atom) bool { return a.CallName() != "" && a.Opaque.Call.Ref == f.Attribute.Maker })
}
