// Package flow works out what a program does with Kafka, starting from the places that touch a client.
//
// Each such site is first run in its own function, on abstract values and with unknown inputs. An unknown
// value that reaches a site raises questions: who calls this function, who writes this field. Package demand
// adds the code that can answer them, and the sites are run again, until none is left. See docs/architecture.md.
package flow

import (
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Analyze models a program.
func Analyze(program *ir.Program) *model.Program {
	graph := callgraph.New(program)
	out := &model.Program{Package: graph.Top().Path, Command: graph.IsCommand(), Tests: program.Tests}
	if len(program.Versions) > 0 {
		converge(graph).Describe(out)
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
