package staticcheck_test

import (
	"log"
	"os"

	"honnef.co/go/tools/lintcmd"
	"honnef.co/go/tools/simple"
	"honnef.co/go/tools/staticcheck"

	kafkalint "github.com/kafkalint/kafkalint/staticcheck"
)

// This is the main function of a staticcheck with kafkalint's rules and two groups of its own checks.
func ExampleAnalyzers() {
	checks, err := kafkalint.Analyzers()
	if err != nil {
		log.Fatal(err)
	}
	cmd := lintcmd.NewCommand("staticcheck")
	cmd.AddAnalyzers(simple.Analyzers...)
	cmd.AddAnalyzers(staticcheck.Analyzers...)
	cmd.AddAnalyzers(checks...)
	cmd.ParseFlags(os.Args[1:])
	cmd.Run()
}
