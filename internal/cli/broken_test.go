package cli

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed with which to break the fixtures")
	rounds    = flag.Uint64("rounds", 2, "how many times to break the fixtures")
)

// Code with type errors is still analysed, so every stage meets programs that no compiler would accept.
func TestBrokenProgramsCrashNothing(t *testing.T) {
	p := copyOf(t, "../../testdata")
	originals := map[string]string{}
	err := fs.WalkDir(os.DirFS(p.dir), "src", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".go" {
			originals[name] = p.read(name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for seed := *firstSeed; seed < *firstSeed+*rounds; seed++ {
		for name, text := range originals {
			random := rand.New(rand.NewPCG(seed, uint64(len(text))))
			for range 1 + random.IntN(8) {
				text = mutate(random, text)
			}
			p.write(name, text)
		}
		exit, stdout, stderr := p.runReal("-strict", "-test", "./src/...")
		if broken := strings.Count(stderr, "does not load"); exit != failed || broken == 0 || stdout == "" {
			t.Errorf("seed %d: status %d, %d broken packages and %d bytes of findings\n%.500s", seed, exit, broken, len(stdout), stderr)
		}
		for line := range strings.Lines(stderr) {
			if strings.Contains(line, "kafkalint/issues") {
				t.Errorf("seed %d: %s", seed, line)
			}
		}
	}
}

// mutate replaces one piece of a file with another of its pieces, or with an
// odd expression. It mostly keeps the syntax valid, so that all the rest is still there to analyse.
func mutate(random *rand.Rand, text string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return text
	}
	var expressions, statements []ast.Node
	ast.Inspect(file, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.ImportSpec:
			return false
		case ast.Expr:
			if node != file.Name {
				expressions = append(expressions, node)
			}
		case ast.Stmt:
			statements = append(statements, node)
		}
		return true
	})
	if len(statements) == 0 {
		return text
	}
	pick := func(nodes []ast.Node) (start, end int) {
		node := nodes[random.IntN(len(nodes))]
		return int(node.Pos() - file.FileStart), int(node.End() - file.FileStart)
	}
	odd := []string{"", "_", "nil", "-1", `""`, "absent", "absent()", "[]int{9: 1}", "func() {}", "new()", "append()", "make()", "len", "0, 0", "<-absent", "struct{}{}"}
	for {
		nodes := expressions
		if random.IntN(4) == 0 {
			nodes = statements
		}
		start, end := pick(nodes)
		from, to := pick(nodes)
		piece := text[from:to]
		if random.IntN(3) == 0 {
			piece = odd[random.IntN(len(odd))]
		}
		mutant := text[:start] + piece + text[end:]
		if _, err := parser.ParseFile(token.NewFileSet(), "", mutant, parser.SkipObjectResolution); err == nil || random.IntN(30) == 0 {
			return mutant
		}
	}
}
