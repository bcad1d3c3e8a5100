package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/policy"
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
	var valid []string
	flags.VisitAll(func(f *flag.Flag) { valid = append(valid, "-"+f.Name) })
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: "); ok && len(valid) > 0 {
		return unknown("flag", name, valid)
	}
	return usageError{err}
}

// formatFlag registers -format. The first of the formats is the default.
func formatFlag(flags *flag.FlagSet, formats []string) *string {
	format, list := formats[0], strings.Join(formats, ", ")
	flags.Func("format", fmt.Sprintf("write in this `format`: %s (default %s)", list, format), func(value string) error {
		if format = strings.ToLower(value); !slices.Contains(formats, format) {
			return fmt.Errorf("want one of %s", list)
		}
		return nil
	})
	return &format
}

// abs returns the absolute name of a file named on the command line.
func (a *app) abs(file string) string {
	if file == "" || filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(a.dir, file)
}
