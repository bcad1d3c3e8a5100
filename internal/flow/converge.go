package flow

import (
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/demand"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// This file repeats the runs of a program, and decides when to stop. Work is counted as value.Heap does: a million takes about 0.3 s.

const (
	maxRuns      = 200
	maxTotalWork = 20_000_000
	// maxFruitlessWork is what may be spent since a run last showed anything new of a producer or a send.
	maxFruitlessWork = 1_200_000

	// Optional questions are refused beyond maxOptionalWork. While their answers could
	// still tell which of several producers a send uses, the limit is maxGuessingWork.
	maxOptionalWork = 600_000
	maxGuessingWork = 2_000_000

	// One run may take maxRunWork, and maxFunctionWork for each function in its plan. Beyond that its paths are multiplying.
	maxRunWork      = 1_200_000
	maxFunctionWork = 3000
)

// analysis is what outlives one run.
type analysis struct {
	graph      *callgraph.Graph
	plan       *demand.Plan
	lessons    order.Lessons
	costly     map[*ir.Func]bool     // the helpers that have been given up
	ranges     map[*ir.Node]*ir.Node // for loops that count through a slice
	singletons map[*ir.Func][]ir.Ref
	examined   map[string]examined // by the text of the recipe
}

// converge runs the plan and widens it until a run has nothing more to ask or to learn, and returns that run.
// Past a bound it makes one more, which lists each open question as unresolved.
func converge(graph *callgraph.Graph) *describe.Run {
	a := &analysis{
		graph: graph, plan: demand.New(graph), costly: map[*ir.Func]bool{}, ranges: map[*ir.Node]*ir.Node{},
		singletons: map[*ir.Func][]ir.Ref{}, examined: map[string]examined{},
	}
	var work, fruitful int       // in all; by the end of the last run that showed anything new
	var narrower *order.Schedule // of the run before the plan was last widened
	facts, last := map[describe.Fact]bool{}, false
	for runs := 1; ; runs++ {
		m := newMachine(a)
		if narrower != nil && !last {
			m.limit = maxRunWork + maxFunctionWork*a.plan.Size()
		}
		if !m.tryRun() { // go back to the plan that could be run, and finish with that
			a.plan, last = a.plan.Narrowed(), true
			a.plan.Close()
			narrower.Settle()
			continue
		}
		if work += m.Heap.Work; m.seen.AddFacts(facts) {
			fruitful = work
		}
		if work > maxGuessingWork || work > maxOptionalWork && !m.guessing {
			a.plan.BeFrugal()
		}
		var again bool
		switch {
		case last:
		case runs == maxRuns || work > maxTotalWork || work-fruitful > maxFruitlessWork:
			last, again = true, m.schedule.Settle()
			again = a.plan.Close() || again
		case a.plan.Widen():
			narrower, again = m.schedule, m.schedule.Finish(true)
		default:
			again = m.schedule.Finish(false)
		}
		if !again {
			m.listUnreached()
			return m.seen
		}
	}
}

// abandoned is the panic that ends a run which has passed its limit.
type abandoned struct{}

func (m *machine) tryRun() (completed bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (abandoned{}) {
			panic(cause)
		}
	}()
	m.run()
	return true
}

// spend counts some work.
func (m *machine) spend(work int) {
	if m.Heap.Work += work; m.limit > 0 && m.Heap.Work > m.limit {
		panic(abandoned{})
	}
}
