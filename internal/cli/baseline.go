package cli

import (
	"context"
	"flag"
	"fmt"

	"github.com/kafkalint/kafkalint/internal/report"
)

func (a *app) baselineCommand(flags *flag.FlagSet) action {
	parsed := analysisFlags(flags)
	return func(ctx context.Context, patterns []string) (status, error) {
		result, err := a.analyse(ctx, a.options(parsed, patterns))
		if err != nil {
			return failed, err
		}
		if err := report.WriteBaseline(a.stdout, report.NewTree(a.dir), result.Findings); err != nil {
			return failed, err
		}
		exit := a.conclude(0, result.Errors)
		fmt.Fprintln(a.stderr, "recorded "+count(len(result.Findings), "finding")+incomplete(result.Errors))
		return exit, nil
	}
}
