package cli

import (
	"context"
	"flag"
	"slices"
	"strings"
	"time"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// stopGrace is how long an interrupted analysis gets to end its go commands. It
// writes nothing but a cache that survives a kill, so it can then be abandoned.
const stopGrace = time.Second

// analysisFlags registers the flags of every command that loads packages.
func analysisFlags(flags *flag.FlagSet) *check.Options {
	opts := new(check.Options)
	flags.BoolVar(&opts.Strict, "strict", false, "also report the strict findings")
	flags.BoolVar(&opts.Tests, "test", false, "also check test files")
	flags.StringVar(&opts.Tags, "tags", "", "build `tags`, separated by commas, as for go build")
	flags.StringVar(&opts.Config, "config", "", "read this configuration `file` instead of the nearest .kafkalint.yml")
	flags.Func("rules", "apply only these `rules`, separated by commas", func(list string) error {
		for name := range strings.SplitSeq(list, ",") {
			if name = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(policy.RuleNames, name) {
				return unknown("rule", name, policy.RuleNames)
			}
			opts.Rules = append(opts.Rules, name)
		}
		return nil
	})
	return opts
}

// failOnFlag registers -fail-on.
func failOnFlag(flags *flag.FlagSet) *string {
	return choiceFlag(flags, "fail-on", "exit with 1 for findings of at least this `severity`", []string{string(finding.Warning), string(finding.Error), "never"})
}

// failing counts the findings that give status 1 under a value of -fail-on.
func failing(list []finding.Finding, failOn string) int {
	return countFunc(list, func(f finding.Finding) bool { return failOn == string(finding.Warning) || failOn == string(f.Severity) })
}

// options completes the parsed flags with the working directory and the packages.
func (a *app) options(parsed *check.Options, patterns []string) check.Options {
	opts := *parsed
	opts.Dir, opts.Config, opts.Patterns = a.dir, a.abs(opts.Config), patterns
	if len(patterns) == 0 {
		opts.Patterns = []string{"./..."}
	}
	return opts
}

// analyse checks packages, with progress on a terminal.
func (a *app) analyse(ctx context.Context, opts check.Options) (*check.Result, error) {
	if isTerminal(a.stderr) {
		var stop func()
		opts.Progress, stop = showProgress(a.stderr)
		defer stop()
	}
	var result *check.Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = a.check(ctx, opts)
		done <- err
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil { // otherwise the result may be partial without saying so
			return result, err
		}
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(stopGrace):
		}
	}
	return nil, ctx.Err()
}

// conclude prints the errors that did not stop a command, and returns its status.
func (a *app) conclude(found int, errs []error) status {
	a.warn(errs...)
	switch {
	case len(errs) > 0:
		return failed
	case found > 0:
		return findings
	}
	return clean
}
