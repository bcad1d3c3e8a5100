package describe

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// replication returns the path of the library by which the user's own code reads a database's replication stream, or "".
func (r *Run) replication() string {
	for _, pkg := range r.Graph.Program.Packages {
		if pkg.Role != ir.Own {
			continue
		}
		for _, path := range pkg.Imports {
			uses := func(name string) bool {
				return known.Of(ir.Ref{Pkg: path, Name: name}).Has(known.Replicates) && len(pkg.Contents.Outline().Mentions[name]) > 0
			}
			if known.OfPackage(path).Has(known.Replicates) || slices.ContainsFunc(known.Replicators, uses) {
				return path
			}
		}
	}
	return ""
}

// hasConstantValue reports whether a message is written with a constant for its value, as a probe is.
func hasConstantValue(made value.Origin) bool {
	v := element(made.Node, "Value")
	return v != nil && (v.Op == ir.Const || v.Op == ir.Zero || argument(made.Frame, v).All(calc.IsConst))
}
