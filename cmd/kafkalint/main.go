// The kafkalint command finds faults in Kafka producer code, on its own or as a tool of go vet.
package main

import (
	"os"
	"runtime/debug"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/cli"
	"github.com/kafkalint/kafkalint/internal/vet"
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400) // a run is short, and keeps little of what it allocates
	}
	if vet.IsCalling(os.Args[1:]) {
		vet.Prepare()
		unitchecker.Main(analyzers.New(nil)...)
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
