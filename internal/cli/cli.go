// Package cli is kafkalint's own command line, as opposed to the protocol that go vet speaks.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/report"
)

// status is an exit status. Where two apply, the larger does.
type status int

const (
	clean    status = 0
	findings status = 1
	failed   status = 2 // something was not checked
)

// app is one run of the command, with all that it takes from outside.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	dir            string // the working directory; absolute
	getenv         func(string) string
	check          func(context.Context, check.Options) (*check.Result, error)
	rules          func() []finding.RuleDoc
}

// action carries out a command on the arguments that are not flags.
type action func(ctx context.Context, args []string) (status, error)

type command struct {
	name    string
	usage   string // its arguments
	summary string
	// setUp registers the command's flags and returns the action that reads them.
	setUp func(*flag.FlagSet) action
	// readsInput marks a command that may wait for standard input. It has nothing
	// to clean up, so Ctrl-C ends it at once.
	readsInput bool
}

// commands lists the commands. The first has no name: it is the default.
func (a *app) commands() []command {
	return []command{
		{usage: "[flags] [packages]", summary: "Check Go code that produces to Kafka; packages default to ./...", setUp: a.lintCommand},
		{name: "baseline", usage: "[flags] [packages] > FILE", summary: "Record today's findings, for -baseline to hide", setUp: a.baselineCommand},
		{name: "inventory", usage: "[flags] [packages]\n  kafkalint inventory -merge [flags] FILE...", summary: "List producers, topics and keys, or find the unsafe topics of many services", setUp: a.inventoryCommand},
		{name: "review", usage: "[flags] [packages]", summary: "Comment on a pull request with the findings that it introduces", setUp: a.reviewCommand},
		{name: "explain", usage: "[RULE]", summary: "List the rules, or describe one", setUp: a.explainCommand},
		{name: "keys", usage: "-partitions=N [-grow-to=M] [KEY...]", summary: "Show where each client puts keys, given as arguments or on standard input", setUp: a.keysCommand, readsInput: true},
		{name: "version", summary: "Print the version", setUp: a.versionCommand},
		{name: "help", usage: "[COMMAND]", summary: "Describe a command and its flags", setUp: a.helpCommand},
	}
}

// command returns the command of that name, or else the default one.
func (a *app) command(name string) command {
	commands := a.commands()
	return commands[max(0, slices.IndexFunc(commands, func(c command) bool { return c.name == name }))]
}

// title is the command as it is typed.
func (c command) title() string { return strings.TrimSpace("kafkalint " + c.name) }

func (a *app) run(ctx context.Context, args []string) status {
	cmd := a.command("")
	if len(args) > 0 {
		if cmd = a.command(args[0]); cmd.name != "" {
			args = args[1:]
		}
	}
	if !cmd.readsInput {
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer stop()
		context.AfterFunc(ctx, stop) // so that a second Ctrl-C does not wait
	}

	result, err := a.execute(ctx, cmd, args)
	_, misused := errors.AsType[usageError](err)
	switch {
	case ctx.Err() != nil:
		a.warn(errors.New("interrupted"))
	case misused:
		a.warn(fmt.Errorf("%w\nRun '%s -h' for usage", err, cmd.title()))
	case err != nil:
		a.warn(err)
	default:
		return result
	}
	return failed
}

func (a *app) execute(ctx context.Context, cmd command, args []string) (status, error) {
	flags := newFlagSet()
	act := cmd.setUp(flags)
	args, err := parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		return clean, a.help(cmd)
	}
	if err != nil {
		return failed, err
	}
	return act(ctx, args)
}

// warn prints errors. They can quote the code being checked, so they are made inert.
func (a *app) warn(errs ...error) {
	for _, err := range errs {
		prefix := "kafkalint: "
		for line := range strings.Lines(err.Error()) {
			fmt.Fprintln(a.stderr, report.Inert(prefix+strings.TrimRight(line, "\r\n")))
			prefix = ""
		}
	}
}

// print writes a command's whole answer.
func (a *app) print(text string) error {
	_, err := io.WriteString(a.stdout, text)
	return err
}
