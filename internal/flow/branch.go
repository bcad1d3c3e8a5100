package flow

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxExits bounds the ways out of one function or loop that are merged.
const maxExits = 48

// junction is a place where paths meet again: the end of a branch, a loop or a function.
type junction struct {
	mark      value.Mark
	returning bool
	outcomes  []value.Outcome
	results   [][]value.Value
	overflow  bool // more paths arrived than were kept
}

func (m *machine) junction() *junction { return &junction{mark: m.heap.Mark()} }

// arrive ends the current path at j.
func (m *machine) arrive(j *junction, results []value.Value) {
	if len(j.outcomes) == maxExits { // keep the last: it is the one that runs to the end
		j.outcomes, j.results, j.overflow = j.outcomes[:maxExits-1], j.results[:maxExits-1], true
	}
	j.outcomes = append(j.outcomes, m.heap.Capture(j.mark, j.returning))
	j.results = append(j.results, results)
	m.dead = true
}

// land continues from j, on the current path and all that have arrived, and returns their joined results.
func (m *machine) land(j *junction) []value.Value {
	if len(j.outcomes) == 0 {
		return nil
	}
	if !m.dead {
		m.arrive(j, nil)
	}
	m.dead = false
	m.heap.Merge(j.mark, j.outcomes)
	if len(j.results) == 1 {
		return j.results[0]
	}
	var joined []value.Value
	for i := 0; slices.ContainsFunc(j.results, func(results []value.Value) bool { return i < len(results) }); i++ {
		var values []value.Value
		for k, results := range j.results {
			if i < len(results) {
				values = append(values, results[i].Under(j.outcomes[k].Guard))
			}
		}
		v := m.heap.Join(values...)
		if j.overflow && len(v) > 0 {
			v = m.heap.Join(v, m.unknown(v[0].Type, v[0].Origin))
		}
		joined = append(joined, v)
	}
	return joined
}

// fork runs one branch for each guard that can hold, and merges them.
func (m *machine) fork(guards []value.Guard, run func(i int) []value.Value) []value.Value {
	j, f := m.junction(), m.frame
	for i, guard := range guards {
		if m.heap.Assume(guard) {
			saved, failing := m.guess, f != nil && f.failing
			m.noteGuess(guard)
			if f != nil {
				f.failing = failing || guard.Rank() == value.Success
			}
			if results := run(i); !m.dead {
				m.arrive(j, results)
			}
			if m.guess = saved; f != nil {
				f.failing = failing
			}
		}
		m.dead = false
		m.heap.Rewind(j.mark)
	}
	m.dead = true
	return m.land(j)
}

// branch runs yes where the condition holds and no where it does not.
func (m *machine) branch(condition value.Value, otherwise value.Strength, yes, no func() []value.Value) []value.Value {
	f := m.heap.Split(m.truth(condition), otherwise)
	switch {
	case !f.Possible[0]:
		return yes()
	case !f.Possible[1]:
		return no()
	}
	m.branches++
	defer func() { m.branches-- }()
	return m.fork([]value.Guard{f.Guards[1], f.Guards[0]}, func(i int) []value.Value {
		if i == 0 {
			return yes()
		}
		return no()
	})
}

func nothing() []value.Value { return nil }

// when runs body on the paths where guard holds.
func (m *machine) when(guard value.Guard, body func()) {
	m.branch(value.Holds(guard), value.NoDefault, func() []value.Value { body(); return nil }, nothing)
}

// maybe runs body as code that may or may not run, and that may never return.
func (m *machine) maybe(body func()) {
	m.when(value.Guard{{Choice: m.heap.NewChoice(2), Option: 1}}, func() {
		mark := m.heap.Mark()
		body()
		m.heap.Forget(mark)
		m.dead = false
	})
}

// each runs visit on every alternative of v, as separate branches.
func (m *machine) each(v value.Value, visit func(value.Alt) []value.Value) []value.Value {
	v = v.Current()
	if len(v) == 1 && len(v[0].When) == 0 {
		return visit(v[0])
	}
	if len(v) == 0 {
		return nil
	}
	which, guards := m.heap.NewChoice(len(v)), make([]value.Guard, len(v))
	for i, a := range v {
		guards[i] = a.When
		if len(v) > 1 {
			guards[i], _ = a.When.And(value.Guard{{Choice: which, Option: i}})
		}
	}
	mark, ran := m.heap.Mark(), false
	results := m.fork(guards, func(i int) []value.Value {
		a := v[i]
		a.When, ran = nil, true
		return visit(a)
	})
	m.heap.Forget(mark)
	m.dead = m.dead && ran
	return results
}

// guess records that the running code rests on a candidate for a lost object.
type guess struct {
	value.Literal
	site *ir.Node // the call that was made on the candidate; nil for an entry point
	open bool     // a caller outside the program could supply another
}

func (m *machine) noteGuess(guard value.Guard) {
	for _, l := range guard {
		if !l.Choice.Guess {
			continue
		}
		m.guess.open = m.guess.open || l.Choice.Open
		if m.guess.Choice == nil && l.Choice.Options > 1 {
			m.guess.Literal, m.guess.site = l, m.frame.calling
		}
	}
}

// guessAmong returns a value that is one of the candidates.
func (m *machine) guessAmong(candidates []value.Value, open bool) value.Value {
	c := m.heap.NewChoice(len(candidates))
	c.Guess, c.Open = true, open
	return m.heap.Join(value.Either(c, candidates...))
}
