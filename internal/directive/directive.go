// Package directive reads the comments that address kafkalint: declarations
// such as //kafkalint:ordered, and suppressions such as //lint:ignore.
package directive

import "github.com/kafkalint/kafkalint/internal/source"

// Kind is what a directive asks for.
type Kind uint8

// The kinds of directive.
const (
	Malformed    Kind = iota
	Ordered           // //kafkalint:ordered
	Unordered         // //kafkalint:unordered
	DuplicatesOK      // //kafkalint:duplicates-ok
	Hash              // //kafkalint:hash NAME
	Ignore            // //lint:ignore or //lint:file-ignore, naming one of our rules
	NoLint            // //nolint:kafkalint
)

// Directive is one comment and the lines that it covers.
type Directive struct {
	Kind        Kind
	At          source.Position
	First, Last int      // the lines covered
	Hash        string   // for Hash
	Rules       []string // for Ignore: our rules among those named
	Problem     string   // for Malformed: what is wrong and what to write instead
}

// Declares reports whether d is a well-formed declaration about a topic.
func (d Directive) Declares() bool { return Ordered <= d.Kind && d.Kind <= Hash }

// Covers reports whether d applies to the code at p.
func (d Directive) Covers(p source.Position) bool {
	return p.File == d.At.File && d.First <= p.Line && p.Line <= d.Last
}

// Encloses reports whether e is written inside the code that d covers, and so makes an exception to it.
func (d Directive) Encloses(e Directive) bool {
	return d.At.Line < e.At.Line && d.Covers(e.At)
}

// contradicts reports whether two declarations cannot both hold for one topic.
func (d Directive) contradicts(e Directive) bool {
	switch d.Kind {
	case Ordered:
		return e.Kind == Unordered
	case Unordered:
		return e.Kind == Ordered
	case Hash:
		return e.Kind == Hash && e.Hash != d.Hash
	}
	return false
}
