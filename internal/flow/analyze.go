// Package flow works out what a program does with Kafka, starting from the places that touch a client.
//
// Each such site is first run in its own function, on abstract values and with unknown inputs. An unknown
// value that reaches a site raises questions: who calls this function, who writes this field. Package demand
// adds the code that can answer them, and the sites are run again, until none is left. See docs/architecture.md.
package flow

import (
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/demand"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

// The bounds of one program. Beyond them one more run is made, in which each open question is listed as unresolved.
const (
	maxRuns      = 200
	maxTotalWork = 20_000_000

	// Beyond these, the answers that only sharpen what is known are done without. The second holds while a send's producer is a guess that matters.
	maxOptionalWork = 1_000_000
	maxGuessingWork = 4_000_000
)

// analysis is what outlives one run.
type analysis struct {
	graph    *callgraph.Graph
	plan     *demand.Plan
	lessons  order.Lessons
	costly   map[*ir.Func]bool     // the helpers that have been given up
	ranges   map[*ir.Node]*ir.Node // for loops that count through a slice
	examined map[string]examined   // by the text of the recipe
}

// Analyze models a program.
func Analyze(program *ir.Program) *model.Program {
	graph := callgraph.New(program)
	out := &model.Program{Package: graph.Top().Path, Command: graph.Top().Name == "main", Tests: program.Tests}
	if len(program.Versions) > 0 {
		a := &analysis{graph: graph, plan: demand.New(graph), costly: map[*ir.Func]bool{}, ranges: map[*ir.Node]*ir.Node{}, examined: map[string]examined{}}
		a.converge().Describe(out)
	}
	for _, pkg := range program.Packages {
		for _, d := range pkg.Directives {
			if program.Tests || d.At.Class != source.Test {
				out.Directives = append(out.Directives, d)
			}
		}
	}
	return out
}

// converge runs the plan and widens it until a run has nothing more to ask or to learn, and returns that run.
func (a *analysis) converge() *describe.Run {
	for runs, work, guessing := 1, 0, false; ; runs++ {
		last := runs == maxRuns || work > maxTotalWork
		if last {
			a.plan.Close()
		}
		if work > maxGuessingWork || work > maxOptionalWork && !guessing {
			a.plan.BeFrugal()
		}
		m := newMachine(a)
		m.run()
		work, guessing = work+m.Heap.Work, m.guessing
		if again := m.schedule.Finish(a.plan.Widen()); last || !again {
			m.listUnreached()
			return m.seen
		}
	}
}

// listUnreached accounts for the sites that the run has not judged.
func (m *machine) listUnreached() {
	for _, site := range m.plan.Sites {
		at := site.In.Position(site.Node)
		if !site.Certain || m.judged[site.Node] || at.Class == source.Dependency {
			continue
		}
		switch site.Kind {
		case callgraph.Constructs:
			m.seen.Gaps = append(m.seen.Gaps, model.Gap{At: at, Reason: "no path was found that makes this producer"})
		case callgraph.Sends:
			m.seen.Gaps, m.seen.Unsent = append(m.seen.Gaps, model.Gap{At: at, Reason: "no path was found that brings a message to this send"}), true
		}
	}
}
