package cli

import (
	"context"
	"flag"
	"fmt"
	"strings"
)

func (a *app) helpCommand(*flag.FlagSet) action {
	return func(_ context.Context, args []string) (status, error) {
		name, err := atMostOne("command", args)
		if err != nil {
			return failed, err
		}
		cmd := a.command(name)
		if cmd.name != name {
			var names []string
			for _, c := range a.commands()[1:] {
				names = append(names, c.name)
			}
			return failed, unknown("command", name, names)
		}
		return clean, a.help(cmd)
	}
}

func (a *app) help(cmd command) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\nUsage:\n  %s\n", cmd.summary, strings.TrimSpace(cmd.title()+" "+cmd.usage))
	if cmd.name == "" {
		b.WriteString("  kafkalint COMMAND [arguments]\n  go vet -vettool=$(which kafkalint) ./...\n\nCommands:\n")
		for _, c := range a.commands()[1:] {
			fmt.Fprintf(&b, "  %-10s %s\n", c.name, c.summary)
		}
	}

	var defaults strings.Builder
	flags := newFlagSet()
	cmd.setUp(flags)
	flags.SetOutput(&defaults)
	flags.PrintDefaults()
	if defaults.Len() > 0 {
		b.WriteString("\nFlags:\n" + defaults.String())
	}
	if cmd.name == "" {
		b.WriteString("\nExit status: 0 clean, 1 findings, 2 something could not be checked.\n")
	}
	return a.print(b.String())
}

// atMostOne returns a command's optional argument.
func atMostOne(kind string, args []string) (string, error) {
	if len(args) > 1 {
		return "", usagef("want at most one %s, got %d", kind, len(args))
	}
	return strings.Join(args, ""), nil
}
