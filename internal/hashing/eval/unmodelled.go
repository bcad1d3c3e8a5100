package eval

import (
	"path"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// unmodelled stands for a call of code that has neither a summary nor a native.
// Unless it only logs or counts, it may change whatever its arguments reach.
func (m *Machine) unmodelled(name ir.Ref, args []Value) Value {
	m.Spend(20)
	verb := firstWord(name.Base())
	if isFatal(verb) {
		m.Panic("it ends the process")
	}
	result := Unknown("the result of " + path.Base(name.String()))
	if name.Pkg == "" && len(args) > 0 {
		result = Derive(Value{}, args[0], Unknown("the method "+name.Base()))
	}
	for _, arg := range args {
		result = result.With(arg.Marks)
	}
	if hash := hashLibrary(name.Pkg); hash != "" {
		m.foreignHash, result = hash, result.With(FromHash)
	}
	if result.Marks&FromHash != 0 && result.Marks&FromKey != 0 && m.Trace.Hash == "" {
		m.Trace.Hash = m.foreignHash
	}
	if !m.world.observes(name.Pkg) && !isLogVerb(verb) {
		m.forget(result, args...)
	}
	return result
}

// forget makes unknown all that can be changed through the values. It returns origin, which is unknown.
func (m *Machine) forget(origin Value, values ...Value) Value {
	origin.Type = nil
	var pending []*Value
	seen := map[*Value]bool{}
	// An argument is a copy, so its own fields cannot change: only what they refer to.
	var parts func(v Value, change bool)
	visit := func(cell *Value, change bool) {
		m.Spend(4)
		if !change {
			parts(*cell, false)
		} else if !seen[cell] {
			seen[cell], pending = true, append(pending, cell)
		}
	}
	parts = func(v Value, change bool) {
		switch ref := v.ref.(type) {
		case *Value:
			visit(ref, true)
		case []Value:
			for i := range ref {
				visit(&ref[i], true)
			}
		case array:
			for i := range ref {
				visit(&ref[i], change)
			}
		case *record:
			if change {
				ref.rest = origin
			}
			for _, f := range ref.fields {
				visit(f.cell, change)
			}
		case *table:
			if ref.lost.Known() {
				ref.lost = origin
				for _, e := range ref.entries {
					visit(&e.value, true)
				}
			}
		case *function:
			for _, cell := range ref.free {
				visit(cell, true)
			}
			for i := range ref.receiver {
				visit(&ref.receiver[i], false)
			}
		case *object:
			if ref.state != nil {
				visit(ref.state, true)
			}
		}
	}
	for _, v := range values {
		parts(v, false)
	}
	for len(pending) > 0 {
		cell := pending[0]
		pending = pending[1:]
		parts(*cell, true)
		switch cell.ref.(type) {
		case array, *record:
		default:
			*cell = origin.With(cell.Marks)
		}
	}
	return origin
}

// firstWord returns the first word of an identifier, in lower case.
func firstWord(name string) string {
	if end := strings.IndexFunc(name[min(1, len(name)):], unicode.IsUpper); end >= 0 {
		name = name[:end+1]
	}
	return strings.ToLower(name)
}

// isVerb reports whether word is one of the verbs, with or without a suffix as in Printf.
func isVerb(word string, verbs ...string) bool {
	return slices.ContainsFunc(verbs, func(verb string) bool {
		suffix, ok := strings.CutPrefix(word, verb)
		return ok && (suffix == "" || suffix == "f" || suffix == "ln" || suffix == "w")
	})
}

func isLogVerb(word string) bool {
	return isVerb(word, "log", "print", "trace", "debug", "info", "warn", "warning", "error")
}

func isFatal(word string) bool { return isVerb(word, "fatal", "panic", "exit") }

// isLogging reports whether the call has no results and is named like logging. It is skipped, whoever wrote it.
func isLogging(call *ir.Node) bool {
	callee := call.Kids[0]
	return callee.Sym != nil && callee.Type.Kind == reflect.Func && len(callee.Type.Results) == 0 && isLogVerb(firstWord(callee.Sym.Base()))
}

// observes reports whether the package is a library for logs, metrics or traces.
func (w *World) observes(pkg string) bool {
	for element := range strings.SplitSeq(pkg, "/") {
		switch strings.TrimPrefix(element, "go-") {
		case "log", "slog", "zap", "zerolog", "logrus", "logr", "klog", "glog", "hclog",
			"prometheus", "metrics", "statsd", "expvar", "otel":
			return !slices.ContainsFunc(w.prog.Packages, func(p *ir.Package) bool { return p.Path == pkg })
		}
	}
	return false
}

// onlyObserves reports whether the statement does nothing but log and count, so that it need not be decided.
func (m *Machine) onlyObserves(f *frame, n *ir.Node) bool {
	if n == nil {
		return true
	}
	m.Spend(4)
	switch n.Op {
	case ir.Block:
		return !slices.ContainsFunc(n.Kids, func(kid *ir.Node) bool { return !m.onlyObserves(f, kid) })
	case ir.If:
		return m.onlyObserves(f, n.Kids[1]) && m.onlyObserves(f, n.Kids[2])
	case ir.Call:
		if sym := n.Kids[0].Sym; sym != nil {
			verb := firstWord(sym.Base())
			return isLogVerb(verb) || !isFatal(verb) && (m.world.observes(sym.Pkg) || m.isUnknownHook(f, n))
		}
	}
	return false
}

// isUnknownHook reports whether the call is of an unknown function or interface, and hands it nothing to change.
func (m *Machine) isUnknownHook(f *frame, call *ir.Node) (is bool) {
	hook := call.Kids[0]
	if hook.Op == ir.Dynamic {
		hook = hook.Kids[0]
	}
	changeable := func(arg *ir.Node) bool { return !arg.Type.IsInteger() && arg.Type.Kind != reflect.String }
	if root := rootOf(hook); root.Op != ir.Local && root.Op != ir.Global || slices.ContainsFunc(call.Kids[1:], changeable) {
		return false
	}
	m.try(func() { is = !m.eval(f, hook).Known() })
	return is
}

// hashLibrary names the hash that a package's path promises, if it is none of the reference hashes.
func hashLibrary(pkg string) string {
	for element := range strings.SplitSeq(pkg, "/") {
		switch name := strings.TrimPrefix(element, "go-"); name {
		case "xxhash", "xxh3", "xxHash32", "xxHash64", "murmur3", "mmh3", "siphash", "highwayhash", "cityhash", "city",
			"farm", "farmhash", "metro", "wyhash", "blake2b", "blake2s", "blake3", "sha3", "crc16":
			return name
		}
	}
	return ""
}
