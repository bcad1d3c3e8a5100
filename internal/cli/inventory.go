package cli

import (
	"context"
	"errors"
	"flag"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/inventory"
)

func (a *app) inventoryCommand(flags *flag.FlagSet) action {
	parsed := analysisFlags(flags)
	format := formatFlag(flags, inventory.Formats)
	merge := flags.Bool("merge", false, "join JSON inventories, given instead of packages; exit with 1 if services disagree about a topic")

	return func(ctx context.Context, args []string) (status, error) {
		var inv *inventory.Inventory
		var err error
		switch {
		case !*merge:
			inv, err = a.takeInventory(ctx, a.options(parsed, args))
		case len(args) == 0:
			err = usagef("-merge needs files written by 'kafkalint inventory -format=json'")
		default:
			inv, err = inventory.Merge(args)
		}
		if err != nil {
			return failed, err
		}
		if err := inv.Write(a.stdout, *format); err != nil {
			return failed, err
		}
		// A merge is incomplete too, if one of its parts was.
		var missing []error
		for _, reason := range inv.Errors {
			missing = append(missing, errors.New(reason))
		}
		return a.conclude(len(inv.Conflicts), missing), nil
	}
}

func (a *app) takeInventory(ctx context.Context, opts check.Options) (*inventory.Inventory, error) {
	result, err := a.analyse(ctx, opts)
	if err != nil {
		return nil, err
	}
	var programs []inventory.Program
	for _, p := range result.Programs {
		programs = append(programs, inventory.Program(p))
	}
	inv := inventory.Build(programs, a.dir)
	for _, err := range result.Errors {
		inv.Errors = append(inv.Errors, err.Error())
	}
	return inv, nil
}
