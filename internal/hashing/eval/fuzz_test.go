package eval_test

import (
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"sync"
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

// swapTokens replaces a few names, numbers or operators by others from the source.
// Unlike most changes to its bytes, that leaves a file that still parses.
func swapTokens(source string, seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	for range seed % 32 {
		class := swappable()[r.IntN(len(swappable()))]
		if tokens := class.FindAllStringIndex(source, -1); len(tokens) > 0 {
			from, to := tokens[r.IntN(len(tokens))], tokens[r.IntN(len(tokens))]
			if old, text := source[to[0]:to[1]], source[from[0]:from[1]]; !token.IsKeyword(old) && !token.IsKeyword(text) {
				source = source[:to[0]] + text + source[to[1]:]
			}
		}
	}
	return source
}

var swappable = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{regexp.MustCompile(`\b[a-zA-Z]\w*`), regexp.MustCompile(`\b\d+\b`), regexp.MustCompile(` [-+*/%^<>&|]+ `)}
})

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
		f.Add(seed, "user-1042", uint64(0))
		f.Add(seed, "", uint64(1))
		for _, quoted := range regexp.MustCompile(`"[a-z][a-z0-9/]+"`).FindAllString(seed, -1) {
			if path := strings.Trim(quoted, `"`); imports[path] == nil {
				imports[path], _ = standardLibrary().Import(path)
			}
		}
	}
	f.Fuzz(func(t *testing.T, source, key string, edits uint64) {
		prog, _ := evaltest.Source(swapTokens(source, edits), imports)
		if prog == nil {
			return
		}
		functions := []*ir.Node{entry}
		for _, init := range prog.Mentioning(ir.Search{Name: "init"}) {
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
