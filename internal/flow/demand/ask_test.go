package demand

import (
	"testing"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// A refusal only leaves a gap if the answer was needed.
func TestRefusals(t *testing.T) {
	fresh := func(*Plan) {}
	for _, test := range []struct {
		name                    string
		prepare                 func(*Plan)
		optional, answered, gap bool
	}{
		{name: "needed", prepare: fresh, answered: true},
		{name: "optional", prepare: fresh, optional: true, answered: true},
		{name: "needed by a frugal plan", prepare: (*Plan).BeFrugal, answered: true},
		{name: "optional to a frugal plan", prepare: (*Plan).BeFrugal, optional: true},
		{name: "needed by a closed plan", prepare: func(p *Plan) { p.Close() }, gap: true},
		{name: "optional to a closed plan", prepare: func(p *Plan) { p.Close() }, optional: true},
	} {
		p := New(callgraph.New(&ir.Program{}))
		test.prepare(p)
		q := value.Question{About: value.Defaults, Optional: test.optional}
		gap := !p.Ask(q, &ir.Node{}, nil)
		if widened := p.Widen(); gap != test.gap || widened != test.answered || p.Answered(q) != test.answered {
			t.Errorf("%s: gap %t, widened %t, answered %t", test.name, gap, widened, p.Answered(q))
		}
	}
}
