package cli

import (
	"context"
	"flag"
	"fmt"
	"os"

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

func readBaseline(name string) (report.Baseline, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("baseline: %w", err)
	}
	defer file.Close()
	baseline, err := report.ReadBaseline(file)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", name, err)
	}
	return baseline, nil
}
