package calc

import (
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// MaxText bounds the strings that are computed. Kafka's limit for a topic's name is 249 bytes.
const MaxText = 512

// Derive returns an unknown value that is computed from the parts.
func (c *Calc) Derive(parts value.Value, t *ir.Type, at value.Origin) *value.Atom {
	out := c.Heap.Unknown(t, at)
	out.Parts = parts
	c.Share(parts.Where(func(a value.Alt) bool { return a.Kind != value.Unknown })) // a struct that is printed
	o := out.Opaque
	unknowns := parts.Where(func(a value.Alt) bool { return a.Kind != value.Const && a.Kind != value.Nil })
	for _, a := range unknowns {
		if a.Kind != value.Unknown {
			continue
		}
		part := a.Opaque
		o.Open, o.Questions = o.Open || part.Open, value.Also(o.Questions, part.Questions...)
		if part.Awaits != nil {
			o.Awaits = part.Awaits
		}
		if len(unknowns) == 1 {
			o.Setting, o.Few = part.Setting, max(part.Few, c.Few(a.Type))
		}
		// A clock or a UUID makes the whole differ each time. A counter only does alone: orderID+"/"+line names an entity.
		if part.Fresh != nil && (len(unknowns) == 1 || part.Fresh.What != Counter) {
			o.Fresh = part.Fresh
		}
	}
	return out
}

// Printed returns a constant as fmt would print it.
func Printed(a *value.Atom) (string, bool) {
	switch {
	case a.Kind != value.Const && a.Kind != value.Nil:
		return "", false
	case a.Type.Kind == reflect.Bool:
		return strconv.FormatBool(a.Int != 0), true
	case a.Type.IsInteger():
		return strconv.FormatInt(a.Int, 10), true
	}
	return a.Text, true
}

// Concat joins strings, keeping what is constant of them.
func (c *Calc) Concat(parts value.Value, t *ir.Type, at value.Origin) value.Value {
	const noID = "\x00?" // in the place of a part that has none, so that the whole has none either
	var pattern, id strings.Builder
	constant, whole := false, true // some constant part has a letter; all parts are constant
	for _, a := range parts {
		text, ok := Printed(a.Atom)
		name := text
		if !ok {
			text, name, whole = "*", noID, false
			if a.Kind == value.Unknown {
				name = a.Opaque.ID
				if a.Opaque.Pattern != "" {
					text = a.Opaque.Pattern
				}
			}
		}
		constant = constant || strings.ContainsFunc(text, unicode.IsLetter)
		pattern.WriteString(text)
		id.WriteString(name)
	}
	if whole && id.Len() <= MaxText {
		fallback := parts.Any(func(a *value.Atom) bool { return a.Fallback })
		return value.Of(&value.Atom{Kind: value.Const, Type: t, Origin: at, Text: id.String(), Parts: parts, Fallback: fallback})
	}
	out := c.Derive(parts, t, at)
	if id.Len() <= MaxText {
		if !strings.Contains(id.String(), noID) {
			out.Opaque.ID = id.String()
		}
		if constant {
			out.Opaque.Pattern = pattern.String()
		}
	}
	if fresh := out.Opaque.Fresh; constant && fresh != nil && fresh.What == Counter {
		// Two texts that are spelt from one counter, such as a key and a greeting, are not one value.
		out.Opaque.Fresh = &value.Fresh{What: Counter, Born: fresh.Born, From: fresh}
	}
	out.Opaque.NonNil = strings.Trim(pattern.String(), "*") != ""
	return value.Of(out)
}

// Text returns a constant string.
func Text(s string, at value.Origin) value.Alt {
	return value.Alt{Atom: &value.Atom{Kind: value.Const, Type: value.StringType, Origin: at, Text: s}}
}

// Parse returns the constant of type t that a text spells, or nil.
func Parse(spelling string, t *ir.Type, at value.Origin) *value.Atom {
	a := &value.Atom{Kind: value.Const, Type: t, Origin: at}
	var err error
	switch {
	case t.Kind == reflect.String:
		a.Text = spelling
	case t.Kind == reflect.Bool:
		var b bool
		b, err = strconv.ParseBool(spelling)
		a.Int = value.Bool(b, at).Int
	case t.IsInteger():
		a.Int, err = strconv.ParseInt(spelling, 10, 64)
	default:
		return nil
	}
	if err != nil {
		return nil
	}
	return a
}
