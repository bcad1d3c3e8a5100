package flow

import (
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// machine runs a program on abstract values.
type machine struct {
	program *ir.Program
	index   *index
	heap    value.Heap
	library bool // the program has no main, so its top package's functions are its entry points

	effort effort
	context
	dead bool // the current path has ended

	globals  map[ir.Ref]*value.Cell
	exported []*value.Cell // the package variables that other packages can read
	visited  map[*ir.Func]bool
	queue    []func()
	closures []*callback

	promotions []promotion // those under way

	callbacks  map[uint64]*callback
	handedOver map[*ir.Func]int // how many callbacks there are of each function
	providers  map[ir.Ref][]*callback
	instances  map[ir.Ref][]*value.Atom
	resolved   map[*value.Opaque]value.Value
	rewritten  map[*value.Cell]*value.Atom
	channels   map[*value.Channel]*channel
	settings   map[string]value.Value // the defaults that flags and configuration libraries are given, by key
	variables  map[string]*value.Atom // environment variables

	producers  []*producer
	byIdentity map[uint64]*producer
	records    map[*client.Producer]*producer
	unresolved map[*client.Client]*client.Producer
	examined   map[*value.Atom]examined
	sends      []*send
	changes    []*model.TopicChange
	gaps       []model.Gap
}

// context is where the machine is. It is saved and restored as a whole.
type context struct {
	frame         *frame
	task          *task
	repeat        *scope // the innermost loop, handler or callback
	guess         guess
	iteration     uint64 // tells apart the passes of unrolled loops
	aside         int    // the depth of calls in code that reaches no client
	asideDeadline int    // the work at which such calls stop being followed
	branches      int    // the undecided branches that are under way
	replaying     bool   // in the second pass of a loop
}

// task is an entry point, a callback or a goroutine.
type task struct {
	born    int
	root    int // the birth of the entry point or callback that it runs under
	dormant bool
	signals int // how often it has sent on a channel, or otherwise woken another
	waits   int // how often it has blocked
}

func newMachine(program *ir.Program) *machine {
	return &machine{
		program: program, index: newIndex(program), effort: newEffort(),
		globals: map[ir.Ref]*value.Cell{}, visited: map[*ir.Func]bool{}, handedOver: map[*ir.Func]int{},
		callbacks: map[uint64]*callback{}, providers: map[ir.Ref][]*callback{}, instances: map[ir.Ref][]*value.Atom{},
		resolved: map[*value.Opaque]value.Value{}, rewritten: map[*value.Cell]*value.Atom{}, channels: map[*value.Channel]*channel{},
		settings: map[string]value.Value{}, variables: map[string]*value.Atom{},
		byIdentity: map[uint64]*producer{}, records: map[*client.Producer]*producer{},
		unresolved: map[*client.Client]*client.Producer{}, examined: map[*value.Atom]examined{},
	}
}

// start runs body as a task of its own, with a new budget.
func (m *machine) start(dormant bool, body func()) {
	saved, mark := m.context, m.heap.Mark()
	m.effort.lastNovel = m.heap.Work
	now := m.heap.Now()
	m.context = context{task: &task{born: now, root: now, dormant: dormant}}
	body()
	m.heap.Forget(mark)
	m.context, m.dead = saved, false
}

// spawn runs body at once, as a goroutine: its effects may or may not have happened afterwards.
func (m *machine) spawn(body func()) {
	saved := m.task
	m.task = &task{born: m.heap.Now(), root: saved.root, dormant: saved.dormant}
	m.maybe(body)
	m.task = saved
}

// postpone returns a function that runs body as a new task, in the present context.
func (m *machine) postpone(body func()) func() {
	then := m.context
	return func() {
		m.start(then.task.dormant, func() {
			then.task, then.aside = m.task, 0
			m.context = then
			m.maybe(body)
		})
	}
}

func (m *machine) origin(n *ir.Node) value.Origin { return value.Origin{Frame: m.frame.Frame, Node: n} }

func (m *machine) unknown(t *ir.Type, at value.Origin) value.Value {
	return value.Of(m.heap.Unknown(t, at))
}

// unknowns returns one unknown value for each that an expression of type t yields.
func (m *machine) unknowns(t *ir.Type, at value.Origin) []value.Value {
	var out []value.Value
	for _, result := range resultTypes(t) {
		out = append(out, m.unknown(result, at))
	}
	return out
}

func (m *machine) zero(t *ir.Type, at value.Origin) value.Value {
	return value.Of(m.zeroSince(t, at, m.heap.Now()))
}

func (m *machine) zeroSince(t *ir.Type, at value.Origin, born int) *value.Atom {
	a := m.heap.Zero(t, at, born)
	if a.Kind == value.Struct {
		m.remember(a)
	}
	return a
}

func (m *machine) gap(at value.Origin, reason string) {
	if place := at.Entry().Position(); place.Editable() {
		m.gaps = append(m.gaps, model.Gap{At: place, Reason: reason})
	}
}
