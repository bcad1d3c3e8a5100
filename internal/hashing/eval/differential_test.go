package eval_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/evaltest"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/library"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/testdata/specimens"
	"github.com/kafkalint/kafkalint/internal/ir"
)

var loadSpecimens = sync.OnceValues(func() (*ir.Program, error) { return evaltest.Load("testdata/specimens", ".") })

func specimenTable(t *testing.T, variable string) (*ir.Program, map[string]*ir.Node) {
	t.Helper()
	prog, err := loadSpecimens()
	if err != nil {
		t.Fatal(err)
	}
	table, err := evaltest.Table(prog, ir.Ref{Pkg: prog.Packages[0].Path, Name: variable})
	if err != nil {
		t.Fatal(err)
	}
	return prog, table
}

// run returns the result of a compiled function, or "panic".
func run(function func() uint64) (result string) {
	defer func() {
		if recover() != nil {
			result = "panic"
		}
	}()
	return fmt.Sprint(function())
}

// evaluate is run for a summarised function, or else says why there is no result.
func evaluate(prog *ir.Program, function *ir.Node, args func(*eval.Machine) []eval.Value) (result string) {
	m := eval.NewWorld(prog, library.Native, nil).NewMachine(1)
	failure := m.Run(func() { result = fmt.Sprint(uint64(m.Need(m.Call(m.Evaluate(function), args(m)...)).Int())) })
	switch {
	case failure == nil:
		return result
	case failure.Kind >= eval.Panic:
		return "panic"
	}
	return failure.Reason
}

func withKey(key string) func(*eval.Machine) []eval.Value {
	return func(m *eval.Machine) []eval.Value { return []eval.Value{m.Bytes(eval.String(key).With(eval.FromKey))} }
}

func TestIntegersMatchCompiledCode(t *testing.T) {
	prog, table := specimenTable(t, "Integers")
	r := rand.New(rand.NewPCG(1, 2))
	operands := []uint64{0, 1, 7, 1 << 7, 1 << 15, 1 << 31, 1 << 63, math.MaxUint64, r.Uint64(), r.Uint64()}
	for name, compiled := range specimens.Integers {
		for op := range specimens.Operations {
			for _, x := range operands {
				for _, y := range operands {
					got := evaluate(prog, table[name], func(*eval.Machine) []eval.Value {
						return []eval.Value{eval.Int(int64(op)), eval.Int(int64(x)), eval.Int(int64(y))}
					})
					if want := run(func() uint64 { return compiled(op, x, y) }); got != want {
						t.Fatalf("%s: operation %d on %#x and %#x gives %s, want %s", name, op, x, y, got, want)
					}
				}
			}
		}
	}
}

func TestSpecimensMatchCompiledCode(t *testing.T) {
	for variable, functions := range map[string]map[string]func([]byte) uint64{"Language": specimens.Language, "Library": specimens.Library} {
		prog, table := specimenTable(t, variable)
		for _, name := range slices.Sorted(maps.Keys(functions)) {
			t.Run(name, func(t *testing.T) {
				for _, key := range []string{"ab", "k-7", "user-1042", "zoë\xff-x", "a much longer key, with-several words"} {
					want := run(func() uint64 { return functions[name](slices.Clip([]byte(key))) })
					if got := evaluate(prog, table[name], withKey(key)); got != want {
						t.Errorf("key %q gives %s, want %s", key, got, want)
					}
				}
			})
		}
	}
}
