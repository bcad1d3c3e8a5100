package describe

import (
	"slices"
	"sync"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// hinter reads the code around the sends that have no key. It goes by syntax where
// it can, since what it looks for never reaches the client, and so the flow has not traced it.
type hinter struct {
	*Run
	keyed       map[*ir.Func]bool            // the functions that make a message with a key
	several     map[*ir.Func]bool            // those that make more than one
	topics      map[*ir.Func]map[string]bool // the IDs of those that each function sends to
	replication func() string
}

func newHinter(r *Run, described []*model.Send) hinter {
	h := hinter{r, map[*ir.Func]bool{}, map[*ir.Func]bool{}, map[*ir.Func]map[string]bool{}, sync.OnceValue(r.replication)}
	last := map[*ir.Func]*ir.Node{}
	for i, s := range r.Sends {
		for step, at := range s.path() {
			fn := at.Frame.Func
			if h.topics[fn] == nil {
				h.topics[fn] = map[string]bool{}
			}
			h.topics[fn][described[i].Topic.ID] = true
			if step == 0 {
				h.keyed[fn] = h.keyed[fn] || !described[i].Key.IsAbsent()
				h.several[fn], last[fn] = h.several[fn] || last[fn] != nil && last[fn] != at.Node, at.Node
			}
		}
	}
	return h
}

// addHints fills in the hints of the model's sends, of which described has one for each of r.Sends. They may repeat.
func (r *Run) addHints(described []*model.Send) {
	h := newHinter(r, described)
	for i, s := range r.Sends {
		d := described[i]
		if !d.Key.IsAbsent() || len(s.path()) == 0 {
			continue
		}
		if d.Hints.Dropped.Text == "" {
			d.Hints.Dropped = h.dropped(s, d.Key)
		}
		if h.replication() != "" && !hasConstantValue(s.Made) {
			d.Hints.Replication = h.replication()
		}
		for _, event := range h.events(s) {
			if !slices.ContainsFunc(d.Hints.Events, func(have model.Mention) bool { return have.Text == event.Text }) {
				d.Hints.Events = append(d.Hints.Events, event)
			}
		}
	}
}

// path lists where the user's code makes the message, or has a dependency do so, and then their calls that lead there.
func (s *Send) path() (path []value.Origin) {
	for at := s.Made; at.Node != nil; at = at.Frame.Call {
		if at.Frame.Func.At.Class != source.Dependency {
			path = append(path, at)
		}
	}
	return path
}

// parameters returns those of a function, without its receiver.
func parameters(fn *ir.Func) []*ir.Node {
	if fn.Recv != nil && len(fn.Params) > 0 {
		return fn.Params[1:]
	}
	return fn.Params
}

// argument returns what a call was given for an expression that is one of its parameters, or nil.
func argument(f *value.Frame, n *ir.Node) value.Value {
	i := slices.IndexFunc(parameters(f.Func), func(param *ir.Node) bool { return n.Op == ir.Local && param.Int == n.Int })
	if i < 0 || i >= len(f.Args) {
		return nil
	}
	return f.Args[i]
}

// unconverted returns the x of an expression such as []byte(x).
func unconverted(n *ir.Node) *ir.Node {
	for n.Op == ir.Convert {
		n = n.Operand()
	}
	return n
}

// element returns the value that a struct literal gives a field, or nil.
func element(literal *ir.Node, field string) *ir.Node {
	if literal.Op != ir.Composite {
		return nil
	}
	for _, e := range literal.Elements() {
		if e.Sym != nil && e.Sym.Name == field {
			return unconverted(e.Value())
		}
	}
	return nil
}
