// Package eval runs summarised Go code on concrete values, within bounds and
// without I/O. What it cannot know is an unknown value, which does no harm
// until a branch or the caller needs it.
//
// Code without a summary has a meaning only if it is given one as a Native.
// The evaluator assumes a 64-bit platform.
package eval

import (
	"fmt"
	"math/rand/v2"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// The bounds. A step is one node, or one unit of a native's work.
const (
	maxRunSteps   = 1_000_000
	maxWorldSteps = 3_000_000
	maxDepth      = 200
	cellSteps     = 2 // the price of one variable or element, which bounds memory too
	callSteps     = 4 // the price of a call, or of finding a method
)

// World is what several machines share: the code, and one budget of steps.
// It is not safe for concurrent use.
type World struct {
	prog    *ir.Program
	natives func(ir.Ref) Native
	aliases map[string]string
	steps   int

	functions map[ir.Ref]*function
	writes    map[ir.Ref][]*ir.Func
	reaches   map[*ir.Func]map[*ir.Func]bool
}

// NewWorld returns a world in which natives gives the meaning of a function,
// method or variable, or nil. Aliases maps a package's former path to its present one.
func NewWorld(prog *ir.Program, natives func(ir.Ref) Native, aliases map[string]string) *World {
	return &World{
		prog: prog, natives: natives, aliases: aliases, steps: maxWorldSteps,
		functions: map[ir.Ref]*function{},
		writes:    map[ir.Ref][]*ir.Func{},
		reaches:   map[*ir.Func]map[*ir.Func]bool{},
	}
}

// Machine is one process of the program. Its variables live from one Run to the next.
type Machine struct {
	Trace Trace
	// Entered holds every function that has been called.
	Entered map[*ir.Func]bool

	world   *World
	random  *rand.PCG
	steps   int // left in this run
	stack   []*ir.Func
	depth   int // of calls, those of natives included
	panic   panicking
	init    *ir.Func // the innermost initializer or init function that is running
	globals map[ir.Ref]*Value
	inits   map[*ir.Func]*initRun
	races   races
	// foreignHash names the last hash library that was called and has no model.
	foreignHash string
}

// panicking is a panic that a deferred call may recover from.
type panicking struct {
	failure *Failure
	stack   int // the length of the stack within that call: a function that it calls cannot recover
}

// Trace is what a machine did in its last Run.
type Trace struct {
	Calls     int      // of summarised functions
	Outermost *ir.Func // the last of them that no other had called
	Draws     int      // of random numbers, readings of the clock included
	Compared  []Comparison
	Hash      string // the name of the last library hash that was given the key
	Hashed    string // all that it was given
	Note      any    // left by a native for the caller of Run
}

// NewMachine starts a process. The seed decides its random numbers and its clock.
func (w *World) NewMachine(seed uint64) *Machine {
	return &Machine{
		world: w, random: rand.NewPCG(seed, seed),
		Entered: map[*ir.Func]bool{}, globals: map[ir.Ref]*Value{}, inits: map[*ir.Func]*initRun{},
	}
}

// FailureKind says why a run stopped.
type FailureKind uint8

// The kinds of failure. From Panic on, the real program would panic too.
const (
	Undecided FailureKind = iota // it needed an unknown value
	Exhausted                    // it reached a bound
	Panic                        // for a reason other than those below
	DivideByZero
	OutOfBounds
)

// Failure is why a run did not finish.
type Failure struct {
	Kind   FailureKind
	Reason string // a clause: "depends on the result of os.Getenv"
	Marks  Marks  // of the unknown value

	Index   int64 // of an OutOfBounds element
	Indexed Value // the slice that lacks it

	value Value // given to panic
}

// Run calls do, within which the machine's other methods may be used.
func (m *Machine) Run(do func()) *Failure {
	allowed := min(maxRunSteps, m.world.steps)
	m.steps, m.Trace, m.races.held = allowed, Trace{}, nil
	failure := m.try(do)
	m.world.steps -= allowed - m.steps
	return failure
}

// try calls do and returns what stopped it, if anything did.
func (m *Machine) try(do func()) (failure *Failure) {
	stack, depth := len(m.stack), m.depth
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if failure, ok = r.(*Failure); !ok {
				panic(r)
			}
			m.stack, m.depth = m.stack[:stack], depth
		}
	}()
	do()
	return nil
}

// Spend charges for work, and stops the run if it cannot be afforded.
func (m *Machine) Spend(steps int) {
	if steps > m.steps {
		m.Exhaust()
	}
	m.steps -= steps
}

// Exhaust stops the run as too costly.
func (m *Machine) Exhaust() {
	m.steps = 0
	panic(&Failure{Kind: Exhausted, Reason: "needs more steps or memory than evaluation allows"})
}

// Allocate returns n zero values.
func (m *Machine) Allocate(n int) []Value {
	m.Spend(min(n, maxRunSteps) * cellSteps)
	return make([]Value, n)
}

// Need returns v, and stops the run if v is unknown.
func (m *Machine) Need(v Value) Value {
	if !v.Known() {
		panic(&Failure{Kind: Undecided, Reason: fmt.Sprint("depends on ", v.ref), Marks: v.Marks})
	}
	return v
}

// Truth returns a boolean that the run cannot go on without.
func (m *Machine) Truth(v Value) bool { return m.Need(v).bits != 0 }

// Panic makes the program panic.
func (m *Machine) Panic(why string) {
	panic(&Failure{Kind: Panic, Reason: "panics: " + why})
}

// OutOfBounds makes the program panic for slicing too far.
func (m *Machine) OutOfBounds() {
	panic(&Failure{Kind: OutOfBounds, Reason: "panics: slice bounds out of range"})
}

// Divisor makes the program panic if n is zero.
func (m *Machine) Divisor(n Value) {
	if n.Known() && n.bits == 0 {
		panic(&Failure{Kind: DivideByZero, Reason: "divides by zero"})
	}
}

// Uint64 returns a number that differs from one process to another.
func (m *Machine) Uint64() uint64 {
	m.Trace.Draws++
	return m.random.Uint64()
}
