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
	out := slices.Clip(g)
	for _, l := range other {
		i := slices.IndexFunc(g, func(have Literal) bool { return have.Choice == l.Choice })
		if i < 0 {
			out = append(out, l)
		} else if g[i].Option != l.Option {
			return nil, false
		}
	}
	return out.trim(), true
}

// trim drops the literals that say least about defaults. It may reorder g.
func (g Guard) trim() Guard {
	if len(g) <= maxGuard {
		return g
	}
	slices.SortStableFunc(g, func(a, b Literal) int { return int(b.Rank()) - int(a.Rank()) })
	return g[:maxGuard:maxGuard]
}

// common returns the literals that both guards have.
func (g Guard) common(other Guard) Guard {
	return g.where(func(l Literal) bool { return slices.Contains(other, l) })
}

func (g Guard) where(keep func(Literal) bool) Guard {
	var out Guard
	for _, l := range g {
		if keep(l) {
			out = append(out, l)
		}
	}
	return out
}

// residual returns what the current path leaves undecided of g, and whether g can hold on it.
func (g Guard) residual() (Guard, bool) {
	decided := false
	for _, l := range g {
		if l.Choice.assumed != 0 {
			if l.Choice.assumed != l.Option+1 {
				return nil, false
			}
			decided = true
		}
	}
	if !decided {
		return g, true
	}
	return g.where(func(l Literal) bool { return l.Choice.assumed == 0 }), true
}

// Possible reports whether g can hold on the current path.
func (g Guard) Possible() bool {
	_, ok := g.residual()
	return ok
}

// Certain reports whether g must hold on the current path.
func (g Guard) Certain() bool {
	rest, ok := g.residual()
	return ok && len(rest) == 0
}

// Open reports whether a caller outside the program has a say in g.
func (g Guard) Open() bool {
	return slices.ContainsFunc(g, func(l Literal) bool { return l.Choice.Open })
}
