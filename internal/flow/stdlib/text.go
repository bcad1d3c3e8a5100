package stdlib

import (
	"fmt"
	"go/token"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

func (l *Library) print(c Call) value.Value {
	switch args := c.Args; c.Func.Name {
	case "Sprintf":
		return l.format(args[0], args[1], c.result(), c.At)
	case "Appendf":
		if args[0].All((*value.Atom).IsZero) {
			return l.format(args[1], args[2], c.result(), c.At)
		}
	case "Sprint":
		if operands, ok := l.Spread(args[0]); ok {
			layout := ""
			for i, operand := range operands {
				if i > 0 && operand[0].Type.Kind != reflect.String && operands[i-1][0].Type.Kind != reflect.String {
					layout += " "
				}
				layout += "%v"
			}
			return l.format(value.Value{calc.Text(layout, c.At)}, args[0], c.result(), c.At)
		}
	}
	return nil
}

// format is fmt.Sprintf. Package fmt itself spells the constants.
func (l *Library) format(layout, list value.Value, t *ir.Type, at value.Origin) value.Value {
	args, ok := l.Spread(list)
	if !ok {
		return value.Of(l.Derive(slices.Concat(layout, list), t, at))
	}
	for i, arg := range args {
		if arg.Any(isNamedConstant) && callsString(layout, i, len(args)) {
			args[i] = l.stringified(arg, at)
		}
	}
	return l.Combine(append([]value.Value{layout}, args...), func(operands value.Value) value.Value {
		if operands[0].Kind != value.Const || ownVerb.MatchString(operands[0].Text) {
			return value.Of(l.Derive(operands, t, at))
		}
		var parts value.Value
		fields := make([]any, len(operands)-1)
		for i, a := range operands[1:] {
			fields[i] = field(func(verb string) {
				parts = append(parts, l.formatted(a, verb, at))
			})
		}
		texts := strings.Split(fmt.Sprintf(operands[0].Text, fields...), fieldMark)
		if len(texts) != len(parts)+1 || strings.Contains(strings.Join(texts, ""), "%!") { // a width from an argument, or a mistake
			return value.Of(l.Derive(operands, t, at))
		}
		var whole value.Value
		for i, text := range texts {
			if whole = append(whole, respelt(operands[0], text)); i < len(parts) {
				whole = append(whole, parts[i])
			}
		}
		return l.Concat(whole, t, at)
	})
}

func isNamedConstant(a *value.Atom) bool { return a.Kind == value.Const && a.Type.Name != "" }

// callsString reports whether a layout prints argument i of count by its String method, as %v does and %d does not.
func callsString(layout value.Value, i, count int) bool {
	text, ok := layout.Constant()
	if !ok {
		return true
	}
	calls := false
	fields := slices.Repeat([]any{field(func(string) {})}, count)
	fields[i] = field(func(verb string) { calls = calls || strings.ContainsAny(verb, "vsqxX") })
	fmt.Fprintf(io.Discard, text.Text, fields...)
	return calls
}

// ownVerb matches the verbs for which fmt looks at the argument itself, and does not call its Format.
var ownVerb = regexp.MustCompile(`%[-+# .\d\[\]]*[Tp]`)

// field is an argument of Sprintf that reports the verb which it gets, and leaves a mark in the text.
type field func(verb string)

const fieldMark = "\x00"

func (f field) Format(state fmt.State, verb rune) {
	f(fmt.FormatString(state, verb))
	fmt.Fprint(state, fieldMark)
}

// formatted returns a as a verb prints it.
func (l *Library) formatted(a value.Alt, verb string, at value.Origin) value.Alt {
	if verb == "%v" || verb == "%s" && value.IsText(a.Type) || verb == "%d" && a.Type.IsInteger() {
		return a
	}
	if a.Kind != value.Const || len(verb) > len("%+0#99.99x") { // a longer verb may ask for a huge width
		a.Atom = l.Derive(value.Value{a}, value.StringType, at)
		return a
	}
	var operand any = a.Text
	if a.Type.Kind == reflect.Bool {
		operand = a.Int != 0
	} else if a.Type.IsInteger() {
		operand = a.Int
	}
	return respelt(a, fmt.Sprintf(verb, operand))
}

// respelt returns a constant with another text, and the same history.
func respelt(a value.Alt, text string) value.Alt {
	a.Atom = a.Retyped(value.StringType)
	a.Text, a.Int = text, 0
	return a
}

// stringified replaces the constants that have a String method by its result.
func (l *Library) stringified(v value.Value, at value.Origin) value.Value {
	var out value.Value
	for _, a := range v {
		spelt := value.Value{a}
		if a.Kind == value.Const {
			if results, ok := l.host.Method(value.Alt{Atom: a.Atom, Via: a.Via}, "String", at, value.StringType); ok {
				spelt = l.Complete(results, value.StringType, at)[0].Under(a.When)
			} else if a.Type.Ref() == (ir.Ref{Pkg: "time", Name: "Duration"}) {
				spelt[0] = respelt(a, time.Duration(a.Int).String())
			}
		}
		out = append(out, spelt...)
	}
	return l.OrUnknown(out, value.StringType, at)
}

// spell handles package strconv.
func (l *Library) spell(c Call) ([]value.Value, bool) {
	const decimal, greatestBase = 10, 36
	name, operands := c.Func.Name, c.Args
	switch {
	case hasPrefix(name, "Atoi", "ParseInt", "ParseUint", "ParseBool"):
		if len(operands) > 1 && !operands[1].All(func(base *value.Atom) bool { return calc.IsConst(base) && (base.Int == 0 || base.Int == decimal) }) {
			return nil, false
		}
		return l.parseNumber(operands[0], c.Type, c.At), true
	case !hasPrefix(name, "Itoa", "FormatInt", "FormatUint", "FormatBool"):
		return nil, false
	}
	return []value.Value{l.Combine(operands, func(operands value.Value) value.Value {
		number, base := operands[0], operands[len(operands)-1]
		switch {
		case len(operands) == 1 || base.Int == decimal:
		case operands.All(calc.IsConst) && 2 <= base.Int && base.Int <= greatestBase:
			number = respelt(number, strconv.FormatInt(number.Int, int(base.Int)))
		default:
			return value.Of(l.Derive(operands, c.result(), c.At))
		}
		return l.Concat(value.Value{number}, c.result(), c.At)
	})}, true
}

// parseNumber is strconv.Atoi and its relatives.
func (l *Library) parseNumber(spelling value.Value, t *ir.Type, at value.Origin) []value.Value {
	results := l.Unknowns(t, at)
	if len(results) != 2 {
		return results
	}
	results[1][0].Opaque.Setting = !slices.ContainsFunc(spelling, func(a value.Alt) bool { return a.Kind != value.Unknown || !a.Opaque.Setting })
	results[0] = spelling.Map(func(a value.Alt) *value.Atom {
		if number := calc.Parse(a.Text, calc.FirstResult(t), a.Origin); a.Kind == value.Const && number != nil {
			number.Fallback = a.Fallback
			return number
		}
		return l.Derive(value.Value{a}, calc.FirstResult(t), at)
	})
	return results
}

func (l *Library) editString(name string, args []value.Value, t *ir.Type, at value.Origin) value.Value {
	var edit func(s []string) string
	switch name {
	case "Join":
		return l.join(args[0], args[1], t, at)
	case "Split":
		return l.split(args, t, at)
	case "EqualFold":
		return l.Combine(args, func(operands value.Value) value.Value {
			if operands.All(calc.IsConst) {
				return calc.Known(strings.EqualFold(operands[0].Text, operands[1].Text), operands, at)
			}
			return l.Ordered(token.EQL, operands, at)
		})
	case "Clone":
		return args[0]
	case "ToLower":
		edit = func(s []string) string { return strings.ToLower(s[0]) }
	case "ToUpper":
		edit = func(s []string) string { return strings.ToUpper(s[0]) }
	case "TrimSpace":
		edit = func(s []string) string { return strings.TrimSpace(s[0]) }
	case "TrimPrefix":
		edit = func(s []string) string { return strings.TrimPrefix(s[0], s[1]) }
	case "TrimSuffix":
		edit = func(s []string) string { return strings.TrimSuffix(s[0], s[1]) }
	case "ReplaceAll":
		edit = func(s []string) string { return strings.ReplaceAll(s[0], s[1], s[2]) }
	default:
		return nil
	}
	return l.transform(args, t, at, edit)
}

// join is strings.Join.
func (l *Library) join(list, separator value.Value, t *ir.Type, at value.Origin) value.Value {
	elements, ok := l.Spread(list)
	if !ok || len(elements) == 0 {
		return value.Of(l.Derive(list, t, at))
	}
	var parts []value.Value
	for _, e := range elements {
		parts = append(parts, separator, e)
	}
	return l.Combine(parts[1:], func(parts value.Value) value.Value { return l.Concat(parts, t, at) })
}

// transform applies a function from strings to a string.
func (l *Library) transform(args []value.Value, t *ir.Type, at value.Origin, f func([]string) string) value.Value {
	return l.Combine(args, func(operands value.Value) value.Value {
		texts := make([]string, len(operands))
		for i, a := range operands {
			texts[i] = a.Text
		}
		if operands.All(calc.IsConst) {
			out := operands[0].Retyped(t)
			out.Text, out.Parts = f(texts), operands
			if len(out.Text) <= calc.MaxText {
				return value.Value{{Atom: out}}
			}
		}
		out := l.Derive(operands, t, at)
		if subject := operands[0]; subject.Kind == value.Unknown && (len(operands) == 1 || operands[1:].All(calc.IsConst)) {
			if texts[0] = subject.Opaque.Pattern; texts[0] != "" {
				out.Opaque.Pattern = f(texts)
			}
			out.Opaque.NonNil = subject.Opaque.NonNil
		}
		return value.Of(out)
	})
}

// split is strings.Split.
func (l *Library) split(args []value.Value, t *ir.Type, at value.Origin) value.Value {
	return l.Combine(args[:2], func(operands value.Value) value.Value {
		if !operands.All(calc.IsConst) || operands[1].Text == "" {
			return value.Of(l.Derive(operands, t, at))
		}
		list := &value.Atom{Kind: value.List, Type: t, Origin: at}
		for part := range strings.SplitSeq(operands[0].Text, operands[1].Text) {
			element := operands[0]
			element.Atom = element.Retyped(t.Elem)
			element.Text = part
			list.Elems = append(list.Elems, value.Elem{Cell: l.Heap.NewCell(t.Elem, value.Value{element})})
		}
		return value.Of(list)
	})
}
