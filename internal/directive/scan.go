package directive

import (
	"go/ast"
	"go/token"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Scan returns the directives of a file that was parsed with its comments.
func Scan(fset *token.FileSet, file *ast.File, class source.Class) []Directive {
	return nil
}
