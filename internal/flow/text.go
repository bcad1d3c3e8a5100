package flow

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxText bounds the strings that are computed. Kafka's limit for a topic's name is 249 bytes.
const maxText = 512

// derive returns an unknown value that is computed from the parts.
func (m *machine) derive(parts value.Value, t *ir.Type, at value.Origin) *value.Atom {
	out := m.heap.Unknown(t, at)
	out.Parts = parts
	m.share(parts.Where(func(a value.Alt) bool { return a.Kind != value.Unknown })) // a struct that is printed
	o := out.Opaque
	unknowns := parts.Where(func(a value.Alt) bool { return a.Kind != value.Const && a.Kind != value.Nil })
	for _, a := range unknowns {
		if a.Kind != value.Unknown {
			continue
		}
		part := a.Opaque
		o.Open = o.Open || part.Open
		if part.Awaits != nil {
			o.Awaits = part.Awaits
		}
		if len(unknowns) == 1 {
			o.Setting, o.Few = part.Setting, max(part.Few, m.few(a.Type))
		}
		// A clock or a UUID makes the whole differ each time; beside an ID, a counter is more likely to be part of it.
		if part.Fresh != nil && (len(unknowns) == 1 || part.Fresh.What != counter) {
			o.Fresh = part.Fresh
		}
	}
	return out
}

// printed returns a constant as fmt would print it.
func printed(a *value.Atom) (string, bool) {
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

// concat joins strings, keeping what is constant of them.
func (m *machine) concat(parts value.Value, t *ir.Type, at value.Origin) value.Value {
	var pattern, id strings.Builder
	constant, whole := false, true
	for _, a := range parts {
		text, ok := printed(a.Atom)
		name := text
		if !ok {
			text, name, whole = "*", "\x00?", false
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
	if whole && id.Len() <= maxText {
		fallback := parts.Any(func(a *value.Atom) bool { return a.Fallback })
		return value.Of(&value.Atom{Kind: value.Const, Type: t, Origin: at, Text: id.String(), Parts: parts, Fallback: fallback})
	}
	out := m.derive(parts, t, at)
	if id.Len() <= maxText {
		if !strings.Contains(id.String(), "\x00?") {
			out.Opaque.ID = id.String()
		}
		if constant {
			out.Opaque.Pattern = pattern.String()
		}
	}
	out.Opaque.NonNil = strings.Trim(pattern.String(), "*") != ""
	return value.Of(out)
}

func text(s string, at value.Origin) value.Alt {
	return value.Alt{Atom: &value.Atom{Kind: value.Const, Type: value.StringType, Origin: at, Text: s}}
}

// spread returns the elements of a list if it is known to have exactly those.
func (m *machine) spread(list value.Value) ([]value.Value, bool) {
	if len(list) != 1 || list[0].Kind != value.List || !exact(list[0].Elems) {
		return nil, false
	}
	out := make([]value.Value, len(list[0].Elems))
	for i, e := range list[0].Elems {
		out[i] = m.element(e.Cell, list[0].Origin)
	}
	return out, true
}

// format is fmt.Sprintf. It is exact for strings and for %d, and otherwise only tells which parts are constant.
func (m *machine) format(layout, list value.Value, t *ir.Type, at value.Origin) value.Value {
	args, ok := m.spread(list)
	if !ok {
		return nil
	}
	return m.combine(append([]value.Value{layout}, args...), func(operands value.Value) value.Value {
		if operands[0].Kind != value.Const {
			return value.Of(m.derive(operands, t, at))
		}
		piece := func(s string) value.Alt {
			a := operands[0]
			a.Atom = a.Retyped(value.StringType)
			a.Text = s
			return a
		}
		var parts value.Value
		rest, next := operands[0].Text, operands[1:]
		for {
			before, after, found := strings.Cut(rest, "%")
			parts = append(parts, piece(before))
			verb := strings.TrimLeft(after, "+-# 0123456789.[]*")
			if !found || verb == "" {
				return m.concat(append(parts, next...), t, at)
			}
			if rest = verb[1:]; verb[0] == '%' {
				parts = append(parts, piece("%"))
			} else if len(next) > 0 {
				parts, next = append(parts, m.printable(next[0], at)), next[1:]
			}
		}
	})
}

// printable hides a constant whose type has a String method, since that decides how it prints.
func (m *machine) printable(a value.Alt, at value.Origin) value.Alt {
	if body, _ := m.index.method(a.Type, "String"); body != nil && a.Kind == value.Const && a.Type.IsInteger() {
		a.Atom = m.derive(value.Value{a}, value.StringType, at)
	}
	return a
}

// join is strings.Join.
func (m *machine) join(list, separator value.Value, t *ir.Type, at value.Origin) value.Value {
	elements, ok := m.spread(list)
	if !ok || len(elements) == 0 {
		return nil
	}
	var parts []value.Value
	for _, e := range elements {
		parts = append(parts, separator, e)
	}
	return m.combine(parts[1:], func(parts value.Value) value.Value { return m.concat(parts, t, at) })
}

// transform applies a function from strings to a string.
func (m *machine) transform(args []value.Value, t *ir.Type, at value.Origin, f func([]string) string) value.Value {
	return m.combine(args, func(operands value.Value) value.Value {
		texts := make([]string, len(operands))
		for i, a := range operands {
			texts[i] = a.Text
		}
		if operands.All(isConst) {
			out := operands[0].Retyped(t)
			out.Text, out.Parts = f(texts), operands
			if len(out.Text) <= maxText {
				return value.Value{{Atom: out}}
			}
		}
		out := m.derive(operands, t, at)
		if subject := operands[0]; subject.Kind == value.Unknown && (len(operands) == 1 || operands[1:].All(isConst)) {
			if texts[0] = subject.Opaque.Pattern; texts[0] != "" {
				out.Opaque.Pattern = f(texts)
			}
			out.Opaque.NonNil = subject.Opaque.NonNil
		}
		return value.Of(out)
	})
}

// split is strings.Split.
func (m *machine) split(args []value.Value, t *ir.Type, at value.Origin) value.Value {
	return m.combine(args[:2], func(operands value.Value) value.Value {
		if !operands.All(isConst) || operands[1].Text == "" {
			return value.Of(m.derive(operands, t, at))
		}
		list := &value.Atom{Kind: value.List, Type: t, Origin: at}
		for part := range strings.SplitSeq(operands[0].Text, operands[1].Text) {
			element := operands[0]
			element.Atom = element.Retyped(t.Elem)
			element.Text = part
			list.Elems = append(list.Elems, value.Elem{Cell: m.heap.NewCell(t.Elem, value.Value{element})})
		}
		return value.Of(list)
	})
}

// parse returns the constant of type t that a text spells, or nil.
func parse(spelling string, t *ir.Type, at value.Origin) *value.Atom {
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

// parseNumber is strconv.Atoi and its relatives.
func (m *machine) parseNumber(spelling value.Value, t *ir.Type, at value.Origin) []value.Value {
	results := m.unknowns(t, at)
	if len(results) != 2 {
		return results
	}
	results[1][0].Opaque.Setting = !slices.ContainsFunc(spelling, func(a value.Alt) bool { return a.Kind != value.Unknown || !a.Opaque.Setting })
	results[0] = spelling.Map(func(a value.Alt) *value.Atom {
		if number := parse(a.Text, firstResult(t), a.Origin); a.Kind == value.Const && number != nil {
			number.Fallback = a.Fallback
			return number
		}
		return m.derive(value.Value{a}, firstResult(t), at)
	})
	return results
}
