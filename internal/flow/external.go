package flow

import (
	"go/token"
	"hash/maphash"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file says what code that is not followed may do with what it is given.

// external calls a function or method whose body is not followed.
func (m *machine) external(sym *ir.Symbol, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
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

// callback is a function that unknown code may call.
type callback struct {
	closure *value.Closure
	run     func() // once
	results []value.Value
}

func (m *machine) newCallback(c *value.Closure, at value.Origin) *callback {
	cb := &callback{closure: c}
	started := false
	task := m.postpone(func() {
		args := m.parameters(c.Body, true)
		if c.Recv != nil {
			args[0] = m.resolve(c.Recv, c.Body.Recv)
		}
		cb.results = m.handle(c, args, true)
		for _, result := range cb.results {
			m.hold(result)
			if result.Any(func(a *value.Atom) bool { return a.Kind == value.Func }) { // middleware returns the handler
				m.escape(result, nil, at)
			}
		}
	})
	cb.run = func() {
		if !started {
			started = true
			task()
		}
	}
	return cb
}

// Callback implements client.Host.
func (m *machine) Callback(fn value.Value, at value.Origin) { m.escape(fn, nil, at) }

// callLater arranges for a function that unknown code has been given to be run.
func (m *machine) callLater(fn *value.Atom, at value.Origin) {
	c := fn.Closure
	if c.Lookup { // a method value of an interface
		for _, receiver := range c.Recv {
			m.callMethodsLater(receiver.Atom, []string{c.Sym.Base()}, at)
		}
		return
	}
	if c.Body == nil || m.index.funcs[c.Body] == nil {
		return
	}
	t := c.Body.Type
	if len(t.Params) == 0 && !slices.ContainsFunc(t.Results, func(r *ir.Type) bool { return !r.IsError() }) && at.Node != nil && at.Node.Op == ir.Call {
		m.spawn(func() { m.callClosure(c, nil, at, ir.Invalid) }) // as by WaitGroup.Go or a retry helper
		return
	}
	if changesCaptured(c.Body) && !m.isHandler(c.Body, false) && at.Node != nil && at.Node.Op == ir.Call {
		// As in a transaction or a walk, the code that follows looks at what it has done.
		m.maybe(func() {
			m.within(&scope{at: at, callback: true}, func() { m.invoke(c, m.parameters(c.Body, true), at, ir.Invalid) })
		})
		return
	}
	key := signature(maphash.Comparable(seed, c.Body), value.Of(fn), 0)
	if m.callbacks[key] != nil || m.handedOver[c.Body] > maxInstances {
		return
	}
	m.handedOver[c.Body]++
	cb := m.newCallback(c, at)
	m.callbacks[key] = cb
	for _, result := range t.Results {
		if named := result.Deref(); m.index.packages[named.Pkg] != nil || m.index.clients[named.Pkg] != nil {
			m.providers[named.Ref()] = append(m.providers[named.Ref()], cb)
		}
	}
	if m.index.relevant(c.Body) {
		m.queue = append(m.queue, cb.run)
	}
}

// changesCaptured reports whether a function literal assigns a variable of the function around it, or calls one, which may.
func changesCaptured(fn *ir.Func) (found bool) {
	captured := func(n *ir.Node) bool { return n.Op == ir.Local && slices.Contains(fn.Free, int(n.Int)) }
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		found = found || n.Op == ir.Call && captured(n.Kids[0]) || slices.ContainsFunc(n.Targets(), func(target *ir.Node) bool { return captured(target.Root()) })
		return !found && n.Op != ir.Closure
	})
	return found
}

// callMethodsLater does so for an object's relevant methods: those named, or else all that are exported.
func (m *machine) callMethodsLater(receiver *value.Atom, names []string, at value.Origin) {
	for _, fn := range m.index.ofType[receiver.Type.Deref().Ref()] {
		name := ir.Ref{Name: fn.Name}.Base()
		if len(names) > 0 && !slices.Contains(names, name) || len(names) == 0 && !token.IsExported(name) || fn.At.Class == source.Dependency {
			continue
		}
		self := value.Of(receiver)
		if fn.Recv.Kind != reflect.Pointer {
			self = m.pointees(self)
		} else if receiver.Type.Kind != reflect.Pointer {
			continue
		}
		m.callLater(&value.Atom{Kind: value.Func, Type: fn.Type, Closure: &value.Closure{Body: fn, Recv: self}}, value.Origin{Frame: at.Frame})
	}
}

// escape notes that unknown code has been given v, and may call the named methods, or any, of the objects in it.
func (m *machine) escape(v value.Value, methods []string, at value.Origin) {
	m.keep(v)
	m.reveal(v, at, func(a *value.Atom) {
		if a.Kind != value.Unknown && a.Kind != value.Nil {
			m.callMethodsLater(a, methods, at)
		}
	})
}

