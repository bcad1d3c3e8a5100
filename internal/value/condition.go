package value

import "strconv"

// Ask returns the choice that answers a question about an unknown value, which is
// the same whenever the question is. When it is first asked, likely becomes the
// default answer, with the given strength.
func (h *Heap) Ask(subject *Atom, question string, likely bool, strength Strength) *Choice {
	o := subject.Opaque
	c := o.tests[question]
	if c == nil {
		c = h.NewChoice(2)
		c.Strength, c.Open, c.Questions = strength, o.Open, o.Questions
		if likely {
			c.Default = 1
		}
		if o.tests == nil {
			o.tests = map[string]*Choice{}
		}
		o.tests[question] = c
	}
	return c
}

// The booleans that come from no place. They are shared, since conditions make so many.
var plainFalse, plainTrue = Bool(false, Origin{}), Bool(true, Origin{})

// Answer returns the condition that c takes option 1.
func Answer(c *Choice, at Origin) Value {
	if c.assumed != 0 {
		return Of(Bool(c.assumed == 2, at))
	}
	return Value{{Atom: Bool(false, at), When: Guard{{c, 0}}}, {Atom: Bool(true, at), When: Guard{{c, 1}}}}
}

// Either returns the value that is options[i] when c takes option i.
func Either(c *Choice, options ...Value) Value {
	size := 0
	for _, v := range options {
		size += len(v)
	}
	out := make(Value, 0, size)
	for i, v := range options {
		out = v.appendUnder(out, Guard{{c, i}})
	}
	return out
}

// Holds returns the condition that g holds.
func Holds(g Guard) Value {
	out := Value{{Atom: plainTrue, When: g}}
	for _, l := range g {
		otherwise := Alt{Atom: plainFalse}
		if l.Choice.Options == 2 {
			otherwise.When = Guard{{l.Choice, 1 - l.Option}}
		}
		out = append(out, otherwise)
	}
	return out.Current()
}

// Fork is the two ways out of a condition, indexed by 0 for false and 1 for true.
type Fork struct {
	Possible [2]bool
	Guards   [2]Guard
}

// Split turns a condition, whose alternatives are constants, into a fork.
// If it has no default answer, false becomes the default with the given strength.
//
// The guards of a plain test already tell its sides apart. Those of one such as a && b
// do not, since it has two ways to be false, so it gets a choice of its own.
func (h *Heap) Split(condition Value, otherwise Strength) Fork {
	var f Fork
	ranks := [2]Strength{Success, Success}
	for _, a := range condition {
		side := a.Int
		if f.Possible[side] {
			f.Guards[side] = f.Guards[side].common(a.When)
		} else {
			f.Possible[side], f.Guards[side] = true, a.When
		}
		ranks[side] = min(ranks[side], a.When.Rank())
	}
	if !f.Possible[0] || !f.Possible[1] {
		return Fork{Possible: f.Possible}
	}
	_, overlap := f.Guards[0].And(f.Guards[1])
	undecided := ranks[0] == ranks[1]
	if !overlap && f.Guards[0].Rank() == ranks[0] && f.Guards[1].Rank() == ranks[1] && (!undecided || otherwise == NoDefault) {
		return f
	}
	c := h.choiceFor(condition)
	switch {
	case undecided:
		c.Default, c.Strength = 0, max(c.Strength, otherwise)
	case ranks[0] < ranks[1]:
		c.Default, c.Strength = 0, ranks[1]
	default:
		c.Default, c.Strength = 1, ranks[0]
	}
	for side := range f.Guards {
		f.Guards[side], _ = Guard{{c, side}}.And(f.Guards[side])
		f.Possible[side] = f.Guards[side].Possible()
	}
	if !f.Possible[0] && !f.Possible[1] {
		return Fork{Possible: [2]bool{true, true}}
	}
	return f
}

// choiceFor returns the choice that stands for a compound condition.
func (h *Heap) choiceFor(condition Value) *Choice {
	var key []byte
	for _, a := range condition {
		if len(a.When) == 0 { // nothing identifies the condition
			key = strconv.AppendInt(key, int64(h.Now()), 36)
		}
		for _, l := range a.When {
			key = append(strconv.AppendInt(key, int64(l.Choice.id), 36), ':')
			key = append(strconv.AppendInt(key, int64(l.Option), 36), ' ')
		}
		key = append(key, "FT"[a.Int])
	}
	c := h.conditions[string(key)]
	if c == nil {
		c = h.NewChoice(2)
		c.Open, c.Questions = condition.Open(), condition.Questions()
		if h.conditions == nil {
			h.conditions = map[string]*Choice{}
		}
		h.conditions[string(key)] = c
	}
	return c
}
