package library

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

func stringsNatives() natives {
	table := searching(map[string]any{
		"HasPrefix": strings.HasPrefix, "HasSuffix": strings.HasSuffix, "EqualFold": strings.EqualFold, "Compare": strings.Compare,
		"Contains": strings.Contains, "ContainsRune": strings.ContainsRune, "ContainsAny": strings.ContainsAny, "Count": strings.Count,
		"Index": strings.Index, "IndexByte": strings.IndexByte, "IndexRune": strings.IndexRune, "IndexAny": strings.IndexAny,
		"LastIndex": strings.LastIndex, "LastIndexByte": strings.LastIndexByte,
		"Cut": strings.Cut, "CutPrefix": strings.CutPrefix, "CutSuffix": strings.CutSuffix, "Split": strings.Split, "SplitN": strings.SplitN,
		"SplitAfter": strings.SplitAfter,
		"Trim":       strings.Trim, "TrimLeft": strings.TrimLeft, "TrimRight": strings.TrimRight,
		"TrimPrefix": strings.TrimPrefix, "TrimSuffix": strings.TrimSuffix, "Replace": strings.Replace, "ReplaceAll": strings.ReplaceAll,
	})
	maps.Copy(table, pure(map[string]any{
		"ToLower": strings.ToLower, "ToUpper": strings.ToUpper, "TrimSpace": strings.TrimSpace,
		"Fields": strings.Fields, "Join": strings.Join, "Clone": strings.Clone,
	}))
	addTextIterators(table, func(text string) []string { return slices.Collect(strings.Lines(text)) })
	addBuffer(table, "Builder")
	return table
}

func bytesNatives() natives {
	table := searching(map[string]any{
		"HasPrefix": bytes.HasPrefix, "HasSuffix": bytes.HasSuffix, "Equal": bytes.Equal, "EqualFold": bytes.EqualFold, "Compare": bytes.Compare,
		"Contains": bytes.Contains, "ContainsRune": bytes.ContainsRune, "ContainsAny": bytes.ContainsAny, "Count": bytes.Count,
		"Index": bytes.Index, "IndexByte": bytes.IndexByte, "IndexRune": bytes.IndexRune, "IndexAny": bytes.IndexAny,
		"LastIndex": bytes.LastIndex, "LastIndexByte": bytes.LastIndexByte,
		"Cut": bytes.Cut, "CutPrefix": bytes.CutPrefix, "CutSuffix": bytes.CutSuffix, "Split": bytes.Split, "SplitN": bytes.SplitN,
		"SplitAfter": bytes.SplitAfter,
		"Trim":       bytes.Trim, "TrimLeft": bytes.TrimLeft, "TrimRight": bytes.TrimRight,
		"TrimPrefix": bytes.TrimPrefix, "TrimSuffix": bytes.TrimSuffix, "Replace": bytes.Replace, "ReplaceAll": bytes.ReplaceAll,
	})
	maps.Copy(table, pure(map[string]any{
		"ToLower": bytes.ToLower, "ToUpper": bytes.ToUpper, "TrimSpace": bytes.TrimSpace,
		"Fields": bytes.Fields, "Join": bytes.Join, "Clone": bytes.Clone,
	}))
	addTextIterators(table, func(text []byte) [][]byte { return slices.Collect(bytes.Lines(text)) })
	addBuffer(table, "Buffer")
	return table
}

// searching is pure, for functions that look for their second argument in the first.
func searching(functions map[string]any) natives {
	table := pure(functions)
	for name, native := range table {
		table[name] = func(m *eval.Machine, args []eval.Value) eval.Value {
			subject, sought := m.Text(args[0]), args[1]
			if sought.Kind() == reflect.Slice {
				sought = m.Text(sought)
			}
			m.Compared(subject, sought)
			m.Compared(sought, subject)
			return native(m, args)
		}
	}
	return table
}

// writer returns the methods that add to the string in the variable.
func writer(content *eval.Value) eval.Methods {
	add := func(m *eval.Machine, text eval.Value) {
		m.Spend(len(content.Text()) + len(text.Text()))
		m.Store(content, eval.Derive(eval.String(content.Text()+text.Text()), *content, text))
	}
	write := func(m *eval.Machine, args []eval.Value) eval.Value {
		text := m.Text(args[0])
		add(m, text)
		return eval.Tuple(eval.Derive(eval.Int(int64(len(text.Text()))), text), eval.Value{})
	}
	return eval.Methods{
		"Write": write, "WriteString": write,
		"WriteByte": func(m *eval.Machine, args []eval.Value) eval.Value {
			add(m, m.Text(eval.Slice(args)))
			return eval.Value{}
		},
		"Reset": func(m *eval.Machine, _ []eval.Value) eval.Value {
			m.Store(content, eval.Value{})
			return eval.Value{}
		},
	}
}

