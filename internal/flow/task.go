package flow

import (
	"go/token"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file starts the tasks of a run: initializers, main, the wanted functions that no caller runs, and goroutines.

func (m *machine) run() {
	inits, roots := m.plan.Roots()
	for _, fn := range inits {
		m.startUp(fn)
	}
	for _, fn := range roots {
		if m.graph.IsMain(fn) {
			m.startUp(fn)
		}
	}
	for _, fn := range roots {
		if !m.graph.IsMain(fn) {
			m.enterLater(fn)
		}
	}
	m.schedule.Drain()
	m.start(&order.Task{}, nil, m.conclude)
}

// conclude has the clients judge what is only known once all has run.
func (m *machine) conclude() {
	if !m.graph.IsCommand() {
		for _, cell := range m.exported {
			m.expose(cell.Value(), value.Origin{})
		}
	}
	m.seen.AssignSends()
	for _, p := range m.seen.Producers {
		m.site = p.Origin
		if p.Settle(); p.Finish != nil {
			p.Finish()
		}
		if fn, ok := p.Task.Root().ID.(*ir.Func); ok && !p.Task.Once && p.DependsOnCallers() {
			m.ask(p.Origin, callersOf(fn))
		}
	}
	m.askWhatRepeats()
	m.askIfUncalled()
	m.seen.Unsettled(func(s *describe.Send, questions []value.Question) {
		m.root, m.guessing = s.Root, m.guessing || len(m.Pending(questions...)) > 0
		m.askOptionally(s.At, questions...)
	})
}

// askIfUncalled finds the functions that send or make a producer, and that nothing calls. What they do says less of the program.
func (m *machine) askIfUncalled() {
	var roots []*ir.Func
	for _, s := range m.seen.Sends {
		roots = append(roots, s.Root)
	}
	for _, p := range m.seen.Producers {
		roots = append(roots, p.Root)
	}
	m.plan.AskIfUncalled(slices.Compact(roots))
}

// start runs body as a task of its own, with a new budget.
func (m *machine) start(task *order.Task, root *ir.Func, body func()) {
	saved, mark, made := m.context, m.Heap.Mark(), len(m.seen.Producers)
	m.noteProgress()
	task.Born = m.Heap.Now()
	m.context = context{task: task, root: root, since: task.Born, frame: &frame{Frame: &value.Frame{Func: root}}}
	body()
	if made < len(m.seen.Producers) {
		m.noteKept(task.Born, mark)
	}
	m.Heap.Forget(mark)
	m.context, m.dead = saved, false
}

// startUp runs main or an initializer.
func (m *machine) startUp(fn *ir.Func) {
	m.start(&order.Task{ID: fn, Once: true}, fn, func() { m.invoke(&value.Closure{Body: fn}, nil, value.Origin{}, ir.Invalid) })
}

// enterLater schedules a run of fn by itself. One whose callers are run only needs it if they never get to it.
func (m *machine) enterLater(fn *ir.Func) {
	priority := order.Certain
	if m.plan.Uncalled(fn) {
		priority = order.Uncalled
	} else if m.plan.Widened(fn) {
		priority = order.Missed
	}
	m.schedule.Add(fn, priority, func() bool {
		if priority != order.Certain && m.visited[fn] {
			return false
		}
		handler, _ := m.isHandler(fn, false)
		live := priority == order.Certain || !m.graph.IsCommand() && fn.Pkg == m.graph.Top().Path || fn.At.Class == source.Test || handler
		// An uncalled func(cfg *Config) is an option, which only applies if somebody asks. An uncalled method, such as Init, is taken to run.
		isOption := priority == order.Uncalled && fn.Recv == nil && len(fn.Results) == 0 && !handler
		m.start(&order.Task{ID: fn, Dormant: !live, OptIn: !live || isOption}, fn, func() { m.maybeTask(func() { m.enter(fn) }) })
		return true
	})
}

// maybeTask runs the body of a task, which may or may not have run when another does.
func (m *machine) maybeTask(body func()) {
	whether := m.Heap.NewChoice(2)
	if m.task.OptIn {
		whether.Strength = value.Implied
	}
	m.maybeUnder(whether, body)
}

// enter runs a function as a caller that is not known would.
func (m *machine) enter(fn *ir.Func) {
	at, args := value.Origin{Frame: m.frame.Frame, Node: fn.Body}, m.parameters(fn, fromCaller)
	call := func(receiver ...value.Value) []value.Value {
		return m.runEntry(&value.Closure{Body: fn}, append(receiver, args[len(receiver):]...), false)
	}
	var results []value.Value
	if fn.Recv == nil {
		results = call()
	} else {
		if m.plan.Widened(fn) { // whoever makes the receiver may hand it to a library that calls the method
			m.ask(at, m.buildersOf(fn.Recv.Deref())...)
		}
		args[0][0].Opaque.Open = false
		results = m.each(m.resolve(args[0], fn.Recv), func(receiver value.Alt) []value.Value { return call(value.Of(receiver.Atom)) })
	}
	m.returnToCaller(fn, results, at)
}

// returnToCaller gives the results of a task to whoever may have started it. That code is run too if it can
// do what nothing else tells of: use a producer directly, call a function, or hand an object to a library that calls its methods.
func (m *machine) returnToCaller(fn *ir.Func, results []value.Value, at value.Origin) {
	for _, result := range results {
		value.Reach(result, func(a *value.Atom, field string, depth int) bool {
			if field != "" && !token.IsExported(field) {
				m.eachProducer(value.Of(a), func(p *describe.Producer) {
					if p.Born > m.task.Born { // the caller may make one for each message
						m.askOptionally(at, callersOf(fn))
					}
				})
				return false
			}
			isNew := a.Origin.Frame != nil && a.Origin.Frame.Born > m.task.Born
			if isNew && (producerIn(a) != nil || slices.ContainsFunc(m.plan.MethodsOf(a.Type), m.plan.Uncalled)) || depth == 0 && m.isSought(a) {
				m.ask(at, callersOf(fn))
			}
			return depth < maxReach
		})
		m.expose(result, at)
		if !m.task.Dormant && m.plan.Uncalled(fn) {
			m.offerMethods(result)
		}
	}
}

// argumentSource says where the arguments of a task come from.
type argumentSource uint8

const (
	fromCaller    argumentSource = iota // code in the program or outside it
	fromLibrary                         // a library that was given the function
	fromContainer                       // one that calls it by reflection, with what other functions return
)

// parameters returns arguments for fn about which nothing is known.
func (m *machine) parameters(fn *ir.Func, from argumentSource) []value.Value {
	args := make([]value.Value, len(fn.Params))
	for i, param := range fn.Params {
		a := m.Heap.Unknown(param.Type, value.Origin{Frame: &value.Frame{Func: fn}, Node: param})
		a.Opaque.Optional = fn.Variadic && i == len(args)-1
		a.Opaque.MadeIn = nil // it stands for the argument of every call
		args[i] = value.Of(a)
		switch {
		case known.Of(param.Type.Deref().Ref()).Has(known.Request): // it comes over the network, whoever passes it on
		case from == fromCaller:
			a.Opaque.Open, a.Opaque.Questions = true, m.Pending(value.Question{About: value.Callers, Func: fn, Param: i})
		case from == fromContainer:
			args[i] = m.inject(a)
		default:
			a.Opaque.FromLibrary = true
		}
	}
	return args
}

// spawn runs body as a goroutine that the node starts: at once, unless an earlier run has shown that it reads what is written later.
func (m *machine) spawn(n *ir.Node, body func()) {
	body = m.asGoroutine(n, body)
	if m.schedule.Postponed(n) {
		m.postponed = m.Heap.Now()
		started := m.postponed
		m.later(n, order.Certain, func() bool { m.started = started; body(); return true })
		return
	}
	saved := m.context
	m.since = m.Heap.Now()
	m.task = m.task.Spawn(n, m.since)
	whether := m.Heap.NewChoice(2)
	m.maybeUnder(whether, body)
	if m.task.Signals > 0 || n.Op != ir.Go { // the library that starts it tells of its end
		m.awaited[saved.task] = append(m.awaited[saved.task], value.Literal{Choice: whether, Option: 1})
	}
	m.task, m.since = saved.task, saved.since
}

// Wait implements client.Host.
func (m *machine) Wait() {
	m.pause()
	m.await()
}

// await blocks the task. What it waits for is taken to be its sends, and the goroutines that it has started and that report back.
func (m *machine) await() {
	m.endLoans()
	m.task.Waits++
	for _, ran := range m.awaited[m.task] {
		m.Heap.Assume(value.Guard{ran})
	}
	delete(m.awaited, m.task)
}

// later schedules body as a new task, in the present context. It reports whether it had anything to do.
func (m *machine) later(id any, priority order.Priority, body func() bool) {
	m.schedule.Add(id, priority, m.resume(id, body))
}

// resume returns a function that runs body as a new task, in the present context.
func (m *machine) resume(id any, body func() bool) func() bool {
	then := m.context
	return func() (ran bool) {
		m.start(&order.Task{ID: id, Dormant: then.task.Dormant, OptIn: then.task.OptIn}, then.root, func() {
			then.task, then.since, then.deadline = m.task, m.since, 0
			m.context = then
			m.maybeTask(func() { ran = body() })
		})
		return ran
	}
}

// Once implements stdlib.Host.
func (m *machine) Once(body func()) {
	saved := m.repeat
	m.repeat = nil
	body()
	m.repeat, m.dead = saved, false
}