// expose notes that a caller outside the program gets v.
func (m *machine) expose(v value.Value, at value.Origin) {
	m.reveal(v, at, func(a *value.Atom) {
		if a.Kind == value.Struct {
			if p, ok := a.Object.Handle.(*client.Producer); ok { // its settings are fields
				p.Model.Open = true
			}
		}
	})
}

// reveal visits what other packages can get at through v, and gives up what is known only while it stays private.
func (m *machine) reveal(v value.Value, at value.Origin, visit func(*value.Atom)) {
	m.share(v)
	value.Reach(v, func(a *value.Atom, field string, depth int) bool {
		if depth > 3 || field != "" && !token.IsExported(field) {
			return false
		}
		visit(a)
		if p := producerIn(a); p != nil {
			p.Escapes = true
			return false
		}
		switch a.Kind {
		case value.Chan:
			a.Channel.Escaped = true
		case value.Func:
			m.callLater(a, at)
			return false
		}
		return true
	})
}

func producerIn(a *value.Atom) *client.Producer {
	state := a.Handle()
	if a.Kind == value.Struct {
		state = a.Object.Handle
	}
	p, _ := state.(*client.Producer)
	return p
}

// cause returns the unknown value whose parts take the place of what is overwritten.
func (m *machine) cause(open bool, at value.Origin) *value.Atom {
	a := m.heap.Unknown(ir.Invalid, at)
	a.Opaque.Open = open
	return a
}

// overwrite lets unknown code write through the pointers in v.
func (m *machine) overwrite(v value.Value, at value.Origin, clientsToo bool) {
	if v.Any(func(a *value.Atom) bool {
		return a.Kind == value.Pointer || a.Kind == value.List || a.Kind == value.Map
	}) {
		m.overwriteWith(v, m.cause(false, at), clientsToo, 0)
	}
}

func (m *machine) overwriteWith(v value.Value, cause *value.Atom, clientsToo bool, depth int) {
	for _, a := range v {
		switch {
		case depth > 4:
		case a.Kind == value.Pointer:
			m.overwriteCell(a.Cell, value.Of(cause.Retyped(a.Cell.Type)), clientsToo, depth)
		case a.Kind == value.List:
			for i, e := range a.Elems {
				m.overwriteWith(e.Cell.Value(), m.heap.Part(cause, string(rune(i)), ir.Invalid), clientsToo, depth+1)
			}
		case a.Kind == value.Map && clientsToo && m.index.clients[a.Type.Pkg] != nil:
			m.forgetEntries(a.Object, cause)
		}
	}
}

// overwriteCell replaces what a cell holds by a run-time value. A value that was
// put there beforehand stays as the default, as when a file is decoded over defaults.
func (m *machine) overwriteCell(cell *value.Cell, replacement value.Value, clientsToo bool, depth int) {
	old, unknown := cell.Value(), replacement[len(replacement)-1].Atom
	if cell.Sym != nil && m.index.clients[cell.Sym.Pkg] != nil && len(old) > 0 && old[0].Kind != value.Struct {
		if !(cell.Sym.Name == "Topic" && !old[0].IsZero()) {
			m.heap.Store(cell, replacement)
		}
		return
	}
	for _, a := range old {
		switch {
		case a.Kind == value.Struct:
			m.overwriteObject(a.Object, unknown, clientsToo, depth)
		case a.Kind == value.Map && m.index.clients[a.Type.Pkg] == nil:
			m.heap.Store(a.Object.Rest, value.Of(unknown))
		default:
			m.overwriteWith(value.Value{a}, unknown, clientsToo && a.Kind == value.Map, depth+1)
		}
	}
	switch {
	case len(old) == 0 || old.All((*value.Atom).IsZero):
		m.heap.Store(cell, replacement)
	case old.Any(isConst) && !old.Any(func(a *value.Atom) bool { return a.Kind == value.Unknown }):
		m.heap.Store(cell, m.withDefault(unknown, old, value.Implied))
	}
}

func (m *machine) overwriteObject(o *value.Object, whole *value.Atom, clientsToo bool, depth int) {
	isClient := m.index.clients[o.Type.Pkg] != nil
	if depth > 4 || isClient && (!clientsToo || o.Handle != nil && depth > 0) {
		return
	}
	m.heap.Store(o.Rest, value.Of(whole))
	for _, e := range o.Entries {
		switch {
		case isClient && e.Cell.Sym == nil: // a default that the client has put there
			e.Cell.Sym = &ir.Symbol{Ref: ir.Ref{Pkg: o.Type.Pkg, Name: e.Name}}
		case e.Cell.Sym == nil || !token.IsExported(e.Name) && m.index.packages[o.Type.Pkg] != nil && !e.Cell.Value().All((*value.Atom).IsZero):
			continue
		}
		m.overwriteCell(e.Cell, m.unknownField(whole, e.Cell.Sym, e.Cell.Type), clientsToo && isClient, depth+1)
	}
}
