package cli

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"slices"

	"github.com/kafkalint/kafkalint/internal/change"
	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/report"
	"github.com/kafkalint/kafkalint/internal/review"
)

func (a *app) reviewCommand(flags *flag.FlagSet) action {
	parsed := analysisFlags(flags)
	failOn := failOnFlag(flags)
	var settings review.Settings
	settings.Register(flags)

	return func(ctx context.Context, patterns []string) (status, error) {
		opts := a.options(parsed, patterns)
		analyse := func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
			result, err := a.analyseIn(opts)(ctx, dir, fence)
			if err == nil && dir == a.dir { // not for the code before the change
				note(a.stderr, runNotes(report.NewTree(dir).Within(fence), result))
			}
			return result, err
		}
		result, err := review.Run(ctx, review.Options{
			Settings: settings,
			Dir:      a.dir,
			Config:   opts.Config,
			Getenv:   a.getenv,
			Stdout:   a.stdout,
			Stderr:   a.stderr,
			Analyze:  analyse,
		})
		return a.conclude(failing(result.Introduced, *failOn), result.LoadErrors), err
	}
}

// analyseIn returns a function that checks the working directory, or a copy of it.
func (a *app) analyseIn(opts check.Options) change.Analyze {
	return func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
		moved := movedTo(dir, opts)
		moved.Fence = fence
		return a.analyse(ctx, moved)
	}
}

// movedTo returns the options that check a copy of the working directory.
// Absolute patterns within the repository move with it, and so does a configuration that the copy has.
func movedTo(dir string, opts check.Options) check.Options {
	from, root := opts.Dir, checkout.GitRoot(opts.Dir)
	move := func(name string) string {
		if rel, err := filepath.Rel(root, name); err != nil || !filepath.IsLocal(rel) {
			return name
		}
		rel, _ := filepath.Rel(from, name)
		return filepath.Join(dir, rel)
	}
	opts.Dir, opts.Patterns = dir, slices.Clone(opts.Patterns)
	for i, pattern := range opts.Patterns {
		opts.Patterns[i] = move(pattern)
	}
	if _, err := os.Stat(move(opts.Config)); err == nil {
		opts.Config = move(opts.Config)
	}
	return opts
}
