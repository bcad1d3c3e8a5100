package describe

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/source"
)

// How far out from a message its events are sought: through calls that the flow has run, and then through callers that it had no need of.
const (
	maxEventCalls   = 3
	maxEventCallers = 2
)

// events lists the constants named for a stage of life that a send is given, as arguments or in its payload.
func (h hinter) events(s *Send) []model.Mention {
	e := eventReader{hinter: h, seen: map[*ir.Node]bool{}}
	path := s.path()
	for _, at := range path[:min(len(path), maxEventCalls)] {
		fn := at.Frame.Func
		if !e.read(fn, at.Node) {
			break
		}
		// If the function has several topics, it is not known which of them a caller means.
		if at.Frame.Call.Node == nil && len(h.topics[fn]) == 1 {
			e.readCallers(fn, maxEventCallers)
		}
	}
	return e.found
}

type eventReader struct {
	hinter
	seen  map[*ir.Node]bool
	found []model.Mention
}

// readCallers reads the calls of a function whose parameters reach the message.
func (e *eventReader) readCallers(fn *ir.Func, steps int) {
	for _, use := range e.Graph.Callers(fn) {
		if use.Call != nil && !e.seen[use.Call] && use.In.At.Class != source.Dependency && e.read(use.In, use.Call) && steps > 1 {
			e.readCallers(use.In, steps-1)
		}
	}
}

// read gathers the events in a message's literal or a call's arguments, and in what the variables there are
// made from. It reports whether a parameter that could hold an event is among those.
func (e *eventReader) read(fn *ir.Func, given *ir.Node) (fromParameter bool) {
	e.seen[given] = true
	followed := map[int64]bool{}
	var visit func(n *ir.Node) bool
	visit = func(n *ir.Node) bool {
		switch n.Op {
		case ir.Const:
			e.note(fn, n)
		case ir.Local:
			if followed[n.Int] {
				break
			}
			followed[n.Int] = true
			fromParameter = fromParameter || mayHoldEvent(n.Type) && slices.ContainsFunc(parameters(fn), func(param *ir.Node) bool { return param.Int == n.Int })
			for _, v := range slices.Concat(assignedTo(fn, n), e.setOn(fn, n)) {
				ir.Walk(v, visit)
			}
		case ir.Call:
			if n != given && !e.passesOn(n) {
				return false
			}
			for _, arg := range n.Args() {
				ir.Walk(arg, visit)
			}
			if n != given && n.Callee().Op == ir.Method {
				ir.Walk(n.Callee().Operand(), visit)
			}
			return false
		case ir.Element: // a map's keys name its fields, such as "created" for a date
			ir.Walk(n.Value(), visit)
			return false
		case ir.Index:
			ir.Walk(n.Operand(), visit)
			return false
		case ir.Closure:
			return false
		}
		return true
	}
	ir.Walk(given, visit)
	return fromParameter
}

// setOn returns what a function gives to the methods of a library's object in a local variable, in calls that are only made for their effect.
func (e *eventReader) setOn(fn *ir.Func, local *ir.Node) (args []*ir.Node) {
	if t := local.Type.Deref(); t.Kind != reflect.Struct || e.isOwn(t.Pkg) {
		return nil
	}
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		if n.Op == ir.Call && n.Callee().Op == ir.Method && len(n.Callee().Type.Results) == 0 &&
			ir.Contains(n.Callee().Operand(), func(self *ir.Node) bool { return self.Op == ir.Local && self.Int == local.Int }) {
			args = append(args, n.Args()...)
		}
		return n.Op >= ir.Block
	})
	return args
}

// passesOn reports whether a call's result may be made of its arguments, as that of an encoder or of the user's own constructor is.
func (e *eventReader) passesOn(call *ir.Node) bool {
	callee := call.Callee()
	if callee.Op != ir.FuncRef && callee.Op != ir.Method {
		return false
	}
	return e.isOwn(callee.Sym.Pkg) && (callee.Op == ir.FuncRef || len(call.Args()) == 0) || known.Of(callee.Sym.Ref).Has(known.Pure)
}

func (e *eventReader) note(fn *ir.Func, constant *ir.Node) {
	texts := []string{strconv.Quote(constant.Text)}
	if constant.Sym != nil {
		texts = append(texts, constant.Sym.Name)
	}
	for _, text := range texts {
		if _, _, ok := policy.Lifecycle(text); ok {
			e.found = append(e.found, model.Mention{At: fn.Position(constant), Text: text})
		}
	}
}

// assignedTo returns the expressions that a function puts in a local variable, or in a part of it.
func assignedTo(fn *ir.Func, local *ir.Node) (values []*ir.Node) {
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		if n.Op == ir.Assign || n.Op == ir.Define {
			for i, target := range n.Assigned() {
				if target != nil && target.Root().Op == ir.Local && target.Root().Int == local.Int {
					values = append(values, n.Values()[min(i, len(n.Values())-1)])
				}
			}
		}
		return n.Op >= ir.Block
	})
	return values
}

func mayHoldEvent(t *ir.Type) bool {
	return t.Pkg != "context" && t.Kind != reflect.Func && t.Kind != reflect.Bool
}
