package main

import (
	"errors"
	"os"
	"path/filepath"
)

const (
	standardLinters = "version: \"2\"\n"
	withPlugin      = standardLinters + "linters: {settings: {custom: {kafkalint: {type: module}}}}\n"
)

// againstStandardLinters compares one golangci-lint binary with and without the plugin enabled.
func (b *bench) againstStandardLinters() error {
	golangci, err := b.binary(b.golangci, "golangci-lint", "golangci/integration", "./cmd/golangci-lint")
	if err != nil {
		return err
	}
	cold := target{"golangci-lint, empty lint cache, CPU time", false, 1.15}
	unchanged := target{"golangci-lint, nothing changed, CPU time", false, 1.15}
	edited := target{"golangci-lint, one file edited, CPU time", false, 1.15}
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
		// Both use the build cache, which is warmed first; each has its own lint cache.
		lint := func(name, config string) (command, error) {
			file := filepath.Join(in.dir, name+".golangci.yml")
			c := in.lint(caches, golangci, "run", "--allow-parallel-runners", "--config="+file)
			c.env = []string{"GOLANGCI_LINT_CACHE=" + filepath.Join(caches, name)}
			return c, os.WriteFile(file, []byte(config), 0o666)
		}
		own, ownErr := lint("own", withPlugin)
		other, otherErr := lint("other", standardLinters)
		_, warmErr := in.command(caches, "go", "list", "-export", "-deps", "-test").run()
		if err := errors.Join(ownErr, otherErr, warmErr); err != nil {
			return err
		}
		if err := b.cpuRow(cold, in.name, own.emptying("own"), other.emptying("other")); err != nil {
			return err
		}
		if err := b.cpuRow(unchanged, in.name, own, other); err != nil {
			return err
		}
		// Each edit is compiled beforehand, or the first of the two would pay for both.
		own.before = func() error {
			err := edit()
			if err == nil {
				_, err = in.command(caches, "go", "list", "-export", "-deps", "-test").run()
			}
			return err
		}
		return b.cpuRow(edited, in.name, own, other)
	})
}
