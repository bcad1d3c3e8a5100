package value

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Alt is one alternative of a value.
type Alt struct {
	*Atom
	When   Guard
	Set    *Origin // where it was last put into a field or a map
	Via    *Hop    // the names that it has been read under, the last first
	Picked bool    // it was looked up in a table, so that where it is written is not where it is chosen
}

// Value is the set of things that an expression may be. Values are never changed in place.
type Value []Alt

// MaxAlts bounds the alternatives of a value. Beyond it, the rest are unknown.
const MaxAlts = 64

// MaxElems bounds the elements of a list that are kept apart.
const MaxElems = 1024

// Map returns v with each atom replaced.
func (v Value) Map(replace func(Alt) *Atom) Value {
	out := slices.Clone(v)
	for i := range out {
		out[i].Atom = replace(v[i])
	}
	return out
}

// All reports whether v has alternatives and all satisfy test.
func (v Value) All(test func(*Atom) bool) bool {
	return len(v) > 0 && !v.Any(func(a *Atom) bool { return !test(a) })
}

// Any reports whether an alternative satisfies test.
func (v Value) Any(test func(*Atom) bool) bool {
	return slices.ContainsFunc(v, func(a Alt) bool { return test(a.Atom) })
}

// Where returns the alternatives that satisfy test.
func (v Value) Where(test func(Alt) bool) Value {
	if !slices.ContainsFunc(v, func(a Alt) bool { return !test(a) }) {
		return v
	}
	return slices.DeleteFunc(slices.Clone(v), func(a Alt) bool { return !test(a) })
}

// Prefer returns the alternatives that satisfy test, or all of them if none does.
func (v Value) Prefer(test func(Alt) bool) Value {
	if out := v.Where(test); len(out) > 0 {
		return out
	}
	return v
}

// Under returns v restricted to where g holds.
func (v Value) Under(g Guard) Value {
	if len(g) == 0 {
		return v
	}
	return v.appendUnder(make(Value, 0, len(v)), g)
}

// appendUnder appends v.Under(g) to out.
func (v Value) appendUnder(out Value, g Guard) Value {
	for _, a := range v {
		if when, ok := a.When.And(g); ok {
			a.When = when
			out = append(out, a)
		}
	}
	return out
}

// Current returns v as the current path sees it.
func (v Value) Current() Value {
	if !slices.ContainsFunc(v, func(a Alt) bool { return a.When.touchesPath() }) {
		return v
	}
	out := make(Value, 0, len(v))
	for _, a := range v {
		if when, ok := a.When.residual(); ok {
			a.When = when
			out = append(out, a)
		}
	}
	if len(out) == 0 { // guards are approximate, so no path is ruled out altogether
		return v
	}
	return out
}

// Rank returns the lowest rank among the alternatives: that of the default path.
func (v Value) Rank() Strength {
	rank := Success
	for _, a := range v {
		rank = min(rank, a.When.Rank())
	}
	return rank
}

// Usual returns the alternatives that override no default as strong as limit.
func (v Value) Usual(limit Strength) Value {
	lowest := v.Rank()
	return v.Where(func(a Alt) bool { return a.When.Rank() < limit || a.When.Rank() == lowest })
}

// Open reports whether a caller outside the program has a say in v.
func (v Value) Open() bool {
	return slices.ContainsFunc(v, func(a Alt) bool { return a.When.Open() || a.Kind == Unknown && a.Opaque.Open })
}

// Constant returns the one constant that v is on the default path.
func (v Value) Constant() (*Atom, bool) {
	v = v.Usual(Implied)
	if !v.All(func(a *Atom) bool { return a.Kind == Const && a.Text == v[0].Text && a.Int == v[0].Int }) {
		return nil, false
	}
	return v[0].Atom, true
}

// SetAt returns v with the note that it was stored at o.
func (v Value) SetAt(o Origin) Value {
	out := slices.Clone(v)
	for i := range out {
		out[i].Set = &o
	}
	return out
}

// identical reports whether two values are the very same slice.
func (v Value) identical(other Value) bool {
	return len(v) == len(other) && (len(v) == 0 || &v[0] == &other[0])
}

// Join returns the union of the values.
func (h *Heap) Join(values ...Value) Value {
	if len(values) == 1 && len(values[0]) <= 1 {
		return values[0]
	}
	var rest Value
	out := h.joined[:0]
	for _, v := range values {
		for _, a := range v {
			if h.Work += 1 + len(a.Elems) + len(out)/4; len(out) < MaxAlts || h.Precious != nil && h.Precious(a.Atom) {
				out = out.add(a)
			} else {
				rest = append(rest, a)
			}
		}
	}
	if len(rest) > 0 {
		likeliest := slices.MinFunc(rest, func(a, b Alt) int { return int(a.When.Rank()) - int(b.When.Rank()) })
		other := h.Unknown(ir.Invalid, likeliest.Origin)
		other.Opaque.Questions = rest.Questions()
		out = append(out, Alt{Atom: other, When: likeliest.When.where(func(l Literal) bool { return l.Rank() > NoDefault })})
	}
	h.joined = out
	return append(Value(nil), out...)
}

// crowded is the number of alternatives from which those that are alike are merged too, and not only those that are the same.
const crowded = 6

// add adds a to v, which it may change.
func (v Value) add(a Alt) Value {
	for i, have := range v {
		if have.Kind == List && a.Kind == List && have.Atom != a.Atom {
			v[i] = joinLists(have, a)
			return v
		}
		if have.same(a.Atom) || len(v) >= crowded && have.alike(a.Atom) {
			// Merging keeps only what the guards share. If -a and -b each opt in to the value, that
			// is nothing, and the value would read as the default. So those two stay apart.
			if when := have.When.common(a.When); when.Rank() >= min(have.When.Rank(), a.When.Rank()) {
				v[i].When = when
				return v
			}
			if len(v) >= crowded && have.When.Rank() <= a.When.Rank() {
				v[i].When = have.When.where(func(l Literal) bool { return l.Rank() > NoDefault })
				return v
			}
		}
	}
	return append(v, a)
}

// joinLists makes one list of two, so that n optional appends give n optional elements and not 2ⁿ lists.
func joinLists(a, b Alt) Alt {
	shared := 0
	for shared < min(len(a.Elems), len(b.Elems)) && a.Elems[shared].Cell == b.Elems[shared].Cell {
		shared++
	}
	list := *a.Atom
	list.Elems, list.Growing = slices.Clone(a.Elems[:shared]), a.Growing || b.Growing
	when := a.When.common(b.When)
	for _, side := range []Alt{a, b} {
		own := side.When.where(func(l Literal) bool { return !slices.Contains(when, l) })
		for _, e := range side.Elems[shared:] {
			guard, ok := e.When.And(own)
			if i := slices.IndexFunc(list.Elems[shared:], func(have Elem) bool { return have.Cell == e.Cell }); i >= 0 && ok {
				list.Elems[shared+i].When = list.Elems[shared+i].When.common(guard)
			} else if ok {
				e.When = guard
				list.Elems = append(list.Elems, e)
			}
		}
	}
	return Alt{Atom: &list, When: when}
}
