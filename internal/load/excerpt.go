package load

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"

	"github.com/kafkalint/kafkalint/internal/load/abridge"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// span is where one of a file's lower.Pieces lies.
type span struct {
	at       token.Position // with the offset of its start
	end      int
	variable bool
}

func spansOf(fset *token.FileSet, file *ast.File) (spans []span) {
	for piece := range lower.Pieces(fset, file) {
		_, variable := piece.(*ast.ValueSpec)
		at := fset.Position(piece.Pos())
		spans = append(spans, span{at, max(fset.File(file.FileStart).Offset(piece.End()), at.Offset), variable})
	}
	return spans
}

// excerpt is a file with only its imports and some of its pieces, each at its own line and column.
type excerpt struct {
	syntax  *ast.File
	pieces  []ast.Node
	numbers []int // of each piece within the file
}

func (f *scanned) excerpt(fset *token.FileSet, numbers []int) excerpt {
	text := bytes.Clone(abridge.Header(f.src))
	numberAt := make(map[int]int, len(numbers))
	for _, number := range numbers {
		s := f.spans[number]
		if s.variable {
			text = append(text, "\nvar"...)
		}
		text = fmt.Appendf(text, "\n//line %s\n", s.at)
		numberAt[len(text)] = number
		text = append(text, f.src[s.at.Offset:s.end]...)
	}
	var e excerpt
	e.syntax, _ = parser.ParseFile(fset, f.name, text, withComments) // the scan has reported its faults
	for piece := range lower.Pieces(fset, e.syntax) {
		if number, ok := numberAt[int(piece.Pos()-e.syntax.FileStart)]; ok {
			e.pieces, e.numbers = append(e.pieces, piece), append(e.numbers, number)
		}
	}
	return e
}
