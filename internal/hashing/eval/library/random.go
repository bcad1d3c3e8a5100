package library

import (
	"math/big"
	"math/rand"
	randv2 "math/rand/v2"
	"time"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

// entropy is a machine as a source for math/rand.
type entropy struct{ *eval.Machine }

func (e entropy) Int63() int64 { return int64(e.Uint64() >> 1) }
func (entropy) Seed(int64)     {}

// generators adds each method of a Rand, and the function of that name, which draws from the machine.
// A generator with a seed of its own is the real one, since a key's hash may be that seed.
func generators(table natives, global func(*eval.Machine) any, methods map[string]any) natives {
	for name, method := range pure(methods) {
		table["Rand."+name] = func(m *eval.Machine, args []eval.Value) eval.Value {
			m.Trace.Draws++
			return method(m, args)
		}
		table[name] = func(m *eval.Machine, args []eval.Value) eval.Value {
			return method(m, append([]eval.Value{eval.Host(global(m))}, args...))
		}
	}
	return table
}

func randNatives() natives {
	seeding := func(function any) eval.Native {
		native := adapt(function)
		return func(m *eval.Machine, args []eval.Value) eval.Value {
			m.Spend(seedSteps)
			return native(m, args)
		}
	}
	table := natives{
		"New": adapt(rand.New), "NewSource": seeding(rand.NewSource),
		"Rand.Seed": seeding((*rand.Rand).Seed), "Seed": eval.Returns(eval.Value{}),
	}
	return generators(table, func(m *eval.Machine) any { return rand.New(entropy{m}) }, map[string]any{
		"Int": (*rand.Rand).Int, "Intn": (*rand.Rand).Intn, "Int31": (*rand.Rand).Int31, "Int31n": (*rand.Rand).Int31n,
		"Int63": (*rand.Rand).Int63, "Int63n": (*rand.Rand).Int63n, "Uint32": (*rand.Rand).Uint32, "Uint64": (*rand.Rand).Uint64,
		"Float32": (*rand.Rand).Float32, "Float64": (*rand.Rand).Float64,
	})
}

func randV2Natives() natives {
	table := generators(pure(map[string]any{"New": randv2.New, "NewPCG": randv2.NewPCG}), func(m *eval.Machine) any { return randv2.New(m) }, map[string]any{
		"Int": (*randv2.Rand).Int, "IntN": (*randv2.Rand).IntN, "Int32": (*randv2.Rand).Int32, "Int32N": (*randv2.Rand).Int32N,
		"Int64": (*randv2.Rand).Int64, "Int64N": (*randv2.Rand).Int64N, "Uint": (*randv2.Rand).Uint, "UintN": (*randv2.Rand).UintN,
		"Uint32": (*randv2.Rand).Uint32, "Uint32N": (*randv2.Rand).Uint32N, "Uint64": (*randv2.Rand).Uint64, "Uint64N": (*randv2.Rand).Uint64N,
		"Float32": (*randv2.Rand).Float32, "Float64": (*randv2.Rand).Float64,
	})
	table["N"] = table["Int64N"]
	return table
}

func cryptoRandNatives() natives {
	below := adapt(func(source *rand.Rand, limit *big.Int) (*big.Int, error) {
		if limit.Sign() <= 0 {
			panic("the limit of rand.Int is not positive")
		}
		return new(big.Int).Rand(source, limit), nil
	})
	return natives{
		"Int": func(m *eval.Machine, args []eval.Value) eval.Value {
			return below(m, []eval.Value{eval.Host(rand.New(entropy{m})), args[1]})
		},
		"Read": known(func(m *eval.Machine, args []eval.Value) eval.Value {
			noise := m.Allocate(len(args[0].Elems()))
			for i := range noise {
				noise[i] = eval.Int(int64(m.Uint64() & 0xff))
			}
			return eval.Tuple(m.Copy(args[0], eval.Slice(noise)), eval.Value{})
		}),
	}
}

// timeNatives makes the clock a source of random numbers. Durations are left unknown.
func timeNatives() natives {
	table := pure(map[string]any{
		"Time.UTC": time.Time.UTC, "Time.IsZero": time.Time.IsZero,
		"Time.Unix": time.Time.Unix, "Time.UnixMilli": time.Time.UnixMilli, "Time.UnixMicro": time.Time.UnixMicro, "Time.UnixNano": time.Time.UnixNano,
		"Time.Nanosecond": time.Time.Nanosecond, "Time.Second": time.Time.Second, "Time.Minute": time.Time.Minute, "Time.Hour": time.Time.Hour,
	})
	table["Now"] = func(m *eval.Machine, _ []eval.Value) eval.Value {
		return eval.Host(time.Unix(0, int64(m.Uint64()>>3)).UTC()) // between 1970 and 2043
	}
	return table
}
