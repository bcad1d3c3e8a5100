package flow

import (
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// modelled gives the results of the library functions through which topics, keys and settings commonly pass.
func (m *machine) modelled(sym *ir.Symbol, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) ([]value.Value, bool) {
	if results, ok := m.configure(sym, args, at, t); ok {
		return results, true
	}
	result := firstResult(t)
	var v value.Value
	switch sym.Pkg {
	case "context":
		return m.deriveContext(sym.Name, args, at, t)
	case "sync":
		if results, ok := m.synchronise(sym.Name, args, at); ok {
			return results, true
		}
	case "strconv":
		if hasPrefix(sym.Name, "Atoi", "ParseInt", "ParseUint", "ParseBool") {
			return m.parseNumber(args[0], t, at), true
		}
		if hasPrefix(sym.Name, "Itoa", "FormatInt", "FormatUint", "FormatBool") {
			v = m.combine(args[:1], func(number value.Value) value.Value { return m.concat(number, result, at) })
		}
	case "fmt":
		v = m.print(sym.Name, args, result, at)
	case "strings":
		v = m.editString(sym.Name, args, result, at)
	case "cmp":
		if options, ok := m.spread(args[0]); ok && sym.Name == "Or" && len(options) > 0 {
			v = m.firstNonZero(options, at)
		}
	case "slices", "maps", "bytes":
		v = m.collect(sym, args, result, at)
	default:
		// Such as aws.String and lo.ToPtr.
		if len(args) == 1 && receiver.Atom == nil && result.Kind == reflect.Pointer && result.Elem.Kind == args[0][0].Type.Kind && result.Elem.Kind != reflect.Struct {
			v = value.Of(pointerTo(m.heap.NewCell(result.Elem, args[0]), at))
		}
	}
	if client.Wakes(sym) {
		m.task.signals++
	}
	if blocks(sym) {
		m.Wait()
	}
	return []value.Value{v}, v != nil
}

func (m *machine) print(name string, args []value.Value, t *ir.Type, at value.Origin) value.Value {
	switch name {
	case "Sprintf":
		return m.format(args[0], args[1], t, at)
	case "Appendf":
		if args[0].All((*value.Atom).IsZero) {
			return m.format(args[1], args[2], t, at)
		}
	case "Sprint":
		return m.join(args[0], value.Value{text("", at)}, t, at)
	}
	return nil
}

func (m *machine) editString(name string, args []value.Value, t *ir.Type, at value.Origin) value.Value {
	var edit func(s []string) string
	switch name {
	case "Join":
		return m.join(args[0], args[1], t, at)
	case "Split":
		return m.split(args, t, at)
	case "EqualFold":
		return m.combine(args, func(operands value.Value) value.Value {
			if operands.All(isConst) {
				return known(strings.EqualFold(operands[0].Text, operands[1].Text), operands, at)
			}
			return m.ordered(token.EQL, operands, at)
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
	return m.transform(args, t, at, edit)
}

// firstNonZero is cmp.Or.
func (m *machine) firstNonZero(options []value.Value, at value.Origin) value.Value {
	if len(options) == 1 {
		return options[0]
	}
	rest := m.firstNonZero(options[1:], at)
	var out value.Value
	for _, a := range options[0] {
		for _, empty := range m.isEmpty(value.Alt{Atom: a.Atom}, at).Under(a.When) {
			if empty.Int == 1 {
				out = append(out, rest.Under(empty.When)...)
			} else {
				out = append(out, value.Value{a}.Under(empty.When)...)
			}
		}
	}
	return m.heap.Join(out)
}

func (m *machine) collect(sym *ir.Symbol, args []value.Value, t *ir.Type, at value.Origin) value.Value {
	switch sym.String() {
	case "slices.Clone", "slices.Values", "slices.All", "slices.Backward", "slices.Collect", "slices.Clip", "slices.Grow", "bytes.Clone":
		return args[0]
	case "slices.Concat":
		if lists, ok := m.spread(args[0]); ok && len(lists) > 0 && !t.IsBytes() {
			return m.joinLists(lists, t, at)
		}
	case "slices.Chunk": // each chunk stands for the whole
		return value.Of(&value.Atom{Kind: value.List, Type: t, Origin: at, Elems: []value.Elem{{Cell: m.heap.NewCell(args[0][0].Type, args[0]), Many: true}}})
	case "maps.Clone":
		return args[0].Map(func(a value.Alt) *value.Atom {
			if a.Kind != value.Map {
				return a.Atom
			}
			return m.heap.Clone(a.Object).Atom()
		})
	case "maps.Copy":
		m.Each(args[1], func(from value.Alt) {
			for _, it := range m.items(from.Atom, value.StringType, ir.Invalid, at) {
				m.when(it.when, func() { m.Put(args[0], it.key, it.value, value.Origin{}) })
			}
		})
		return m.unknown(t, at)
	}
	return nil
}

// synchronise handles the containers and run-once helpers of package sync.
func (m *machine) synchronise(name string, args []value.Value, at value.Origin) ([]value.Value, bool) {
	switch name {
	case "Once.Do":
		saved := m.repeat
		m.repeat = nil
		m.call(args[0], nil, at, ir.Invalid)
		m.repeat, m.dead = saved, false
		return nil, true
	case "OnceValue", "OnceValues", "OnceFunc":
		return []value.Value{args[0].Map(func(a value.Alt) *value.Atom {
			once := m.heap.Unknown(a.Type, at)
			once.Opaque.NonNil, once.Opaque.Handle = true, &memoized{fn: value.Value{a}}
			return once
		})}, true
	}
	return nil, false
}

// memoized is the state of a function made by sync.OnceValue.
type memoized struct {
	fn      value.Value
	results []value.Value
}

func (m *machine) callOnce(once *memoized, at value.Origin, t *ir.Type) []value.Value {
	if once.results == nil {
		saved := m.repeat
		m.repeat = nil
		once.results = m.complete(m.call(once.fn, nil, at, t), t, at)
		m.repeat = saved
	}
	return once.results
}

// The sources of fresh values.
const (
	counter = "a counter"
	clock   = "the clock"
	random  = "a random number"
	newID   = "a new ID"
)

func (m *machine) fresh(a *value.Atom, what string) *value.Atom {
	a.Opaque.Fresh = &value.Fresh{What: what, Born: m.heap.Now()}
	return a
}

// freshness returns what makes each result of a library function differ from the last, or "".
func freshness(sym *ir.Symbol) string {
	switch name := sym.Base(); packageName(sym.Pkg) {
	case "time":
		if sym.Name == "Now" {
			return clock
		}
	case "rand":
		if hasPrefix(name, "Int", "Uint", "Float", "Text") || name == "N" {
			return random
		}
	case "uuid", "xid", "ksuid", "ulid", "go-nanoid", "shortuuid", "cuid", "snowflake":
		// Versions 3 and 5 are hashes of a name.
		if hasPrefix(name, "New", "MustNew", "Make", "Generate") && !slices.Contains([]string{"NewV3", "NewV5", "NewMD5", "NewSHA1", "NewHash", "NewNode"}, name) {
			return newID
		}
	case "atomic":
		if hasPrefix(name, "Add") {
			return counter
		}
	case "watermill":
		if hasPrefix(name, "NewUUID", "NewULID", "NewShortUUID") {
			return newID
		}
	}
	return ""
}

// carryFresh marks the first result as fresh if the call makes such a value or only reshapes one, and reports whether it does.
func (m *machine) carryFresh(sym *ir.Symbol, receiver value.Alt, args, results []value.Value) bool {
	if len(args) > 0 && args[0][0].Kind == value.Unknown && args[0][0].Type.IsBytes() && len(args[0]) == 1 { // it may fill a buffer
		switch buffer := args[0][0].Atom; {
		case packageName(sym.Pkg) == "rand" && sym.Base() == "Read":
			m.fresh(buffer, random)
			return true
		case sym.Pkg == "encoding/binary" && hasPrefix(sym.Base(), "Put") && args[1].All(isFresh):
			buffer.Opaque.Fresh = args[1][0].Opaque.Fresh
			return true
		}
	}
	if len(results) == 0 {
		return false
	}
	result := results[0][0].Atom
	if what := freshness(sym); what != "" {
		if m.fresh(result, what); what == counter && receiver.Atom == nil {
			m.overwrite(args[0], result.Origin, false)
		}
		return true
	}
	inputs := slices.Concat(args...)
	if receiver.Atom != nil {
		inputs = append(m.pointees(value.Value{receiver}), inputs...)
	}
	name := sym.Base()
	reshapes := hasPrefix(name, "String", "Unix", "UTC", "Local", "Bytes", "Must", "Hex", "MarshalBinary", "MarshalText", "EncodeToString", "Nano", "Append") ||
		name == "Format" && inputs.Any(func(a *value.Atom) bool { return strings.Contains(a.Text, "05") }) // a layout with seconds
	if !reshapes {
		return false
	}
	inputs = inputs.Where(func(a value.Alt) bool { return !a.Type.IsError() })
	derived := m.derive(inputs, result.Type, result.Origin)
	result.Opaque.Fresh, result.Opaque.Few = derived.Opaque.Fresh, derived.Opaque.Few
	if name == "String" || name == "Bytes" {
		result.Parts, result.Opaque.Open = inputs, derived.Opaque.Open
	}
	return result.Opaque.Fresh != nil
}
