package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/inventory"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/report"
)

func (a *app) inventoryCommand(flags *flag.FlagSet) action {
	parsed := analysisFlags(flags)
	format := formatFlag(flags, inventory.Formats)
	merge := flags.Bool("merge", false, "join JSON inventories, given instead of packages, and list the topics that have a problem; exit with 1 for conflicts")
	all := flags.Bool("all", false, "with -merge, list the milder problems too when they overflow a screen")
	detail := flags.Bool("detail", false, "with -merge, also list every producer, send, conflict and finding")
	var topic string
	flags.Func("topic", "show only the topics whose name or carrier matches this `glob`", func(glob string) error {
		topic = glob
		return policy.CheckGlob(glob)
	})

	return func(ctx context.Context, args []string) (status, error) {
		var inv *inventory.Inventory
		var err error
		switch {
		case *merge:
			inv, err = mergeInventories(a.options(parsed, nil), args)
		case *all || *detail:
			err = usagef("-all and -detail go with -merge; without it, everything is listed")
		default:
			inv, err = a.takeInventory(ctx, a.options(parsed, args))
		}
		if err != nil {
			return failed, err
		}
		// A merge is incomplete too, if one of its parts was.
		missing := uncheckedIn(inv, *merge && !*detail)
		if topic != "" {
			if err := inv.Select(topic); err != nil {
				return a.conclude(0, append(missing, err)), nil
			}
		}
		if *merge && *format == "text" {
			err = a.writeFleet(inv, *all, *detail)
		} else {
			err = inv.Write(a.stdout, *format)
		}
		if err != nil {
			return failed, err
		}
		if !*merge {
			return a.conclude(0, missing), nil
		}
		return a.conclude(len(inv.Conflicts), missing), nil
	}
}

func (a *app) writeFleet(inv *inventory.Inventory, all, detail bool) error {
	if err := inv.WriteFleet(a.stdout, all || detail); err != nil {
		return err
	}
	if !detail {
		return a.print("For the places and messages, add -detail, and -topic=GLOB to narrow them down.\n")
	}
	if err := a.print("\n"); err != nil {
		return err
	}
	return inv.Write(a.stdout, "text")
}

func (a *app) takeInventory(ctx context.Context, opts check.Options) (*inventory.Inventory, error) {
	opts.ByTopic = true
	result, err := a.analyse(ctx, opts)
	if err != nil {
		return nil, err
	}
	note(a.stderr, runNotes(report.NewTree(a.dir), result))
	return inventory.Build(result, a.dir), nil
}

// mergeInventories applies only a configuration that is named: the nearest one is some service's own.
func mergeInventories(opts check.Options, files []string) (*inventory.Inventory, error) {
	switch {
	case len(files) == 0:
		return nil, usagef("-merge needs files written by 'kafkalint inventory -format=json'")
	case opts.Strict || opts.Tests || opts.Tags != "":
		return nil, usagef("-merge reads no code; give -strict, -test and -tags when each inventory is taken")
	}
	config := new(policy.Config)
	if opts.Config != "" {
		var err error
		if config, err = (policy.Loader{Dir: opts.Dir}).Load(opts.Config); err != nil {
			return nil, err
		}
	}
	config.Only(opts.Rules)
	return inventory.Merge(files, config)
}

// uncheckedIn returns why code is missing from an inventory: in brief, one line for each file of a merge.
func uncheckedIn(inv *inventory.Inventory, brief bool) (errs []error) {
	reasons := slices.Clone(inv.Errors)
	if brief {
		for i, reason := range reasons {
			file, _, _ := strings.Cut(reason, ": ")
			reasons[i] = fmt.Sprintf("%s records code that could not be checked; -detail says why", file)
		}
	}
	for _, reason := range slices.Compact(reasons) {
		errs = append(errs, errors.New(reason))
	}
	return errs
}
