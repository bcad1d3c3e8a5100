package value

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func number(n int64) Value { return Of(&Atom{Kind: Const, Type: IntType, Int: n}) }

// statement is a store to a cell, or a branch on a choice.
type statement struct {
	cell, choice int
	value        int64
	sides        [2][]statement
}

func randomStatements(r *rand.Rand, depth int, next *int64) []statement {
	out := make([]statement, r.IntN(4))
	for i := range out {
		*next++
		out[i] = statement{cell: r.IntN(3), choice: -1, value: *next}
		if depth > 0 && r.IntN(2) == 0 {
			out[i].choice = r.IntN(3)
			out[i].sides = [2][]statement{randomStatements(r, depth-1, next), randomStatements(r, depth-1, next)}
		}
	}
	return out
}

func runConcretely(statements []statement, options []int, cells []int64) {
	for _, s := range statements {
		if s.choice < 0 {
			cells[s.cell] = s.value
		} else {
			runConcretely(s.sides[options[s.choice]], options, cells)
		}
	}
}

func runAbstractly(h *Heap, statements []statement, choices []*Choice, cells []*Cell) {
	for _, s := range statements {
		if s.choice < 0 {
			h.Store(cells[s.cell], number(s.value))
			continue
		}
		mark := h.Mark()
		var outcomes []Outcome
		for option, side := range s.sides {
			if h.Assume(Guard{{choices[s.choice], option}}) {
				runAbstractly(h, side, choices, cells)
				outcomes = append(outcomes, h.Capture(mark, false))
			}
			h.Rewind(mark)
		}
		h.Merge(mark, outcomes)
	}
}

// Whatever a real run leaves in a cell must be among the alternatives that the heap has for that run's choices.
func TestMergedHeapCoversEveryRun(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	exact, total := 0, 0
	for program := range 500 {
		var h Heap
		var next int64
		statements := randomStatements(r, 3, &next)
		choices := []*Choice{h.NewChoice(2), h.NewChoice(2), h.NewChoice(2)}
		cells := []*Cell{h.NewCell(IntType, number(0)), h.NewCell(IntType, number(0)), h.NewCell(IntType, number(0))}
		runAbstractly(&h, statements, choices, cells)
		for bits := range 8 {
			options, want := []int{bits & 1, bits >> 1 & 1, bits >> 2}, make([]int64, len(cells))
			runConcretely(statements, options, want)
			mark := h.Mark()
			h.Assume(Guard{{choices[0], options[0]}, {choices[1], options[1]}, {choices[2], options[2]}})
			for i, cell := range cells {
				have := cell.Value()
				if !slices.ContainsFunc(have, func(a Alt) bool { return a.Int == want[i] }) {
					t.Fatalf("program %d, options %v: cell %d lacks %d", program, options, i, want[i])
				}
				if total++; len(have) == 1 {
					exact++
				}
			}
			h.Rewind(mark)
		}
	}
	if exact*10 < total*9 {
		t.Errorf("only %d of %d values are exact once every choice is known", exact, total)
	}
}

func TestOptingInTwiceIsNoDefault(t *testing.T) {
	var h Heap
	first, second := h.NewChoice(2), h.NewChoice(2)
	first.Strength, second.Strength = Declared, Declared
	v := number(1)
	joined := h.Join(number(0), v.Under(Guard{{first, 1}}), v.Under(Guard{{second, 1}}))
	if usual, ok := joined.Constant(); !ok || usual.Int != 0 {
		t.Errorf("the default is %v, %t; want 0", usual, ok)
	}
}

func TestOptionalAppendsMakeOneList(t *testing.T) {
	var h Heap
	list := Of(&Atom{Kind: List})
	for i := range int64(20) {
		longer := *list[0].Atom
		longer.Elems = append(slices.Clone(longer.Elems), Elem{Cell: h.NewCell(IntType, number(i))})
		list = h.Join(Either(h.NewChoice(2), list, Of(&longer)))
	}
	if len(list) != 1 || len(list[0].Elems) != 20 || list[0].Elems[19].When.Certain() {
		t.Errorf("got %d lists, the first with %d elements; want one list of 20 optional elements", len(list), len(list[0].Elems))
	}
}
