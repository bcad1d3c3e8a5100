// The roundrobin command applies the roundrobin analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/kafkalint/kafkalint/analyzers/roundrobin"
	"github.com/kafkalint/kafkalint/internal/vet"
)

func main() {
	vet.Prepare()
	singlechecker.Main(roundrobin.Analyzer)
}