// addBuffer adds the methods that strings.Builder and bytes.Buffer share.
func addBuffer(table natives, typeName string) {
	content := func(m *eval.Machine, args []eval.Value) *eval.Value { return m.Field(m.Deref(args[0]), "content") }
	for name := range writer(nil) {
		table[typeName+"."+name] = func(m *eval.Machine, args []eval.Value) eval.Value {
			return writer(content(m, args))[name](m, args[1:])
		}
	}
	table[typeName+".Grow"] = eval.Returns(eval.Value{})
	table[typeName+".String"] = func(m *eval.Machine, args []eval.Value) eval.Value { return *content(m, args) }
	table[typeName+".Bytes"] = func(m *eval.Machine, args []eval.Value) eval.Value { return m.Bytes(*content(m, args)) }
	table[typeName+".Len"] = func(m *eval.Machine, args []eval.Value) eval.Value {
		text := *content(m, args)
		return eval.Derive(eval.Int(int64(len(text.Text()))), text)
	}
}

func writeString(m *eval.Machine, args []eval.Value) eval.Value {
	return m.CallMethod(args[0], "Write", m.Bytes(args[1]))
}

func fmtNatives() natives {
	sprint := func(m *eval.Machine, args []eval.Value) eval.Value {
		operands, from := printable(m, args[0])
		return eval.Derive(eval.String(fmt.Sprint(operands...)), from)
	}
	writing := func(format eval.Native) eval.Native {
		return func(m *eval.Machine, args []eval.Value) eval.Value {
			return writeString(m, []eval.Value{args[0], format(m, args[1:])})
		}
	}
	printed := eval.Returns(eval.Unknown("the result of printing"))
	return natives{
		"Sprintf": sprintf, "Sprint": sprint, "Fprintf": writing(sprintf), "Fprint": writing(sprint), "Errorf": newError,
		"Print": printed, "Printf": printed, "Println": printed,
	}
}

// unprintable matches the verbs that need a value's real type, and widths that could fill memory.
var unprintable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z%]*(\d{3}|[*#Tp])`) })

func sprintf(m *eval.Machine, args []eval.Value) eval.Value {
	format := args[0].Text()
	m.Spend(4 * len(format))
	operands, from := printable(m, args[1])
	unevaluated := eval.Unknown("a format that is not evaluated")
	if len(format) > maxOperand || unprintable().MatchString(format) {
		return unevaluated
	}
	text := fmt.Sprintf(format, operands...)
	m.Spend(len(text))
	if strings.Contains(text, "%!") { // fmt's complaint about a verb names the operand's real type
		return eval.Derive(args[0], from, unevaluated)
	}
	return eval.Derive(eval.String(text), args[0], from)
}

// printable converts the operands of a format. The second result has their marks, and is unknown if one cannot be converted.
func printable(m *eval.Machine, list eval.Value) (operands []any, from eval.Value) {
	c := realCall{m: m, from: eval.Derive(eval.Value{}, list)}
	for _, v := range list.Elems() {
		var t reflect.Type
		switch kind := v.Kind(); {
		case !v.Known() || kind == reflect.Invalid || m.HasMethod(v, "String") || m.HasMethod(v, "Error") || m.HasMethod(v, "Format"):
		case kind == reflect.String:
			t = reflect.TypeFor[string]()
		case v.Type.IsBytes():
			t = reflect.TypeFor[[]byte]()
		case v.Type.Pkg != "": // it may have a String method in a library
		case kind == reflect.Bool:
			t = reflect.TypeFor[bool]()
		case v.Type.IsInteger() && kind <= reflect.Int64:
			t = reflect.TypeFor[int64]()
		case v.Type.IsInteger():
			t = reflect.TypeFor[uint64]()
		case kind == reflect.Array && v.Type.Elem.Kind == reflect.Uint8:
			v, t = m.SliceOf(v), reflect.TypeFor[[]byte]()
		}
		if t == nil {
			return nil, eval.Derive(c.from, v, eval.Unknown("a value that is not formatted in evaluation"))
		}
		operands = append(operands, c.toGo(v, t).Interface())
	}
	return operands, c.from
}
