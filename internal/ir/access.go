package ir

import "slices"

// The parts of a node by name. Each comment says which kinds of node have the part.

// Operand is what a Field, Index, Slice, Deref, Addr, Unary, Convert, Assert, Is, Receive or Range works on,
// the receiver of a Method or Dynamic, and the channel of a Send.
func (n *Node) Operand() *Node { return n.Kids[0] }

// Left is the first operand of a Binary, and the target of an Update.
func (n *Node) Left() *Node { return n.Kids[0] }

// Right is the second operand of a Binary or an Update.
func (n *Node) Right() *Node { return n.Kids[1] }

// Callee is the function of a Call.
func (n *Node) Callee() *Node { return n.Kids[0] }

// Args are the arguments of a Call or a Builtin.
func (n *Node) Args() []*Node {
	if n.Op == Call {
		return n.Kids[1:]
	}
	return n.Kids
}

// Key is the index of an Index, the key of a map's Element, and the first variable of a Range.
func (n *Node) Key() *Node { return n.Kids[1] }

// Value is the value of an Element, a Send or a Let, and the second variable of a Range.
func (n *Node) Value() *Node {
	switch n.Op {
	case Element:
		return n.Kids[0]
	case Range:
		return n.Kids[2]
	}
	return n.Kids[1]
}

// Bounds are those of a Slice. Any may be nil.
func (n *Node) Bounds() (low, high, limit *Node) { return n.Kids[1], n.Kids[2], n.Kids[3] }

// Tested is the type that an Is asks for.
func (n *Node) Tested() *Type { return n.Kids[1].Type }

// Setup is the statement that a Let runs first.
func (n *Node) Setup() *Node { return n.Kids[0] }

// Variable is the Local of a Declare.
func (n *Node) Variable() *Node { return n.Kids[0] }

// Assigned are the targets of an Assign or a Define, with nil for the blank identifier.
func (n *Node) Assigned() []*Node { return n.Kids[0].Kids }

// Values are what an Assign or a Define gives its targets.
func (n *Node) Values() []*Node { return n.Kids[1].Kids }

// Defines reports whether an Assign or a Define makes its i'th target anew.
func (n *Node) Defines(i int) bool { return n.Op == Define && n.Int>>min(i, 63)&1 == 1 }

// Condition is that of an If, a Loop or a Case, and the communication of a Case in a Select. It may be nil.
func (n *Node) Condition() *Node { return n.Kids[0] }

// Else is the second branch of an If, or nil.
func (n *Node) Else() *Node { return n.Kids[2] }

// Body is that of a Loop, a Range or a Case, and the first branch of an If.
func (n *Node) Body() *Node {
	switch n.Op {
	case Loop:
		return n.Kids[2]
	case Range:
		return n.Kids[3]
	}
	return n.Kids[1]
}

// Post is the statement that follows each pass of a Loop, or nil.
func (n *Node) Post() *Node { return n.Kids[1] }

// LoopVariables are the Locals of which each pass of a Loop has its own copy.
func (n *Node) LoopVariables() []*Node { return n.Kids[3].Kids }

// Postponed is the Call or Builtin of a Go or a Defer.
func (n *Node) Postponed() *Node { return n.Kids[0] }

// Targets returns what an Assign or an Update writes to, without the blank identifier. Other nodes have none.
func (n *Node) Targets() []*Node {
	switch n.Op {
	case Assign:
		if targets := n.Assigned(); !slices.Contains(targets, nil) {
			return targets
		}
		return slices.DeleteFunc(slices.Clone(n.Assigned()), func(target *Node) bool { return target == nil })
	case Update:
		return n.Kids[:1]
	}
	return nil
}

// Root returns the x of an expression such as x.f[i].g.
func (n *Node) Root() *Node {
	for n.Op == Field || n.Op == Deref || n.Op == Index {
		n = n.Operand()
	}
	return n
}

// Statements are those of a Block.
func (n *Node) Statements() []*Node { return n.Kids }

// Returned are the values of a Return.
func (n *Node) Returned() []*Node { return n.Kids }

// Cases are those of a Switch or a Select.
func (n *Node) Cases() []*Node { return n.Kids }

// Elements are those of a Composite.
func (n *Node) Elements() []*Node { return n.Kids }

// Captured returns the variables that a Closure takes from the function around it, in the order of its Free.
func (n *Node) Captured() []*Node { return n.Kids }

// IsInstantiated reports whether a FuncRef has type arguments.
func (n *Node) IsInstantiated() bool { return len(n.Kids) > 0 }

// TypeArgument is the i'th of a FuncRef.
func (n *Node) TypeArgument(i int) *Type { return n.Kids[i].Type }

// Contains reports whether any node at or below n satisfies test.
func Contains(n *Node, test func(*Node) bool) (found bool) {
	Walk(n, func(n *Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

// IsZeroLiteral reports whether n spells nil, false, zero or an empty text.
func (n *Node) IsZeroLiteral() bool {
	return n.Op == Zero || n.Op == Const && n.Text == "" && n.Int == 0
}
