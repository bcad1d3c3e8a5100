package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

func (b *bench) againstStaticcheck() error {
	staticcheck, err := b.binary(b.staticcheck, "staticcheck", "tools", "honnef.co/go/tools/cmd/staticcheck")
	if err != nil {
		return err
	}
	cold, unchanged, edited := target{"empty caches", true, 100}, target{"nothing changed", true, 10}, target{"one file edited", true, 2}
	defer b.means(cold, unchanged, edited)
	return b.each(monorepo, 200, func(in input, caches string) error {
		in, err := b.copyOf(in)
		if err != nil {
			return err
		}
		edit, err := producerEditor(in)
		if err != nil {
			return err
		}
		// Separate build caches, so that neither tool gains from the other's work.
		own := in.lint(filepath.Join(caches, "own"), b.kafkalint)
		other := in.lint(filepath.Join(caches, "other"), staticcheck, "-tests=false")

		first, err := compare(b.runs, own.emptying(""))
		if err != nil {
			return err
		}
		reference, err := other.run() // once, as it takes minutes
		if err != nil {
			return err
		}
		b.row(cold, in.name, first[0].wall, reference.wall, first[0].peakBytes)
		if err := b.wallRow(unchanged, in.name, own, other); err != nil {
			return err
		}
		own.before = edit
		return b.wallRow(edited, in.name, own, other)
	})
}

func (b *bench) againstGoList() error {
	first, rerun := target{"no client, empty lint cache", false, 1.3}, target{"no client, nothing changed", false, 1.3}
	defer b.means(first, rerun)
	return b.each(plain, 50, func(in input, caches string) error {
		own, list := in.lint(caches, b.kafkalint), in.command(caches, "go", "list", "-deps")
		if err := b.wallRow(first, in.name, own.emptying(kafkalintCache), list); err != nil {
			return err
		}
		return b.wallRow(rerun, in.name, own, list)
	})
}

func (b *bench) againstIdleVet() error {
	idle, err := b.binary("", "idle", ".", "./benchmark/idle")
	if err != nil {
		return err
	}
	// To go vet this is another tool, so it warms the build cache without leaving results for the first.
	warmer, err := b.binary("", "warmer", ".", "-ldflags=-s", "./benchmark/idle")
	if err != nil {
		return err
	}
	goal := target{"go vet, CPU time", false, 1.15}
	defer b.means(goal)
	return b.each(monorepo, 200, func(in input, caches string) error {
		if _, err := in.command(caches, "go", "vet", "-vettool="+warmer).run(); err != nil {
			return err
		}
		own, other := in.lint(caches, "go", "vet", "-vettool="+b.kafkalint), in.command(caches, "go", "vet", "-vettool="+idle)
		own.before = rewinder(filepath.Join(caches, buildCache))
		return b.cpuRow(goal, in.name, own, other)
	})
}

// growth compares a generated input with one a tenth its size, from an empty lint cache.
func growth(generate generator, size int, unit string) func(*bench) error {
	return func(b *bench) error {
		caches, err := b.newDir()
		if err != nil {
			return err
		}
		large := b.scaled(size)
		var commands []command
		for _, n := range []int{large, large / 10} {
			in, err := b.generate(generate, n)
			if err != nil {
				return err
			}
			if _, err := in.command(caches, "go", "list", "-deps").run(); err != nil {
				return err
			}
			commands = append(commands, in.lint(caches, b.kafkalint).emptying(kafkalintCache))
		}
		return b.wallRow(target{"ten times the size", false, 11}, fmt.Sprint(large, " ", unit), commands[0], commands[1])
	}
}

// each measures every input, with its modules downloaded, and a directory for its caches in which go list is warm.
func (b *bench) each(fallback generator, size int, measure func(in input, caches string) error) error {
	inputs, err := b.given(fallback, size)
	if err != nil {
		return err
	}
	for _, in := range inputs {
		caches, err := b.newDir()
		if err != nil {
			return err
		}
		if _, err := in.command(caches, "go", "list", "-deps").run(); err != nil {
			return err
		}
		if err := measure(in, caches); err != nil {
			return err
		}
		if err := os.RemoveAll(caches); err != nil { // they run to gigabytes
			return err
		}
	}
	return nil
}

func (b *bench) wallRow(goal target, input string, own, reference command) error {
	costs, err := compare(b.runs, own, reference)
	if err == nil {
		b.row(goal, input, costs[0].wall, costs[1].wall, costs[0].peakBytes)
	}
	return err
}

func (b *bench) cpuRow(goal target, input string, own, reference command) error {
	costs, err := compare(b.runs, own, reference)
	if err == nil {
		b.row(goal, input, costs[0].cpu, costs[1].cpu, costs[0].peakBytes)
	}
	return err
}

// rewinder returns a function that removes from a build cache whatever has been added since now.
func rewinder(cache string) func() error {
	entries := func() []string {
		names, _ := fs.Glob(os.DirFS(cache), "??/*") // the pattern is well formed
		return names
	}
	original := entries()
	return func() error {
		for _, name := range entries() {
			if _, old := slices.BinarySearch(original, name); !old {
				if err := os.RemoveAll(filepath.Join(cache, name)); err != nil {
					return err
				}
			}
		}
		return nil
	}
}
