package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/policy/names"
)

// usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// unknown is the error for a word that is none of the valid ones.
func unknown(kind, word string, valid []string) error {
	return usagef("unknown %s %q; did you mean %q?", kind, word, policy.Nearest(word, valid))
}

func newFlagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// parse sets flags from anywhere in args before a "--", and returns the other arguments.
func parse(flags *flag.FlagSet, args []string) (operands []string, err error) {
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil {
			return nil, explainFlagError(flags, err)
		}
		if flags.NArg() == 0 {
			return append(operands, literal...), nil
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
}

func explainFlagError(flags *flag.FlagSet, err error) error {
	if errors.Is(err, flag.ErrHelp) {
		return err
	}
	name, undefined := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !undefined {
		return usageError{err}
	}
	var valid []string
	flags.VisitAll(func(f *flag.Flag) {
		if f.Name != "fix" { // a suggestion that is taken on trust must not edit files
			valid = append(valid, "-"+f.Name)
		}
	})
	if _, ok := names.Misspelt(name, valid); ok {
		return unknown("flag", name, valid)
	}
	return usagef("unknown flag %q", name)
}

// formatFlag registers -format. The first of the formats is the default.
func formatFlag(flags *flag.FlagSet, formats []string) *string {
	return choiceFlag(flags, "format", "write in this `format`", formats)
}

// choiceFlag registers a flag that takes one of a few words, by default the first.
func choiceFlag(flags *flag.FlagSet, name, usage string, words []string) *string {
	chosen, list := words[0], strings.Join(words, ", ")
	flags.Func(name, fmt.Sprintf("%s: %s (default %s)", usage, list, chosen), func(value string) error {
		if chosen = strings.ToLower(value); !slices.Contains(words, chosen) {
			return fmt.Errorf("want one of %s", list)
		}
		return nil
	})
	return &chosen
}

// abs returns the absolute name of a file named on the command line.
func (a *app) abs(file string) string {
	if file == "" {
		return ""
	}
	return checkout.Absolute(a.dir, file)
}
