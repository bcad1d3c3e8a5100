package value

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Question says where to look for more about a value. An unknown value carries its questions
// along, and they are only asked if it reaches a place where it matters.
type Question struct {
	About Subject
	Func  *ir.Func // whose callers are sought
	Param int      // the parameter that makes them matter, or NoParam
	Name  ir.Ref   // a function, a type, a field or a package variable
	Owner string   // of a field: the type that has it

	// Optional means that the answer only sharpens what is known, so that it is not sought far.
	Optional bool
}

// NoParam is the Param of a question about callers that no parameter has raised.
const NoParam = -1

// Subject is what a question asks for.
type Subject uint8

// The subjects.
const (
	Body      Subject = iota // what a function does
	Callers                  // who calls a function, or uses it as a value
	Builders                 // who makes values of a type
	Providers                // which functions return a type
	Changes                  // how a field may change in the calls that are given its struct
	Writers                  // who assigns a field or a package variable, anywhere
	Readers                  // who uses a field or a package variable
	Senders                  // who sends on channels of an element type
	Defaults                 // who gives the settings of a configuration library their defaults
	Bound                    // nothing: the value is unknown because a bound was reached
)

// maxQuestions bounds those that one value carries. The rest come up again once these are answered.
const maxQuestions = 16

// Also returns the union of two lists of questions, and changes neither.
func Also(have []Question, more ...Question) []Question {
	if len(have) == 0 && len(more) <= 1 {
		return more
	}
	for _, q := range more {
		if len(have) < maxQuestions && !slices.Contains(have, q) {
			have = append(slices.Clip(have), q)
		}
	}
	return have
}

// Optionally returns the questions as optional ones.
func Optionally(questions []Question) []Question {
	out := slices.Clone(questions)
	for i := range out {
		out[i].Optional = true
	}
	return out
}

// OwnQuestions returns those of v's unknown alternatives.
func (v Value) OwnQuestions() []Question {
	var out []Question
	for _, a := range v {
		if a.Kind == Unknown {
			out = Also(out, a.Opaque.Questions...)
		}
	}
	return out
}

// Questions returns those and, if v has several alternatives, those of the choices between them.
func (v Value) Questions() []Question {
	out := v.OwnQuestions()
	for _, a := range v {
		for _, l := range a.When {
			if len(v) > 1 && l.Choice.Strength != Success && !l.Choice.Guess {
				out = Also(out, l.Choice.Questions...)
			}
		}
	}
	return out
}
