// Package source names places in Go files in a form that survives being stored
// in an analysis fact or a cache entry, which a token.Pos does not.
package source

import (
	"cmp"
	"fmt"
	"go/token"
	"math"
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

// Position is a place in a file: where a piece of code starts, and how far it reaches. The zero value
// is no place. Two pieces that start together, such as f and f(x), are unequal; Compare does not tell them apart.
type Position struct {
	File   string // absolute
	Line   int
	Column int // 1-based, in bytes
	Class  Class
	Extent Extent
}

// Extent is where code ends, seen from its start. It is small enough to fit the padding
// of a Position and of a summary's nodes. The zero value is an end that is not known.
type Extent struct {
	Lines  uint16 // how many lines further down
	Column uint16 // of the first byte after the code
}

// extentOf returns the extent of the code between two places. It is not known if
// it is too large, or if a //line comment has put the end anywhere but after the start.
func extentOf(start, end token.Position) Extent {
	lines := end.Line - start.Line
	if end.Filename != start.Filename || lines < 0 || lines == 0 && end.Column <= start.Column || max(lines, end.Column) > math.MaxUint16 {
		return Extent{}
	}
	return Extent{uint16(lines), uint16(end.Column)}
}

// Of returns the place of a piece of syntax.
func Of(start, end token.Position, class Class) Position {
	return Position{File: start.Filename, Line: start.Line, Column: start.Column, Class: class, Extent: extentOf(start, end)}
}

// End returns the place just after the code at p, or no place if that is not known.
func (p Position) End() Position {
	if p.Extent.Column == 0 {
		return Position{}
	}
	return Position{File: p.File, Line: p.Line + int(p.Extent.Lines), Column: int(p.Extent.Column), Class: p.Class}
}

// IsValid reports whether p is a place.
func (p Position) IsValid() bool { return p.Line > 0 }

// Editable reports whether p is a place that the user would change by hand.
func (p Position) Editable() bool { return p.IsValid() && p.Class <= Test }

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Short is the file's base name and the line, for use inside a sentence.
func (p Position) Short() string { return fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line) }

// Compare orders positions by where they start.
func Compare(a, b Position) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}
