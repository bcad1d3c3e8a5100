package eval_test

import (
	"go/importer"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/kafkalint/kafkalint/internal/hashing/eval/evaltest"
	"github.com/kafkalint/kafkalint/internal/ir"
)

var standardLibrary = sync.OnceValue(importer.Default)

// entry is the function F of a package that evaltest.Source has summarised.
var entry = &ir.Node{Op: ir.FuncRef, Type: &ir.Type{Kind: reflect.Func}, Sym: &ir.Symbol{Ref: ir.Ref{Pkg: "p", Name: "F"}}}

const tooCostly = "needs more steps or memory"

// undecidable gives programs whose F cannot simply be run, and the start of what evaluating it says.
var undecidable = []struct{ name, source, want string }{
	{"unused unknown", `import "os"; func F([]byte) int { n := len(os.Getenv("A")); n *= 2; return 1 }`, "1"},
	{"returned unknown", `import "os"; func F([]byte) int { return 1 + os.Getpid() }`, "depends on the result of os.Getpid"},
	{"branch", `import "os"; func F([]byte) int { if os.Getpid() > 1 { return 1 }; return 2 }`, "depends on the result of os.Getpid"},
	{"unknown field beside a known one", `import "os"; func F([]byte) int { s := struct{ a, b int }{os.Getpid(), 2}; t := s; return t.b }`, "2"},
	{"logging", `import ("log/slog"; "os"); func F(k []byte) int { slog.With("k", k).Info("x"); if os.Getpid() > 1 { slog.Debug("y") }; return int(k[0]) }`, "107"},
	{"optional hook", `var hook func(int); func Set(h func(int)) { hook = h }; func F([]byte) int { if hook != nil { hook(1) }; return 1 }`, "1"},
	{"known hook", `import "os"; func F([]byte) (n int) { hook := func() { n++ }; if os.Getpid() > 1 { hook() }; return n }`, "depends on"},
	{"own logging", `import "os"; func note(string, ...any) { for range os.Getpid() {} }; func F(k []byte) int { note("%s", k); return 1 }`, "1"},
	{"unknown logger", `var l interface{ Say(...any) }; func Set(v interface{ Say(...any) }) { l = v }; func F(k []byte) int { l.Say(k); if l != nil { l.Say(k) }; return int(k[0]) }`, "107"},
	{"named like logging", `func trace(n *int) { *n = 2 }; func F([]byte) (n int) { trace(&n); return n }`, "2"},
	{"shaped like logging", `var n int; func F([]byte) int { count := func(v ...any) { n = len(v) }; count(1, 2, 3); return n }`, "3"},
	{"printing into a hasher", `import ("fmt"; "hash/fnv"; "os"); func F([]byte) uint32 { h := fnv.New32(); if os.Getpid() > 1 { fmt.Fprint(h, 1) }; return h.Sum32() }`, "depends on"},
	{"own fatal", `import "os"; func die(...any) { os.Exit(1) }; func F([]byte) int { die("x"); return 1 }`, "panic"},
	{"named like an exit", `var l interface{ Exit() }; func Set(v interface{ Exit() }) { l = v }; func F([]byte) int { l.Exit(); return 1 }`, "1"},
	{"fatal", `import "log"; func F([]byte) int { log.Fatalf("x"); return 1 }`, "panic"},
	{"filled by a library", `import "encoding/json"; func F(k []byte) int { var v struct{ N [2]int }; json.Unmarshal(k, &v); return v.N[1] }`, "depends on the result of json.Unmarshal"},
	{"map filled by a library", `import "encoding/json"; func F(k []byte) int { v := map[string]int{}; w := v; json.Unmarshal(k, &w); return v["a"] }`, "depends on"},
	{"hasher filled by a library", `import ("hash/fnv"; "io"; "os"); func F([]byte) uint32 { h := fnv.New32(); io.Copy(h, os.Stdin); return h.Sum32() }`, "depends on"},
	{"written at an unknown index", `import "os"; func F([]byte) int { s := []int{1, 2}; s[os.Getpid()] = 3; return s[0] }`, "depends on"},
	{"written by a goroutine", `func F([]byte) int { n := 1; go func() { n = 2 }(); return n }`, "depends on another goroutine"},
	{"written through unsafe", `import "unsafe"; func F([]byte) int32 { var n int32; *(*byte)(unsafe.Pointer(&n)) = 1; return n }`, "depends on package unsafe"},
	{"variable with a setter", `var n = 3; func Set(v int) { n = v }; func F([]byte) int { return n }`, "depends on the variable p.n"},
	{"flag", `import "flag"; var n = 3; func init() { flag.IntVar(&n, "n", 3, "") }; func F([]byte) int { return n }`, "depends on"},
	{"map filled elsewhere", `var m = map[int]int{}; func Load() { add(m) }; func add(to map[int]int) { to[1] = 1 }; func F([]byte) int { return m[1] }`, "depends on the variable p.m"},
	{"hook that init registers", `var n int; var hook func(); func load() { n = 2 }; func init() { hook = load }; func F([]byte) int { return n }`, "depends on the variable p.n"},
	{"undecided init", `import "os"; var n = 1; func init() { if os.Getpid() > 1 { n = 2 } }; func F([]byte) int { return n }`, "depends on the variable p.n"},
	{"read before a later init", `var a = 1; var b = a; func init() { a = 2 }; func F([]byte) int { return b }`, "depends on the variable p.a"},
	{"read after an earlier init", `var a, b int; func init() { a = 2 }; func init() { b = a }; func F([]byte) int { return b }`, "2"},
	{"bytes filled by init", `var salt = []byte{1}; func fill(b []byte) { b[0] = 9 }; func init() { fill(salt) }; func F([]byte) byte { return salt[0] }`, "9"},
	{"elements changed by init", `var all = []*int{new(1)}; func init() { for _, p := range all { *p = 3 } }; func F([]byte) int { return *all[0] }`, "3"},
	{"copy of a stored struct", `import "sync/atomic"; type s struct{ n int }; func F([]byte) int { var v atomic.Value; v.Store(s{1}); c := v.Load().(s); c.n++; return v.Load().(s).n }`, "1"},
	{"copy of a cached array", `import "sync"; func F([]byte) int { f := sync.OnceValues(func() ([1]int, error) { return [1]int{1}, nil }); a, _ := f(); a[0]++; a, _ = f(); return a[0] }`, "1"},
	{"copies to compare", `import "slices"; func F([]byte) int { s := [][1]int{{5}, {3}}; slices.SortFunc(s, func(a, b [1]int) int { a[0] -= b[0]; return a[0] }); return s[0][0] }`, "3"},
	{"recover in a helper", `func stop() { recover() }; func F([]byte) int { defer func() { stop() }(); panic("x") }`, "panic"},
	{"wrong verb", `import "fmt"; func F([]byte) int { return len(fmt.Sprintf("%s", 1)) }`, "depends on a format"},
	{"unrelated init", `var n = 1; func init() { for {} }; func F([]byte) int { return n }`, "1"},
	{"table built on first use", `var t []int; func build() { t = []int{4} }; func F([]byte) int { if t == nil { build() }; return t[0] }`, "4"},
	{"empty loop", `func F([]byte) int { for {} }`, tooCostly},
	{"goto loop", `func F([]byte) int { again: goto again }`, tooCostly},
	{"recovered recursion", `func F(k []byte) int { defer func() { recover(); F(k) }(); return F(k) }`, tooCostly},
	{"huge slice", `func F([]byte) int { return len(make([]int, 1<<40)) }`, tooCostly},
	{"huge array", `func F([]byte) int { var a [1 << 30]int; a[1] = 1; return a[1] }`, tooCostly},
	{"doubling string", `func F([]byte) int { for s := "x"; ; s += s {} }`, tooCostly},
	{"growing map", `func F([]byte) int { m := map[int]int{}; for { m[len(m)] = 1 } }`, tooCostly},
	{"squaring", `import "math/big"; func F([]byte) int { for n := big.NewInt(3); ; n.Mul(n, n) {} }`, tooCostly},
	{"wide format", `import "fmt"; func F([]byte) int { return len(fmt.Sprintf("%999999d", 1)) }`, "depends on a format"},
	{"nested boxes", `func F([]byte) int { var v any; for { v = [2]any{v, v} } }`, tooCostly},
}

func TestUnknownsAndBounds(t *testing.T) {
	for _, test := range undecidable {
		t.Run(test.name, func(t *testing.T) {
			prog, err := evaltest.Source("package p; "+test.source, standardLibrary())
			if err != nil {
				t.Fatal(err)
			}
			if got := evaluate(prog, entry, withKey("key")); !strings.HasPrefix(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
