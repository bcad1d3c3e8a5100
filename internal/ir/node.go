package ir

import (
	"go/token"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Node is an expression or a statement. What Go leaves implicit is spelt out:
// embedded fields, & and * around selectors, and the slice of a variadic call.
// Conversion to an interface is not, so a value has to remember its own type.
type Node struct {
	Op           Op
	CommaOK      bool // an Index, Assert or Receive that also yields a boolean
	Line, Column int32
	Extent       source.Extent // of a function literal, or of a statement with a body, up to the body
	Token        token.Token   // the operator of Unary, Binary and Update
	Type         *Type         // of an expression; never nil
	Sym          *Symbol
	Int          int64
	Text         string
	Kids         []*Node // an optional child that is absent is nil
	Func         *Func
}

// Op is the kind of a node. Each comment gives the node's Kids in brackets.
type Op uint8

// Expressions.
const (
	Unknown Op = iota // something that has a type error, or that no interpreter needs

	// Const holds a string in Text, and in Int an integer (its low 64 bits), a
	// boolean (0 or 1) or the bits of a float64. Sym is the first named
	// constant that the expression mentions, if any.
	Const
	Zero    // the zero value of Type; nil
	Local   // the variable Sym, in slot Int
	Global  // the package variable Sym
	FuncRef // the function or method expression Sym [a Zero for each type argument]
	Closure // the literal Func [the Local that each of Func.Free captures]

	Method    // the method Sym of a concrete type, bound [receiver]
	Dynamic   // the method Sym of an interface or a type parameter, bound [receiver]
	Call      // [function, arguments...]
	Builtin   // the built-in function Text [arguments...]; the type argument of make and new is only in Type
	Field     // the field Sym [struct, which is never a pointer]
	Index     // [array, map, slice or string; index]
	Slice     // [operand, low, high, max]; an array operand is given by address
	Deref     // [pointer]
	Addr      // [operand]
	Unary     // [operand]
	Binary    // [left, right]
	Convert   // [operand]
	Assert    // asserts Type [operand]
	Is        // whether the operand's dynamic type is, or implements, that of the Zero [operand, Zero]
	Receive   // [channel]
	Composite // a literal of Type, never a pointer [Element...]
	Element   // of a struct, the field Sym [value]; of a map, [value, key]; otherwise index Int [value]
	Let       // runs the statement, then yields the expression [statement, expression]
)

// Statements. An expression may stand as one. Loop, Range, Switch and Select
// carry in Int the number by which Break and Continue name them.
const (
	Block       Op = iota + Let + 1 // [statements...]
	Declare                         // makes each variable anew, with its zero value [Local...]
	Assign                          // [Block of targets (nil for _), Block of values or of one multi-valued expression]
	Define                          // as Assign, but each target whose bit is set in Int is made anew once the values are computed
	Update                          // x op= y, x++ and x-- [target, operand]
	Send                            // [channel, value]
	If                              // [condition, then, else]
	Loop                            // [condition, post, body, Block of the Locals that each iteration has its own copy of]
	Range                           // makes key and value, which are Locals, anew for each iteration [operand, key, value, body]
	Switch                          // takes the first Case whose condition holds [Case...]
	Select                          // [Case...]
	Case                            // [condition or communication, which is nil for default; body]
	Fallthrough                     // ends the body of a Case
	Break
	Continue
	Label  // marks a place in a Block with the number Int
	Goto   // goes to the Label numbered Int
	Return // [values..., or one multi-valued expression, or none to return Func.Results as they are]
	Go     // [Call or Builtin]
	Defer  // [Call or Builtin]
)

// Walk calls visit for n and, while visit returns true, for all below it,
// the bodies of function literals included.
func Walk(n *Node, visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, kid := range n.Kids {
		Walk(kid, visit)
	}
	if n.Func != nil {
		Walk(n.Func.Body, visit)
	}
}
