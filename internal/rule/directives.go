package rule

import (
	_ "embed"

	"github.com/kafkalint/kafkalint/internal/directive"
)

//go:embed directive.md
var directivePage string

// Directives reports the comments that are meant for kafkalint and that it cannot follow.
var Directives = &Rule{Name: "directive", Page: directivePage, Check: func(pass *Pass) {
	for _, d := range pass.Directives {
		if d.Kind == directive.Malformed {
			pass.Report(Fault{At: d.At, Message: d.Problem})
		}
	}
}}
