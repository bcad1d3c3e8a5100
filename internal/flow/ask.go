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
		if q.Optional = q.Optional || m.sharpening; !m.plan.Ask(q, at.Node, m.root) {
			m.gap(at, "what reaches this call was not followed to the end, because the work on it passed its limit")
		}
	}
}

// askOptionally is ask for answers that only sharpen what is known.
func (m *machine) askOptionally(at value.Origin, questions ...value.Question) {
	for _, q := range questions {
		q.Optional = true
		m.ask(at, q)
	}
}

// askForObject raises the questions of a value that leads to a site, such as a producer or a service that has one.
func (m *machine) askForObject(v value.Value, at value.Origin) {
	m.ask(at, m.objectQuestions(v)...)
	// If v is one of several objects, the parameter that picks one may pick the topic too. Other conditions seldom do.
	m.askOptionally(at, slices.DeleteFunc(slices.Clone(definite(v).Questions()), func(q value.Question) bool { return q.About != value.Callers })...)
}

// objectQuestions returns the questions of v's unknown alternatives. For one that comes from a
// parameter, the few places that make a value of its type are sought before the many that pass it around.
func (m *machine) objectQuestions(v value.Value) (questions []value.Question) {
	for _, q := range v.OwnQuestions() {
		if q.About == value.Callers && q.Param != value.NoParam && !q.Optional {
			questions = append(questions, m.buildersOf(q.Func.Params[q.Param].Type.Deref())...)
		}
		questions = append(questions, q)
	}
	return questions
}

// buildersOf returns the question of who makes a type, if it is one of the program's own that can be made.
func (m *machine) buildersOf(t *ir.Type) []value.Question {
	if t.Name == "" || t.Kind == reflect.Interface || !m.graph.Followable(t.Pkg) {
		return nil
	}
	return []value.Question{{About: value.Builders, Name: t.Ref()}}
}

func callersOf(fn *ir.Func) value.Question {
	return value.Question{About: value.Callers, Func: fn, Param: value.NoParam}
}

func bodyOf(name ir.Ref) value.Question { return value.Question{About: value.Body, Name: name} }

// askWhoElseCalls asks for the callers of the running functions, out to upTo, when they have made a producer.
// Until its callers are known a wanted function is also run by itself, which would make that producer a second time.
func (m *machine) askWhoElseCalls(at value.Origin, upTo *frame) {
	for f := m.frame; f != upTo && f.caller != nil; f = f.caller {
		if fn := f.Func; !fn.Literal && m.plan.Wants(fn) && (f.Call.Node != nil || fn != m.root) {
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
