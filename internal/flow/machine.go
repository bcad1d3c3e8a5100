package flow

import (
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/flow/stdlib"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// machine makes one run of the functions in a plan, on abstract values. Each call is followed in its
// own context, both sides of each undecided branch are run and merged, and a loop's body is run once.
type machine struct {
	*analysis
	*calc.Calc
	library  *stdlib.Library
	schedule *order.Schedule
	seen     *describe.Run
	effort   effort

	context
	limit    int  // the work at which the run is abandoned; 0 if there is none
	dead     bool // the current path has ended
	guessing bool // answers could still tell which of several producers a send uses

	globals  map[ir.Ref]*value.Cell
	exported []*value.Cell        // the package variables that other packages can read
	visited  map[*ir.Func]bool    // those that have been run
	judged   map[*ir.Node]bool    // the sites that need not be listed as unresolved
	madeIn   map[value.Origin]int // for a message, when the pass of the loop around it began
	calledOn map[calledOn]bool
	setUps   map[setUp]bool
	channels map[*value.Channel]*channel
	indexes  map[*value.Opaque]*value.Cell // for the index of a loop over a list, the element that it stands for
	watchers map[*value.Cell][]watcher

	doubts      map[doubtKey]*value.Atom
	strayWrites map[strayWrite]bool
	awaited     map[*order.Task][]value.Literal // what a task may assume once it waits: that its goroutines have run
	handled     map[*order.Task]value.Milestone // where middleware has had a handler return
	pointers    map[*value.Atom]*value.Atom     // the one pointer to each of the instances
	earlier     map[*value.Cell][]change        // for the goroutines that are put off
	postponed   int                             // when a goroutine was last put off

	pace      pace
	exchanges []*exchange
	receipts  []*exchange           // those of them that are receives
	buffers   map[any]*value.Buffer // by identity
	loans     []*loan

	promotions []promotion                   // those under way
	callbacks  map[uint64]bool               // by signature, those that have been scheduled
	provided   map[ir.Ref][]value.Value      // by type, what can be injected
	instances  map[ir.Ref][]*value.Atom      // by type, the candidates for a lost object
	incomplete map[*order.Task]bool          // the tasks that have looked for objects before all were made
	resolved   map[*value.Opaque]value.Value // the guess for each lost object, so that all its uses agree

	byIdentity map[uint64]*describe.Producer // by the calls that make it, so that running them again makes no second one
	records    map[*client.Producer]*describe.Producer
	unresolved map[*client.Client]*client.Producer
}

// context is where the machine is. It is saved and restored as a whole.
type context struct {
	frame      *frame
	task       *order.Task
	goroutine  *describe.Goroutine // nil in one whose start was not seen
	root       *ir.Func            // the function that the task began with
	site       value.Origin        // the client call that is being interpreted
	repeat     *describe.Scope     // the innermost loop, handler or callback
	since      int                 // when the task or the pass of a loop began: older cells are shared with others
	started    int                 // when a goroutine that was put off would have begun
	guess      describe.Guess
	iteration  uint64 // tells apart the passes of unrolled loops
	deadline   int    // the work at which the helpers under way stop being followed; 0 outside any
	branches   int    // the undecided branches that are under way
	sharpening bool   // what a client reads only sharpens what is known
	replaying  bool   // in the second pass of a loop
}

func newMachine(a *analysis) *machine {
	m := &machine{
		analysis: a, Calc: &calc.Calc{Heap: &value.Heap{}, Graph: a.graph}, schedule: a.lessons.NewSchedule(), effort: newEffort(),
		globals: map[ir.Ref]*value.Cell{}, visited: map[*ir.Func]bool{}, judged: map[*ir.Node]bool{}, channels: map[*value.Channel]*channel{},
		madeIn: map[value.Origin]int{}, calledOn: map[calledOn]bool{}, watchers: map[*value.Cell][]watcher{},
		indexes: map[*value.Opaque]*value.Cell{}, setUps: map[setUp]bool{},
		pace: pace{queues: map[any]*describe.Queue{}, limited: map[any]bool{}, slots: map[any]bool{}}, buffers: map[any]*value.Buffer{},
		incomplete: map[*order.Task]bool{}, handled: map[*order.Task]value.Milestone{},
		strayWrites: map[strayWrite]bool{},
		awaited:     map[*order.Task][]value.Literal{}, pointers: map[*value.Atom]*value.Atom{},
		doubts: map[doubtKey]*value.Atom{}, earlier: map[*value.Cell][]change{},
		callbacks: map[uint64]bool{}, provided: map[ir.Ref][]value.Value{}, instances: map[ir.Ref][]*value.Atom{}, resolved: map[*value.Opaque]value.Value{},
		byIdentity: map[uint64]*describe.Producer{}, records: map[*client.Producer]*describe.Producer{}, unresolved: map[*client.Client]*client.Producer{},
	}
	m.library, m.seen = stdlib.New(m.Calc, m), &describe.Run{Calc: m.Calc, Unfinished: map[*value.Choice]bool{}, Overwritten: map[value.Origin]bool{}}
	m.Heap.Precious = m.leadsToSite
	m.Heap.Scope = func() value.Scope { return m.repeat }
	return m
}

// leadsToSite reports whether a is a producer, a wanted function, or an object with a wanted method.
func (m *machine) leadsToSite(a *value.Atom) bool {
	return producerIn(a) != nil || a.Kind == value.Func && m.plan.Wants(a.Closure.Body) || a.Kind != value.Unknown && len(m.plan.MethodsOf(a.Type)) > 0
}

func (m *machine) origin(n *ir.Node) value.Origin { return value.Origin{Frame: m.frame.Frame, Node: n} }

func (m *machine) zero(t *ir.Type, at value.Origin) value.Value {
	return value.Of(m.zeroSince(t, at, m.Heap.Now()))
}

func (m *machine) zeroSince(t *ir.Type, at value.Origin, born int) *value.Atom {
	a := m.Heap.Zero(t, at, born)
	if a.Kind == value.Struct {
		m.remember(a)
	}
	return a
}

func (m *machine) gap(at value.Origin, reason string) {
	if place := at.Entry().Position(); place.Editable() {
		m.seen.Gaps = append(m.seen.Gaps, model.Gap{At: place, Reason: reason})
	}
}
