package main

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// filesPerCommand keeps gofmt's command line within the limits of every system.
const filesPerCommand = 200

// againstFloor compares a run without a lint cache with the least that any linter must do: list the packages and read the code.
func (b *bench) againstFloor() error {
	goal := target{"the floor, CPU time", false, 2.5}
	defer b.means(goal)
	return b.each(haystack, 5000, func(in input, caches string) error {
		files, err := sourceFiles(in.dir)
		if err != nil {
			return err
		}
		own := in.lint(caches, b.kafkalint)
		own.env = []string{"KAFKALINT_CACHE=off"}
		commands := []command{own, in.command(caches, "go", "list", "-e", "-deps")}
		for some := range slices.Chunk(files, filesPerCommand) {
			commands = append(commands, command{dir: in.dir, args: append([]string{"gofmt", "-l"}, some...)})
		}
		costs, err := compare(b.runs, commands...)
		if err != nil {
			return err
		}
		var floor cost
		for _, part := range costs[1:] {
			floor.cpu += part.cpu
		}
		b.row(goal, in.name, costs[0].cpu, floor.cpu, costs[0].peakBytes)
		return nil
	})
}

// sourceFiles lists the Go files below dir, without tests, test data and vendored code.
func sourceFiles(dir string) ([]string, error) {
	var files []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "vendor" || entry.Name() == "testdata"):
			return fs.SkipDir
		case !entry.IsDir() && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			files = append(files, path)
		}
		return nil
	})
	return files, err
}
