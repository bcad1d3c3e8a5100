package eval

import (
	"path"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/source"
)

// initRun is a variable initializer or init function that has been started.
type initRun struct {
	failed bool
	cells  []*Value // the variables in use that it may write
}

// global returns a package variable. On its first use, the initializers and
// init functions that may write it are run. It is unknown if other code may write it too.
func (m *Machine) global(n *ir.Node) *Value {
	name := n.Sym.Ref
	if m.readsEarly(n) {
		return m.newCell(lostVariable(name))
	}
	if cell := m.globals[name]; cell != nil {
		return cell
	}
	cell := m.newCell(Value{})
	m.globals[name] = cell
	if native := m.world.natives(m.world.canonical(name)); native != nil {
		*cell = native(m, nil)
		return cell
	}
	lost := lostVariable(name)
	var pkg *ir.Package
	if !known.OfPackage(name.Pkg).Has(known.Observes) {
		pkg = m.world.prog.Package(name.Pkg)
	}
	if pkg == nil || pkg.Contents.Outline().Count == 0 && pkg.Role == ir.Library {
		if *cell = lost; n.Type.IsError() {
			*cell = Error()
		}
		return cell
	}
	writers := m.world.writers(pkg, name)
	for _, init := range m.world.initsReaching(pkg, writers) {
		m.initialize(init, cell, lost)
	}
	// Locks and pools work the same whoever else uses them.
	if n.Type.Deref().Pkg != "sync" && slices.ContainsFunc(writers, m.isOtherCode) {
		*cell = lost
	}
	return cell
}

func lostVariable(name ir.Ref) Value { return Unknown("the variable " + path.Base(name.String())) }

// readsEarly reports whether the running init reads a number or a string that a later init assigns.
// Inits are run on demand, so the variable may have the later value already.
func (m *Machine) readsEarly(n *ir.Node) bool {
	if m.init == nil || m.init.Pkg != n.Sym.Pkg || !n.Type.IsInteger() && n.Type.Kind != reflect.String {
		return false
	}
	pkg := m.world.prog.Package(n.Sym.Pkg)
	inits := m.world.initsReaching(pkg, m.world.writers(pkg, n.Sym.Ref))
	m.Spend(callSteps * len(inits))
	return len(inits) > 0 && !slices.Contains(inits, m.init) && m.world.prog.InitOrder(m.init, inits[len(inits)-1]) < 0
}

// initialize runs init once. If it cannot be finished, the variable is lost.
func (m *Machine) initialize(init *ir.Func, cell *Value, lost Value) {
	run := m.inits[init]
	if run == nil {
		run = &initRun{}
		m.inits[init] = run
		trace, outer := m.Trace, m.init
		m.init = init
		run.failed = m.try(func() { m.Call(Value{ref: &function{body: init}}) }) != nil
		m.Trace, m.init = trace, outer
		if run.failed {
			for _, other := range run.cells {
				*other = lost
			}
		}
	}
	if run.cells = append(run.cells, cell); run.failed {
		*cell = lost
	}
}

// isOtherCode reports whether the writer may run outside the evaluation, to an effect that the evaluation would miss.
func (m *Machine) isOtherCode(writer *ir.Func) bool {
	if slices.Contains(m.stack, writer) {
		return false
	}
	if len(writer.Type.Params) > 0 { // a setter, whoever else calls it
		return true
	}
	return !m.Entered[writer] && !slices.ContainsFunc(m.stack, func(fn *ir.Func) bool { return m.world.reach(fn)[writer] })
}

// reach returns fn and the functions of its package that it mentions, directly or not.
func (w *World) reach(fn *ir.Func) map[*ir.Func]bool {
	reached := w.reaches[fn]
	if reached != nil {
		return reached
	}
	reached = map[*ir.Func]bool{}
	w.reaches[fn] = reached
	var add func(next *ir.Func)
	add = func(next *ir.Func) {
		if next == nil || reached[next] {
			return
		}
		reached[next] = true
		ir.Walk(next.Body, func(n *ir.Node) bool {
			if n.Func != nil {
				reached[n.Func] = true
			} else if (n.Op == ir.FuncRef || n.Op == ir.Method) && n.Sym.Pkg == fn.Pkg {
				add(w.prog.Func(n.Sym.Ref))
			}
			return true
		})
	}
	add(fn)
	return reached
}

