package directive

import (
	"fmt"
	"go/ast"
	"go/token"
	"math"
	"slices"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Scan returns the directives of a file that was parsed with its comments. Of
// a dependency it returns only the well-formed declarations, since nothing is
// reported there. A file without directives costs a glance at each comment.
func Scan(fset *token.FileSet, file *ast.File, class source.Class) []Directive {
	var (
		found    []Directive
		code     *layout
		declared = declarations{}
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
					start, end := code.reach(comment)
					r.First, r.Last = lines(fset, at, comment.Pos(), end)
					if r.Declares() {
						r.Directive = declared.add(subject{start, r.Last}, r.Directive)
					}
				}
				if class != source.Dependency || r.Declares() {
					found = append(found, r.Directive)
				}
			}
		}
	}
	return found
}

// subject is the code that a comment is about: where it starts, and its last line.
type subject struct {
	start token.Pos
	last  int
}

// declarations holds what a file has declared so far.
type declarations map[subject][]Directive

// add records and returns d, or returns a Malformed directive in its place if an earlier one says otherwise of the same code.
func (all declarations) add(about subject, d Directive) Directive {
	i := slices.IndexFunc(all[about], d.contradicts)
	if i < 0 {
		all[about] = append(all[about], d)
		return d
	}
	return Directive{
		Kind: Malformed, At: d.At, First: d.At.Line, Last: d.At.Line,
		Problem: fmt.Sprintf("this directive contradicts the one on line %d, so it declares nothing; remove one of them", all[about][i].At.Line),
	}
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
