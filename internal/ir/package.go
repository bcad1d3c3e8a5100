package ir

import "github.com/kafkalint/kafkalint/internal/directive"

// Role says why a package is summarised.
type Role uint8

// The roles.
const (
	Own     Role = iota // it is in a main module
	Wrapper             // a dependency that imports a client, directly or not
	Carrier             // one that imports none, and through which a wrapper's messages may pass
	Library             // any other dependency: it may hold a hash function or a directive
)

// Package is the summary of one package. Programs may share it.
type Package struct {
	Path, Name string
	Module     string // the path of its module
	Role       Role
	Imports    []string // the paths of its direct imports
	Directives []directive.Directive
	Contents   Contents
}

// Contents is the part of a summary that is costly to make, and so may be made only when a Program asks for it.
type Contents interface {
	Outline() *Outline
	// Func gives the same pointer each time. It is nil for a function too faulty to have a type.
	Func(number int) *Func
	// TypeDecl is only asked for the Types of the outline.
	TypeDecl(name string) *TypeDecl
}

// Outline is what the syntax of a package tells of its functions, methods and
// variable initializers. They are numbered in the order in which they are written.
type Outline struct {
	Count    int
	Declares map[string]int   // by "F", "T.M", or the name of a variable that has an initializer
	Mentions map[string][]int // by name, in no order
	// Implies gives, for a name, those under which code can use it without spelling it out: an alias for a type, say.
	Implies map[string][]string
	Types   []string // sorted, without aliases
	Files   []File
}

// File is the functions with numbers from First up to End.
type File struct {
	Name       string
	Imports    []string
	First, End int
}

// Complete is Contents of which every part has been made.
type Complete struct {
	Index Outline
	Funcs []*Func
	Types map[string]*TypeDecl
}

// Outline implements Contents.
func (c *Complete) Outline() *Outline { return &c.Index }

// Func implements Contents.
func (c *Complete) Func(number int) *Func { return c.Funcs[number] }

// TypeDecl implements Contents.
func (c *Complete) TypeDecl(name string) *TypeDecl { return c.Types[name] }
