package flow

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxExits bounds the ways out of one function or loop that are merged.
const maxExits = 2 * value.MaxAlts

// junction is a place where paths meet again: the end of a branch, a loop or a function.
type junction struct {
	mark      value.Mark
	returning bool
	outcomes  []value.Outcome
	results   [][]value.Value
	overflow  bool // more paths arrived than were kept
}

func (m *machine) junction() *junction { return &junction{mark: m.Heap.Mark()} }

// arrive ends the current path at j.
func (m *machine) arrive(j *junction, results []value.Value) {
	if len(j.outcomes) >= maxExits && !slices.ContainsFunc(j.results[len(j.results)-1], func(v value.Value) bool { return v.Any(m.leadsToSite) }) {
		// Keep the last: it is the one that runs to the end.
		j.outcomes, j.results, j.overflow = j.outcomes[:len(j.outcomes)-1], j.results[:len(j.results)-1], true
	}
	j.outcomes = append(j.outcomes, m.Heap.Capture(j.mark, j.returning))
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
	m.Heap.Merge(j.mark, j.outcomes)
	m.spend(0)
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
		v := m.Heap.Join(values...)
		if j.overflow && len(v) > 0 {
			v = m.Heap.Join(v, value.Of(m.CutShort(ir.Invalid, v[0].Origin)))
		}
		joined = append(joined, v)
	}
	return joined
}

// fork runs one branch for each guard that can hold, and merges them.
func (m *machine) fork(guards []value.Guard, run func(i int) []value.Value) []value.Value {
	j, f := m.junction(), m.frame
	for i, guard := range guards {
		if m.Heap.Assume(guard) {
			saved, failing, branched := m.guess, f.failing, f.branched
			m.noteGuess(guard)
			f.failing, f.branched = failing || guard.Rank() == value.Success, j.mark
			results := run(i)
			if !failing {
				m.runDeferredOnFailure()
			}
			if !m.dead {
				m.arrive(j, results)
			}
			m.guess, f.failing, f.branched = saved, failing, branched
		}
		m.dead = false
		m.Heap.Rewind(j.mark)
	}
	m.dead = true
	return m.land(j)
}

// branch runs yes where the condition holds and no where it does not.
func (m *machine) branch(condition value.Value, otherwise value.Strength, yes, no func() []value.Value) []value.Value {
	f := m.Heap.Split(m.Truth(condition), otherwise)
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
func (m *machine) maybe(body func()) { m.maybeUnder(m.Heap.NewChoice(2), body) }

// maybeUnder is maybe, with the choice that says whether body has run.
func (m *machine) maybeUnder(whether *value.Choice, body func()) {
	m.when(value.Guard{{Choice: whether, Option: 1}}, func() {
		mark := m.Heap.Mark()
		body()
		m.Heap.Forget(mark)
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
	which, guards := m.Heap.NewChoice(len(v)), make([]value.Guard, len(v))
	for i, a := range v {
		guards[i] = a.When
		if len(v) > 1 {
			guards[i], _ = a.When.And(value.Guard{{Choice: which, Option: i}})
		}
	}
	mark, ran := m.Heap.Mark(), false
	results := m.fork(guards, func(i int) []value.Value {
		a := v[i]
		a.When, ran = nil, true
		return visit(a)
	})
	m.Heap.Forget(mark)
	m.dead = m.dead && ran
	return results
}

// noteGuess records the guesses among the assumptions of a branch, for the sends and producers in it.
func (m *machine) noteGuess(guard value.Guard) {
	for _, l := range guard {
		if !l.Choice.Guess {
			continue
		}
		m.guess.Open = m.guess.Open || l.Choice.Open
		if l.Choice.Options > 1 && m.frame.closure != nil && m.graph.Package(m.frame.Func.Pkg).Role == ir.Carrier {
			m.guess.Driver = l.Choice
		}
		if m.guess.Choice == nil && l.Choice.Options > 1 {
			m.guess.Literal, m.guess.Site = l, m.frame.calling
		}
	}
}

// guessAmong returns a value that is one of the candidates for an object, or for the entry under a key, that is lost.
func (m *machine) guessAmong(candidates []value.Value, lost *value.Atom) value.Value {
	c := m.Heap.NewChoice(len(candidates))
	if c.Guess = true; lost.Kind == value.Unknown {
		c.Open, c.Questions = lost.Opaque.Open, m.objectQuestions(value.Of(lost))
	}
	return m.Heap.Join(value.Either(c, candidates...))
}
