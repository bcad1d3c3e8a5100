package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file handles the calls of code that is not followed, judging by its names what it may do.

// external calls a function or method whose body is not followed.
func (m *machine) external(sym *ir.Symbol, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	if receiver.Atom != nil && receiver.Kind == value.Pointer && receiver.Cell.Value().All(isConst) { // such as UnmarshalText
		m.overwrite(value.Value{receiver}, at, true)
	}
	if c := m.index.clients[sym.Pkg]; c != nil {
		call := m.clientCall(c, sym.Ref, at, firstResult(t))
		call.Recv, call.Args = receiver, args
		if v := c.Interpret(call); v != nil {
			return []value.Value{v}
		}
		if sym.Base() == "Consume" || strings.HasPrefix(sym.Base(), "On") { // it is given a handler, not a setting
			m.handOver(args, at)
		}
		return m.symbolic(sym, receiver, args, at, t)
	}
	if results, ok := m.modelled(sym, receiver, args, at, t); ok {
		return results
	}
	if exits(sym) {
		m.dead = true
	}
	results := m.symbolic(sym, receiver, args, at, t)
	if isLogging(sym) || m.carryFresh(sym, receiver, args, results) {
		return results
	}
	if isPure(sym) {
		for _, arg := range args {
			m.share(arg)
		}
		return results
	}
	m.handOver(args, at)
	for i, arg := range args {
		if param := parameterType(at, i); len(param.Methods) == 0 || !m.hasRelevantMethods(arg) {
			m.overwrite(arg, at, decodes(sym))
		}
	}
	return results
}

func (m *machine) handOver(args []value.Value, at value.Origin) {
	for i, arg := range args {
		m.escape(arg, parameterType(at, i).Methods, at)
	}
}

func (m *machine) hasRelevantMethods(v value.Value) bool {
	return v.Any(func(a *value.Atom) bool { return len(m.index.ofType[a.Type.Deref().Ref()]) > 0 })
}

func parameterType(call value.Origin, i int) *ir.Type {
	if n := call.Node; n != nil && n.Op == ir.Call && i < len(n.Kids[0].Type.Params) {
		return n.Kids[0].Type.Params[i]
	}
	return ir.Invalid
}

// symbolic returns unknown results, of which the first remembers the call.
func (m *machine) symbolic(sym *ir.Symbol, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	results := m.unknowns(t, at)
	if len(results) == 0 {
		return nil
	}
	first := results[0][0]
	if receiver.Atom == nil {
		first.Opaque.Call, first.Opaque.Args = sym, append([]value.Value{}, args...)
	}
	name := sym.Base()
	first.Opaque.NonNil = m.index.clients[sym.Pkg] != nil && receiver.Atom == nil && !first.Type.IsError() ||
		strings.HasPrefix(name, "New") || name == "Errorf"
	for _, result := range results {
		if !result[0].Type.IsError() {
			result[0].Opaque.Open = slices.ContainsFunc(args, value.Value.Open) && m.index.clients[sym.Pkg] == nil && value.IsText(result[0].Type)
		}
	}
	return results
}

// callUnknown calls a function value, or a method of the user's own interface, that could be anything.
func (m *machine) callUnknown(fn *value.Atom, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	m.handOver(args, at)
	open := value.Of(fn).Open()
	for _, arg := range args {
		m.overwriteWith(arg, m.cause(open, at), true, 0)
	}
	results := m.unknowns(t, at)
	for _, result := range results {
		result[0].Opaque.Open = open && !result[0].Type.IsError()
	}
	return results
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// packageName returns the last element of an import path that is not a major version.
func packageName(pkg string) string {
	name := path.Base(pkg)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		name = path.Base(path.Dir(pkg))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go."), ".")
	return name
}

func isLogging(sym *ir.Symbol) bool {
	switch packageName(sym.Pkg) {
	case "log", "slog", "zap", "zerolog", "logrus", "klog", "glog", "logr", "hclog":
		return true
	}
	return hasPrefix(sym.Base(), "Print", "Fprint", "Debug", "Info", "Warn", "Error", "Fatal", "Panic", "Trace")
}

func exits(sym *ir.Symbol) bool {
	return sym.Ref == ir.Ref{Pkg: "os", Name: "Exit"} || hasPrefix(sym.Base(), "Fatal", "Panic") && packageName(sym.Pkg) != "zerolog" && sym.Pkg != "testing"
}

// blocks reports whether a library function waits for something.
func blocks(sym *ir.Symbol) bool {
	name := sym.Base()
	return name == "Sleep" || name == "Acquire" || hasPrefix(name, "Wait", "ListenAndServe", "Serve")
}

// isPure reports whether a library function neither changes nor keeps what it is given.
func isPure(sym *ir.Symbol) bool {
	switch sym.Pkg {
	case "errors":
		return sym.Name != "As"
	case "fmt":
		return !strings.Contains(sym.Name, "can")
	case "strconv", "math", "unicode", "unicode/utf8", "path", "path/filepath", "net/url":
		return true
	case "strings", "bytes":
		return !strings.HasSuffix(sym.Name, "Func")
	case "time":
		return sym.Name != "AfterFunc"
	}
	return isLogging(sym) || hasPrefix(sym.Base(), "Marshal", "Encode", "Validate", "JSON")
}

// decodes reports whether a library function fills in whatever it is given, a client's own structs included.
func decodes(sym *ir.Symbol) bool {
	return sym.Pkg == "reflect" || hasPrefix(strings.TrimPrefix(sym.Base(), "Must"), "Unmarshal", "Decode", "Parse", "Process", "Load", "Merge", "Copy", "Bind", "Read")
}
