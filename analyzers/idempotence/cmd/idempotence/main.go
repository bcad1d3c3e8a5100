// The idempotence command applies the idempotence analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/kafkalint/kafkalint/analyzers/idempotence"
	"github.com/kafkalint/kafkalint/internal/vet"
)

func main() {
	vet.Prepare()
	singlechecker.Main(idempotence.Analyzer)
}
