package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// command is something to time.
type command struct {
	dir    string
	args   []string
	caches string   // if set, the directory for the build cache and every lint cache
	env    []string // more variables
	linter bool     // exit status 1 means findings rather than failure

	before func() error // if set, called before each run and not timed
}

// cost is what a command and its children used.
type cost struct {
	wall, cpu time.Duration
	peakBytes int64 // of the largest process
}

func (in input) command(caches string, args ...string) command {
	return command{dir: in.dir, args: slices.Concat(args, in.patterns), caches: caches}
}

func (in input) lint(caches string, args ...string) command {
	c := in.command(caches, args...)
	c.linter = true
	return c
}

// The caches within command.caches.
const buildCache, kafkalintCache = "build", "kafkalint"

func (c command) run() (cost, error) {
	if c.before != nil {
		if err := c.before(); err != nil {
			return cost{}, err
		}
	}
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir = c.dir
	if c.caches != "" {
		cmd.Env = append(cmd.Environ(),
			"GOCACHE="+filepath.Join(c.caches, buildCache),
			"KAFKALINT_CACHE="+filepath.Join(c.caches, kafkalintCache),
			"STATICCHECK_CACHE="+filepath.Join(c.caches, "staticcheck"))
	}
	cmd.Env = append(cmd.Environ(), c.env...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && !(ok && c.linter && exit.ExitCode() == 1) {
		return cost{}, fmt.Errorf("%s, in %s: %w\n%s", strings.Join(c.args, " "), c.dir, err, &stderr)
	}
	state := cmd.ProcessState
	return cost{wall, state.UserTime() + state.SystemTime(), peakBytes(state)}, nil
}

// emptying returns c preceded by the removal of one of its caches, or with "" of all.
func (c command) emptying(cache string) command {
	c.before = func() error { return os.RemoveAll(filepath.Join(c.caches, cache)) }
	return c
}

// compare runs the commands in turn, so that a busy machine slows them alike,
// and returns for each its median times and its highest peak.
func compare(runs int, commands ...command) ([]cost, error) {
	walls, cpus := make([][]time.Duration, len(commands)), make([][]time.Duration, len(commands))
	costs := make([]cost, len(commands))
	for range runs {
		for i, c := range commands {
			one, err := c.run()
			if err != nil {
				return nil, err
			}
			walls[i], cpus[i] = append(walls[i], one.wall), append(cpus[i], one.cpu)
			costs[i] = cost{median(walls[i]), median(cpus[i]), max(costs[i].peakBytes, one.peakBytes)}
		}
	}
	return costs, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
