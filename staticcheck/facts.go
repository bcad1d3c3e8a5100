package staticcheck

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/analysis/facts/deprecated"
)

// shieldDeprecated hides kafkalint's facts from the analyzer behind SA1019. lintcmd gives
// an analyzer the package facts of all others too, and that one panics on any but its own.
var shieldDeprecated = sync.OnceFunc(func() {
	run := deprecated.Analyzer.Run
	deprecated.Analyzer.Run = func(pass *analysis.Pass) (any, error) {
		shielded := *pass
		shielded.AllPackageFacts = func() []analysis.PackageFact {
			return slices.DeleteFunc(pass.AllPackageFacts(), func(f analysis.PackageFact) bool {
				_, own := f.Fact.(*deprecated.IsDeprecated)
				return !own
			})
		}
		return run(&shielded)
	}
})
