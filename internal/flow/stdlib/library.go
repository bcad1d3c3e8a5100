// Package stdlib gives the meaning of the library functions through which topics, keys and
// settings commonly pass: the standard library's, and those that package known describes.
package stdlib

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Host is what the flow does for these models, beyond what it does for a client.
type Host interface {
	client.Host
	// Call calls a function value, and Method a method of the user's if the receiver has it.
	Call(fn value.Value, args []value.Value, at value.Origin, t *ir.Type) []value.Value
	Method(receiver value.Alt, name string, at value.Origin, t *ir.Type) ([]value.Value, bool)
	// Once runs body as if outside every loop.
	Once(body func())
	// Entries visits what a map holds.
	Entries(maps value.Value, at value.Origin, visit func(key, entry value.Value))
	// Lookup returns the entry for a key in what v is or points to, and the condition that there is one.
	Lookup(v, key value.Value, at value.Origin) (entry, ok value.Value)
	// Store assigns a cell, and Decode fills in all that v points to with the parts of an unknown value.
	Store(cell *value.Cell, v value.Value)
	Decode(v value.Value, from *value.Atom)
	// Peek is Field, for a value that may never matter.
	Peek(v value.Value, path ...string) value.Value

	// Recall notes that the running code depends on all that is stored under a key, and Announce that more has been.
	Recall(key any, at value.Origin)
	Announce(key any)
	// Pending returns those of the questions that are still open.
	Pending(questions ...value.Question) []value.Question
}

// Library holds the state of the libraries during one run.
type Library struct {
	*calc.Calc
	host      Host
	defaults  map[string][]declared  // that flags and configuration libraries are given, by key
	variables map[string]*value.Atom // environment variables, flags and settings
}

// New returns libraries that have not been called yet.
func New(c *calc.Calc, host Host) *Library {
	return &Library{Calc: c, host: host, defaults: map[string][]declared{}, variables: map[string]*value.Atom{}}
}

// Call is one call of a library.
type Call struct {
	Func   ir.Ref
	Traits known.Trait
	Recv   value.Alt // its Atom is nil unless Func is a method
	Args   []value.Value
	At     value.Origin
	Type   *ir.Type // of the results
}

func (c Call) result() *ir.Type { return calc.FirstResult(c.Type) }

// Interpret returns the results of a call, and whether it has a model.
func (l *Library) Interpret(c Call) ([]value.Value, bool) {
	if c.Traits.Has(known.Flags | known.Settings | known.Environment) {
		return l.configure(c)
	}
	if c.Traits.Has(known.Batches) {
		return l.batch(c)
	}
	if c.Traits.Has(known.Extends) {
		return l.extend(c), true
	}
	var v value.Value
	switch c.Func.Pkg {
	case "context":
		return l.context(c)
	case "sync":
		return l.synchronise(c)
	case "sync/atomic":
		return l.atomic(c)
	case "strconv":
		return l.spell(c)
	case "net/url":
		if c.Func.Name == "Parse" {
			return l.parseURL(c)
		} else if c.Func.Name == "URL.Query" {
			v = l.query(c)
		}
	case "path":
		if c.Func.Name == "Join" {
			v = l.joinPath(c)
		}
	case "net/http":
		v = l.request(c)
	case "fmt":
		v = l.print(c)
	case "strings":
		v = l.editString(c.Func.Name, c.Args, c.result(), c.At)
	case "cmp":
		if options, ok := l.Spread(c.Args[0]); ok && c.Func.Name == "Or" && len(options) > 0 {
			v = l.firstNonZero(options, c.At)
		}
	default:
		if v = l.collect(c); v == nil {
			v = l.pointerTo(c)
		}
	}
	return []value.Value{v}, v != nil
}

// pointerTo handles the functions that, by their type, can only return a pointer to their argument, such as aws.String.
func (l *Library) pointerTo(c Call) value.Value {
	result := c.result()
	if len(c.Args) != 1 || c.Recv.Atom != nil || result.Kind != reflect.Pointer || result.Elem.Kind != c.Args[0][0].Type.Kind || result.Elem.Kind == reflect.Struct {
		return nil
	}
	return value.Of(calc.PointerTo(l.Heap.NewCell(result.Elem, c.Args[0]), c.At))
}

// firstNonZero is cmp.Or.
func (l *Library) firstNonZero(options []value.Value, at value.Origin) value.Value {
	if len(options) == 1 {
		return options[0]
	}
	rest := l.firstNonZero(options[1:], at)
	var out value.Value
	for _, a := range options[0] {
		for _, empty := range l.IsEmpty(value.Alt{Atom: a.Atom}, at).Under(a.When) {
			if empty.Int == 1 {
				out = append(out, rest.Under(empty.When)...)
			} else {
				out = append(out, value.Value{a}.Under(empty.When)...)
			}
		}
	}
	return l.Heap.Join(out)
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
