package value

// Reach calls visit for each atom of v and, while visit returns true, for those
// that it holds or points to. The name is that of the nearest field on the way.
func Reach(v Value, visit func(a *Atom, name string, depth int) bool) {
	s := &search{}
	defer s.end()
	var walk func(v Value, name string, depth int)
	through := func(c *Cell, name string, depth int) {
		if c != nil && s.enter(c) {
			walk(c.value, name, depth)
		}
	}
	walk = func(v Value, name string, depth int) {
		for _, a := range v {
			if !visit(a.Atom, name, depth) {
				continue
			}
			through(a.Cell, name, depth)
			for _, e := range a.Elems {
				through(e.Cell, name, depth)
			}
			if a.Object != nil {
				for _, e := range a.Object.Entries {
					through(e.Cell, e.Name, depth+1)
				}
			}
			if a.Closure != nil {
				walk(a.Closure.Recv, "", depth+1)
				for _, c := range a.Closure.Free {
					through(c, "", depth+1)
				}
			}
		}
	}
	walk(v, "", 0)
}

// search is one call of Reach. It marks the cells that it has seen, which costs far less than a set of them.
type search struct {
	ended    bool
	borrowed []mark // from the searches around it, whose visits have called Reach
}

type mark struct {
	cell   *Cell
	search *search
}

// enter marks a cell, and reports whether it is new to s.
func (s *search) enter(c *Cell) bool {
	if c.seenBy == s {
		return false
	}
	if c.seenBy != nil && !c.seenBy.ended {
		s.borrowed = append(s.borrowed, mark{c, c.seenBy})
	}
	c.seenBy = s
	return true
}

func (s *search) end() {
	for _, m := range s.borrowed {
		m.cell.seenBy = m.search
	}
	s.ended, s.borrowed = true, nil
}