// initsReaching returns the inits of a package that may run one of the functions, in the order in which they run.
func (w *World) initsReaching(pkg *ir.Package, funcs []*ir.Func) []*ir.Func {
	inits := slices.Clone(funcs)
	if slices.ContainsFunc(funcs, func(fn *ir.Func) bool { return !fn.IsInit() }) {
		inits = w.mentioning(pkg, "init")
	}
	inits = slices.DeleteFunc(inits, func(init *ir.Func) bool {
		return init.Pkg != pkg.Path || !init.IsInit() || !slices.ContainsFunc(funcs, func(fn *ir.Func) bool { return w.reach(init)[fn] })
	})
	slices.SortFunc(inits, w.prog.InitOrder)
	return slices.Compact(inits)
}

// writers returns the functions that may change the variable, or what it refers to.
func (w *World) writers(owner *ir.Package, name ir.Ref) []*ir.Func {
	writers, ok := w.writes[name]
	if ok {
		return writers
	}
	var scan func(fn *ir.Func)
	scan = func(fn *ir.Func) {
		ir.Walk(fn.Body, func(n *ir.Node) bool {
			if n.Func != nil {
				scan(n.Func)
				return false
			}
			for _, changed := range changedBy(n, fn.IsInit()) {
				if root := rootOf(changed); root != nil && root.Op == ir.Global && root.Sym.Ref == name {
					writers = append(writers, fn)
				}
			}
			return true
		})
	}
	for _, fn := range w.mentioning(owner, name.Name) {
		if w.prog.Tests || fn.At.Class != source.Test {
			scan(fn)
		}
	}
	w.writes[name] = writers
	return writers
}

// mentioning returns the functions that may mention a name of the package. No search covers a library, which is small.
func (w *World) mentioning(owner *ir.Package, name string) []*ir.Func {
	funcs := w.prog.Mentioning(ir.Search{Name: name, From: owner.Path})
	if owner.Role == ir.Library {
		funcs = append(funcs, w.prog.Funcs(owner)...)
	}
	return funcs
}

// changedBy returns the operands that n changes, or lets other code change. Byte strings are
// taken to be handed around only to be read, except by an init, which may have them filled.
func changedBy(n *ir.Node, inInit bool) []*ir.Node {
	var handed []*ir.Node
	switch {
	case n.Op == ir.Assign || n.Op == ir.Define:
		handed = n.Values()
	case n.Op == ir.Update || n.Op == ir.Addr, n.Op == ir.Builtin && (n.Text == "copy" || n.Text == "delete" || n.Text == "clear"):
		return n.Kids[:min(1, len(n.Kids))]
	case n.Op == ir.Call || n.Op == ir.Method || n.Op == ir.Element || n.Op == ir.Return:
		handed = n.Kids
	case n.Op == ir.Range && n.Value() != nil && isMutable(n.Value().Type):
		handed = []*ir.Node{n.Operand()}
	}
	var changed []*ir.Node
	if n.Op == ir.Assign {
		changed = append(changed, n.Assigned()...)
	}
	for _, kid := range handed {
		if kid != nil && (isMutable(kid.Type) || inInit && kid.Type.IsBytes()) {
			changed = append(changed, kid)
		}
	}
	return changed
}

// isMutable reports whether code that is handed a t is likely to change what it refers to.
// Byte strings and CRC tables are not.
func isMutable(t *ir.Type) bool {
	return t.Kind == reflect.Map || t.Kind == reflect.Slice && !t.IsBytes() || t.Kind == reflect.Pointer && path.Dir(t.Elem.Pkg) != "hash"
}

func rootOf(n *ir.Node) *ir.Node {
	for n != nil && (n.Op == ir.Field || n.Op == ir.Index || n.Op == ir.Deref || n.Op == ir.Slice) {
		n = n.Operand()
	}
	return n
}
