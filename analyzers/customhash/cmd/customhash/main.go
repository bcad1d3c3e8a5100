// The customhash command applies the customhash analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/kafkalint/kafkalint/analyzers/customhash"
	"github.com/kafkalint/kafkalint/internal/vet"
)

func main() {
	vet.Prepare()
	singlechecker.Main(customhash.Analyzer)
}
