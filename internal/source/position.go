// Package source names places in Go files in a form that survives being stored
// in an analysis fact or a cache entry, which a token.Pos does not.
package source

import (
	"cmp"
	"fmt"
	"path/filepath"
)

// Class says whose code a file is, which decides whether a finding may be placed in it.
type Class uint8

// The classes of file.
const (
	Written    Class = iota // written by the user, in a main module
	Test                    // a _test.go file of a main module
	Generated               // a generated file of a main module
	Dependency              // any file of another module
)

// Position is a place in a file. The zero value is no place.
type Position struct {
	File   string // absolute
	Line   int
	Column int // 1-based, in bytes
	Class  Class
}

// IsValid reports whether p is a place.
func (p Position) IsValid() bool { return p.Line > 0 }

// Editable reports whether p is a place that the user would change by hand.
func (p Position) Editable() bool { return p.IsValid() && p.Class <= Test }

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Short is the file's base name and the line, for use inside a sentence.
func (p Position) Short() string { return fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line) }

// Compare orders positions by file, line and column.
func Compare(a, b Position) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}
