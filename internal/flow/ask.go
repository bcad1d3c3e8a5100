package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file puts questions to the plan.

// ask raises the questions that have come up at a place.
func (m *machine) ask(at value.Origin, questions ...value.Question) {
	for _, q := range questions {
		if !m.plan.Ask(q, at.Node, m.root) {
			m.gap(at, "what reaches this call was not followed to the end, because the work on it passed its limit")
		}
	}
}

// askForObject raises the questions of a value that leads to a site, such as a producer or a service that has one.
// If it comes from a parameter that is a struct, the few places that make one are sought before the many that pass it around.
func (m *machine) askForObject(v value.Value, at value.Origin) {
	for _, a := range v {
		for _, q := range value.Of(a.Atom).Questions() {
			if q.About == value.Callers && q.Param != value.NoParam && !q.Indirect {
				m.askForInstances(q.Func.Params[q.Param].Type.Deref(), at)
			}
		}
	}
	m.ask(at, v.Questions()...)
}

func (m *machine) askForInstances(t *ir.Type, at value.Origin) {
	if t.Name != "" && t.Kind != reflect.Interface && m.graph.Followable(t.Pkg) {
		m.ask(at, value.Question{About: value.Builders, Name: t.Ref()})
	}
}

func callersOf(fn *ir.Func) value.Question {
	return value.Question{About: value.Callers, Func: fn, Param: value.NoParam}
}

func bodyOf(name ir.Ref) value.Question { return value.Question{About: value.Body, Name: name} }

// askWhoElseCalls is for a function that makes something with an identity. One that has been
// called must not also be run by itself, or there would be two of what the program has one of.
func (m *machine) askWhoElseCalls(at value.Origin) {
	for f := m.frame; f != nil && f.caller != nil; f = f.caller {
		if fn := f.Func; !fn.Literal && m.plan.Wants(fn) && f.Call.Node != nil {
			m.ask(at, callersOf(fn))
		}
	}
}

// Pending implements stdlib.Host.
func (m *machine) Pending(questions ...value.Question) []value.Question {
	if !slices.ContainsFunc(questions, m.plan.Answered) {
		return questions
	}
	return slices.DeleteFunc(slices.Clone(questions), m.plan.Answered)
}

// withQuestions returns unknown results for a call of type t, which the questions would tell more of.
func (m *machine) withQuestions(t *ir.Type, at value.Origin, questions []value.Question) []value.Value {
	results := m.Unknowns(t, at)
	for _, result := range results {
		result[0].Opaque.Questions = questions
	}
	return results
}
