package model

import "github.com/kafkalint/kafkalint/internal/source"

// Field is a field of one of the program's structs, at a place where it is read.
type Field struct {
	At    source.Position
	Owner string // the struct's type, without its package
	Name  string
	Path  string // Name, and the fields that are then read from it: "Customer.ID"
	// Declared names all the fields of Owner, which tells a field that was renamed from one that is no longer used.
	Declared []string
}

func (f Field) String() string { return f.Owner + "." + f.Path }
