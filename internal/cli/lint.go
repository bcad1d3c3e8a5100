package cli

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/fatih/color"

	"github.com/kafkalint/kafkalint/analyzers/rekey"
	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/fix"
	"github.com/kafkalint/kafkalint/internal/report"
)

func (a *app) lintCommand(flags *flag.FlagSet) action {
	parsed := analysisFlags(flags)
	var hide filterFlags
	hide.register(flags)
	format := formatFlag(flags, report.Formats())
	failOn := failOnFlag(flags)
	suppressed := flags.Bool("suppressed", false, "in SARIF, also list the findings that comments and the baseline hide, as suppressed")
	apply := flags.Bool("fix", false, "apply the suggested fixes, then report what is left")
	diff := flags.Bool("diff", false, "print the suggested fixes as a unified diff, and change nothing")
	showVersion := flags.Bool("version", false, "print the version")

	return func(ctx context.Context, patterns []string) (status, error) {
		switch {
		case *showVersion:
			return clean, a.printVersion()
		case *diff && *format != "text":
			return failed, usagef("-diff cannot be combined with -format=%s", *format)
		case hide.rev == "" && slices.Equal(parsed.Rules, []string{rekey.Rule.Name}):
			return failed, usagef("%s compares two versions of the code, so alone it would check nothing; add -new-from-rev", rekey.Rule.Name)
		case len(patterns) > 0 && a.command(patterns[0]).name != "":
			return failed, usagef("%s is a command, and goes before any flag; for a package, write ./%[1]s", patterns[0])
		}
		opts := a.options(parsed, patterns)
		filter, err := a.openFilter(ctx, hide, opts)
		if err != nil {
			return failed, err
		}
		defer filter.close()
		l := &lint{app: a, opts: opts, filter: filter, format: *format, failOn: *failOn, listSuppressed: *suppressed}
		switch {
		case *diff:
			return l.showFixes(ctx)
		case *apply:
			return l.applyFixes(ctx)
		}
		if err := l.refresh(ctx); err != nil {
			return failed, err
		}
		return l.finish(nil)
	}
}

// lint is a run of the default command.
type lint struct {
	*app
	opts           check.Options
	filter         filter
	format         string
	failOn         string
	listSuppressed bool

	latest report.Report     // from the last refresh
	all    []finding.Finding // of that, before the filter
	hidden int               // how many findings the filter left out of it
	notes  []string          // of the filter and of the run
	fixed  []string          // about what -fix has changed
}

// refresh checks the files as they are now.
func (l *lint) refresh(ctx context.Context) error {
	result, err := l.analyse(ctx, l.opts)
	if err != nil {
		return err
	}
	tree := report.NewTree(l.dir)
	sifted, err := l.filter.sift(ctx, tree, result)
	if err != nil {
		return err
	}
	if !l.listSuppressed {
		sifted.suppressed = nil
	}
	l.all, l.hidden, l.notes = result.Findings, sifted.hidden, append(sifted.notes, runNotes(tree, result)...)
	l.latest = report.Report{
		Tree:       tree,
		Findings:   sifted.kept,
		Suppressed: sifted.suppressed,
		Errors:     sifted.errors,
		Rules:      l.rules(),
		Version:    version(),
		Terminal:   isTerminal(l.stdout),
		Colour:     l.stdout == os.Stdout && !color.NoColor, // a terminal, and no NO_COLOR
	}
	return nil
}

// finish writes the findings, and then the errors and the count, which stay in view.
func (l *lint) finish(fixErrors []error) (status, error) {
	if err := l.latest.Write(l.stdout, l.format); err != nil {
		return failed, err
	}
	if l.format == "text" && len(l.latest.Findings) > 0 {
		if !isTerminal(l.stderr) && len(l.latest.Errors)+len(fixErrors) == 0 {
			return l.summarise(l.stdout, nil), nil // VS Code drops the findings of a tool that writes to standard error
		}
		fmt.Fprintln(l.stderr)
	}
	return l.summarise(l.stderr, fixErrors), nil
}

func (l *lint) summarise(w io.Writer, fixErrors []error) status {
	note(w, slices.Concat(l.fixed, l.notes))
	exit := l.conclude(failing(l.latest.Findings, l.failOn), slices.Concat(l.latest.Errors, fixErrors))
	fmt.Fprintln(w, summary(l.latest.Findings, l.hidden)+incomplete(l.latest.Errors))
	return exit
}

func (l *lint) applyFixes(ctx context.Context) (status, error) {
	outcome, err := fix.Apply(ctx, func(ctx context.Context) (fix.Checked, error) {
		err := l.refresh(ctx)
		return fix.Checked{Wanted: l.latest.Findings, All: l.all, Unchecked: l.latest.Errors}, err
	})
	for _, file := range outcome.Files {
		l.fixed = append(l.fixed, "fixed "+l.latest.Tree.Path(file))
	}
	for _, undone := range outcome.Undone {
		l.fixed = append(l.fixed, fmt.Sprintf("took back the fixes to %s, which added a finding in %s: [%s] %s",
			l.latest.Tree.Path(undone.File), l.latest.Tree.Path(undone.Finding.At.File), undone.Finding.Rule, undone.Finding.Message))
	}
	if outcome.Fixes > 0 {
		l.fixed = append(l.fixed, count(outcome.Fixes, "finding")+" fixed in "+count(len(outcome.Files), "file"))
	}
	if err != nil {
		note(l.stderr, l.fixed)
		l.warn(outcome.Errors...)
		return failed, err
	}
	return l.finish(outcome.Errors)
}

// showFixes writes only the diff to standard output, so that it can be applied.
func (l *lint) showFixes(ctx context.Context) (status, error) {
	if err := l.refresh(ctx); err != nil {
		return failed, err
	}
	changes, errs := fix.Plan(l.latest.Findings)
	shown := 0
	for _, change := range changes {
		if err := l.print(change.Diff(l.latest.Tree.RepoPath(change.File))); err != nil {
			return failed, err
		}
		shown += change.Fixes
	}
	if left := fixable(l.latest.Findings) - shown; left > 0 && len(errs) == 0 {
		fmt.Fprintf(l.stderr, "the diff leaves out overlapping fixes for %s, which -fix applies in a further round\n", count(left, "finding"))
	}
	return l.summarise(l.stderr, errs), nil
}
