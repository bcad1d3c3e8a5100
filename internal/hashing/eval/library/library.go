// Package library gives the evaluator the parts of the standard library, and
// the hash modules, that partitioners use. Nothing here has a side effect
// outside the machine that calls it.
package library

import (
	"sync"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// What natives cost, in steps that each stand for the time of one node.
const (
	realCallSteps = 20  // a call through package reflect
	hasherSteps   = 50  // making a hasher
	seedSteps     = 500 // seeding a generator of math/rand, which fills a table
)

// natives maps "F", "T.M" or a variable's name to its meaning.
type natives = map[string]eval.Native

// loaded maps a package's path to its natives, which are built on first use.
var loaded sync.Map

// Native returns the meaning of the function, method or variable, or nil if it has none.
func Native(name ir.Ref) eval.Native {
	table, ok := loaded.Load(name.Pkg)
	if !ok {
		table, _ = loaded.LoadOrStore(name.Pkg, load(name.Pkg))
	}
	return table.(natives)[name.Name]
}

func load(path string) natives {
	switch path {
	case "encoding/binary":
		return binaryNatives()
	case "strings":
		return stringsNatives()
	case "bytes":
		return bytesNatives()
	case "fmt":
		return fmtNatives()
	case "io":
		return natives{"WriteString": writeString}
	case "errors", "github.com/pkg/errors":
		return errorsNatives()
	case "math/rand":
		return randNatives()
	case "math/rand/v2":
		return randV2Natives()
	case "crypto/rand":
		return cryptoRandNatives()
	case "time":
		return timeNatives()
	case "slices":
		return slicesNatives()
	case "maps":
		return mapsNatives()
	case "cmp":
		return cmpNatives()
	case "sort":
		return sortNatives()
	case "sync":
		return syncNatives()
	case "sync/atomic":
		return atomicNatives()
	case "hash/maphash":
		return maphashNatives()
	}
	if table := hashNatives(path); table != nil {
		return table
	}
	return pure(pureFunctions(path))
}

// known wraps a native that needs all its arguments, and changes none.
func known(native eval.Native) eval.Native {
	return func(m *eval.Machine, args []eval.Value) eval.Value {
		if from := eval.Derive(eval.Value{}, args...); !from.Known() {
			return from
		}
		return native(m, args)
	}
}

func newError(*eval.Machine, []eval.Value) eval.Value { return eval.Error() }

func errorsNatives() natives {
	wrap := func(_ *eval.Machine, args []eval.Value) eval.Value { return args[0] }
	return natives{"New": newError, "Errorf": newError, "Wrap": wrap, "Wrapf": wrap, "WithStack": wrap}
}
