package eval_test

import (
	"fmt"
	"go/types"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/hashing/eval/evaltest"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// fewImports keeps the fuzzer from starting the go command for every path that it invents.
type fewImports map[string]*types.Package

func (f fewImports) Import(path string) (*types.Package, error) {
	if pkg := f[path]; pkg != nil {
		return pkg, nil
	}
	return nil, fmt.Errorf("no package %q", path)
}

// FuzzEvaluate evaluates every function of one parameter in a file, with type errors
// or without. The evaluator must not panic, and must say the same each time.
func FuzzEvaluate(f *testing.F) {
	var seeds []string
	for _, test := range undecidable {
		if test.want != tooCostly {
			seeds = append(seeds, "package p; "+test.source)
		}
	}
	for _, name := range []string{"language", "library"} {
		text, err := os.ReadFile("testdata/specimens/" + name + ".go")
		if err != nil {
			f.Fatal(err)
		}
		seeds = append(seeds, string(text)+"\nfunc bit(bool) uint64 { return 0 }\ntype integer interface{ ~uint8 | ~uint16 }")
	}
	imports := fewImports{}
	for _, seed := range seeds {
		f.Add(seed, "user-1042")
		for _, quoted := range regexp.MustCompile(`"[a-z][a-z0-9/]+"`).FindAllString(seed, -1) {
			if path := strings.Trim(quoted, `"`); imports[path] == nil {
				imports[path], _ = standardLibrary().Import(path)
			}
		}
	}
	f.Fuzz(func(t *testing.T, source, key string) {
		prog, _ := evaltest.Source(source, imports)
		if prog == nil {
			return
		}
		functions := []*ir.Node{entry}
		for _, init := range prog.Packages[0].Inits {
			ir.Walk(init.Body, func(n *ir.Node) bool {
				if n.Op == ir.Closure {
					functions = append(functions, n)
				}
				return n.Op != ir.Closure
			})
		}
		for _, function := range functions {
			if first, second := evaluate(prog, function, withKey(key)), evaluate(prog, function, withKey(key)); first != second {
				t.Errorf("got %q, then %q", first, second)
			}
		}
	})
}
