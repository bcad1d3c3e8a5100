// The nokey command applies the nokey analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/kafkalint/kafkalint/analyzers/nokey"
	"github.com/kafkalint/kafkalint/internal/vet"
)

func main() {
	vet.Prepare()
	singlechecker.Main(nokey.Analyzer)
}
