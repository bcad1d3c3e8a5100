package directive

import (
	"go/ast"
	"go/token"
	"math"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Scan returns the directives of a file that was parsed with its comments. Of
// a dependency it returns only the well-formed declarations, since nothing is
// reported there. A file without directives costs a glance at each comment.
func Scan(fset *token.FileSet, file *ast.File, class source.Class) []Directive {
	var (
		found []Directive
		code  *layout
	)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			for _, r := range read(comment.Text) {
				if class == source.Dependency && !r.Declares() {
					continue
				}
				if code == nil {
					code = newLayout(fset.File(comment.Pos()), file)
				}
				at := fset.Position(comment.Pos())
				r.At = source.Of(at, fset.Position(comment.End()), class)
				switch {
				case r.Kind == Malformed:
					r.First, r.Last = at.Line, at.Line
				case r.wholeFile:
					r.First, r.Last = 1, math.MaxInt32
				case r.Kind == NoLint:
					r.First, r.Last = lines(fset, at, group.Pos(), code.noLintEnd(group))
				default:
					r.First, r.Last = lines(fset, at, comment.Pos(), code.reachEnd(comment))
				}
				found = append(found, r.Directive)
			}
		}
	}
	return found
}

// lines returns the lines of from and to as //line comments number them, which
// is how cgo's output points at the user's file. The line of at is always included.
func lines(fset *token.FileSet, at token.Position, from, to token.Pos) (first, last int) {
	first, last = at.Line, at.Line
	if p := fset.Position(from); p.Filename == at.Filename {
		first = min(first, p.Line)
	}
	if p := fset.Position(to); p.Filename == at.Filename {
		last = max(last, p.Line)
	}
	return first, last
}
