// The kafkalint command finds faults in Kafka producer code, on its own or as a tool of go vet.
package main

import (
	"os"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/cli"
	"github.com/kafkalint/kafkalint/internal/heap"
	"github.com/kafkalint/kafkalint/internal/vet"
)

func main() {
	heap.Bound()
	if vet.IsCalling(os.Args[1:]) {
		vet.Prepare()
		unitchecker.Main(analyzers.New(nil)...)
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
