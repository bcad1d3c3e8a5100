package cli

import (
	"context"
	"flag"

	"github.com/kafkalint/kafkalint/internal/keys"
)

func (a *app) keysCommand(flags *flag.FlagSet) action {
	var opts keys.Options
	flags.IntVar(&opts.Partitions, "partitions", 0, "the topic's `number` of partitions (required)")
	flags.IntVar(&opts.GrowTo, "grow-to", 0, "also show which keys move if the topic grows to this `number`")
	return func(_ context.Context, args []string) (status, error) {
		opts.Keys = args
		return clean, keys.Run(opts, a.stdin, a.stdout)
	}
}
