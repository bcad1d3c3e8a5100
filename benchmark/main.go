// Benchmark measures kafkalint against staticcheck, go list and gofmt, an idle
// vettool and itself on smaller inputs. It prints ratios taken within the one run.
//
// Usage, from the root of the repository:
//
//	go run ./benchmark [flags] [DIR[=PATTERN,...]]...
//
// Without directories it generates its inputs. It changes none that it is
// given, and no cache but its own. See docs/performance.md.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// input is a module and the packages of it to check.
type input struct {
	name, dir string
	patterns  []string
}

// bench is the state of one run.
type bench struct {
	scratch                string // removed at the end
	kafkalint, staticcheck string
	golangci               string
	runs                   int
	scale                  float64
	inputs                 []input
	table
}

var measurements = []struct {
	name    string
	measure func(*bench) error
}{
	{"staticcheck", (*bench).againstStaticcheck},
	{"floor", (*bench).againstFloor},
	{"noclient", (*bench).againstGoList},
	{"vet", (*bench).againstIdleVet},
	{"golangci", (*bench).againstStandardLinters},
	{"monorepo", growth(monorepo, 2000, "packages")},
	{"chain", growth(chain, 50, "wrappers")},
	{"recursion", growth(recursion, 50, "functions")},
	{"diamonds", growth(diamonds, 50, "diamonds")},
	{"sends", growth(sends, 5000, "sends")},
}

func main() {
	var names []string
	for _, m := range measurements {
		names = append(names, m.name)
	}
	var b bench
	only := flag.String("only", strings.Join(names, ","), "the `measurements` to make")
	flag.StringVar(&b.kafkalint, "kafkalint", "", "the `binary` to measure (default: built from this checkout)")
	flag.StringVar(&b.staticcheck, "staticcheck", "", "the `binary` to compare with (default: built from tools/go.mod)")
	flag.StringVar(&b.golangci, "golangci-lint", "", "a `binary` that has the plugin (default: built from golangci/integration)")
	flag.IntVar(&b.runs, "runs", 5, "how many `times` to run each command; the median counts")
	flag.Float64Var(&b.scale, "scale", 1, "multiply the sizes of generated inputs by this `factor`")
	flag.Parse()

	chosen := strings.Split(*only, ",")
	if b.runs < 1 || b.scale <= 0 || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(chosen, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
}

func (b *bench) run(chosen, args []string) (err error) {
	for _, arg := range args {
		name, patterns, _ := strings.Cut(arg, "=")
		dir, err := filepath.Abs(name)
		if err != nil {
			return err
		}
		b.inputs = append(b.inputs, input{filepath.Base(dir), dir, strings.Split(cmp.Or(patterns, "./..."), ",")})
	}
	if b.scratch, err = os.MkdirTemp("", "kafkalint-benchmark"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.kafkalint, err = b.binary(b.kafkalint, "kafkalint", ".", "./cmd/kafkalint"); err != nil {
		return err
	}

	fmt.Printf("%s/%s, %d processors, %s, median of %d\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.runs)
	b.header()
	for _, m := range measurements {
		if slices.Contains(chosen, m.name) {
			if err := m.measure(b); err != nil {
				return fmt.Errorf("%s: %w", m.name, err)
			}
		}
	}
	return nil
}

// binary returns the absolute path of the given program or, if none is given, builds one in dir.
func (b *bench) binary(given, name, dir string, buildArgs ...string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	path := filepath.Join(b.scratch, name+".exe") // which any system can run
	_, err := command{dir: dir, args: append([]string{"go", "build", "-o", path}, buildArgs...)}.run()
	return path, err
}

// newDir returns a new, empty directory.
func (b *bench) newDir() (string, error) { return os.MkdirTemp(b.scratch, "") }

// given returns the inputs from the command line, or else a generated one.
func (b *bench) given(fallback generator, size int) ([]input, error) {
	if len(b.inputs) > 0 {
		return b.inputs, nil
	}
	in, err := b.generate(fallback, b.scaled(size))
	return []input{in}, err
}

func (b *bench) scaled(size int) int { return max(10, int(float64(size)*b.scale)) }
