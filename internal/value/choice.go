package value

import "slices"

// Strength says how firmly one option of a choice is the one taken by default.
type Strength uint8

// The strengths, weakest first.
const (
	NoDefault Strength = iota
	Implied            // a switch's default, a fallback for an empty value
	Declared           // the default of a flag, struct tag or environment variable
	Success            // the other option is an error path
)

// Choice is a decision that is only made at run time. A condition is a choice
// between the options 0, for false, and 1.
type Choice struct {
	Options  int
	Default  int
	Strength Strength
	Open     bool // a caller outside the program decides
	Guess    bool // the options are candidates for an object whose identity was lost, even if there is but one

	Questions []Question // those of the values that decide it

	id      int
	assumed int // the option taken on the current path, plus one
}

// Literal says that a choice went one way.
type Literal struct {
	Choice *Choice
	Option int
}

// Guard is a conjunction of literals. It may omit some, so it is necessary for what it guards, but not always sufficient.
type Guard []Literal

// maxGuard bounds the literals that a guard remembers.
const maxGuard = 8

// Rank is the strongest default that must be overridden for the literal to hold.
func (l Literal) Rank() Strength {
	if l.Option == l.Choice.Default {
		return NoDefault
	}
	return l.Choice.Strength
}

// Rank is the strongest default that must be overridden for the guard to hold.
func (g Guard) Rank() Strength {
	rank := NoDefault
	for _, l := range g {
		rank = max(rank, l.Rank())
	}
	return rank
}

// And returns the conjunction of two guards, and whether it can hold.
func (g Guard) And(other Guard) (Guard, bool) {
	if len(g) == 0 {
		return other, true
	}
	var scratch [2 * maxGuard]Literal
	out := append(scratch[:0], g...)
	for _, l := range other {
		i := slices.IndexFunc(g, func(have Literal) bool { return have.Choice == l.Choice })
		if i < 0 {
			out = append(out, l)
		} else if g[i].Option != l.Option {
			return nil, false
		}
	}
	if len(out) == len(g) {
		return g, true
	}
	return Guard(out).trimmed(), true
}

// trimmed returns a copy of at most maxGuard literals, without those that say least about defaults. It may reorder g.
func (g Guard) trimmed() Guard {
	if len(g) > maxGuard {
		slices.SortStableFunc(g, func(a, b Literal) int { return int(b.Rank()) - int(a.Rank()) })
	}
	out := make(Guard, min(len(g), maxGuard))
	copy(out, g)
	return out
}

// common returns the literals that both guards have.
func (g Guard) common(other Guard) Guard {
	return g.where(func(l Literal) bool { return slices.Contains(other, l) })
}

func (g Guard) where(keep func(Literal) bool) Guard {
	var scratch [maxGuard]Literal
	kept := scratch[:0]
	for _, l := range g {
		if keep(l) {
			kept = append(kept, l)
		}
	}
	if len(kept) == len(g) {
		return g
	}
	return Guard(kept).trimmed()
}

// residual returns what the current path leaves undecided of g, and whether g can hold on it.
func (g Guard) residual() (Guard, bool) {
	if !g.Possible() {
		return nil, false
	}
	return g.where(Literal.isUndecided), true
}

func (l Literal) isUndecided() bool { return l.Choice.assumed == 0 }

// touchesPath reports whether the current path decides any of g.
func (g Guard) touchesPath() bool {
	return slices.ContainsFunc(g, func(l Literal) bool { return !l.isUndecided() })
}

// Possible reports whether g can hold on the current path.
func (g Guard) Possible() bool {
	return !slices.ContainsFunc(g, func(l Literal) bool { return !l.isUndecided() && l.Choice.assumed != l.Option+1 })
}

// Certain reports whether g must hold on the current path.
func (g Guard) Certain() bool {
	return g.Possible() && !slices.ContainsFunc(g, Literal.isUndecided)
}

// Open reports whether a caller outside the program has a say in g.
func (g Guard) Open() bool {
	return slices.ContainsFunc(g, func(l Literal) bool { return l.Choice.Open })
}
