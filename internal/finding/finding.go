// Package finding defines what a rule reports, for every driver and output format.
package finding

import (
	"cmp"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Severity is how serious a finding is.
type Severity string

// The severities. Off occurs only in configuration.
const (
	Off     Severity = "off"
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Finding is one fault, placed where the user would change the code.
type Finding struct {
	Rule     string
	Severity Severity
	Message  string // complete without Related, and without the rule's name
	At       source.Position
	Related  []Related
	Fix      *Fix

	// Fingerprint identifies the finding across runs. It is set for output, by package report.
	Fingerprint string
	// Suppression is nil for a finding that is reported.
	Suppression *Suppression
}

// Suppression is what keeps a finding from being reported.
type Suppression struct {
	InSource bool // a comment, and not a baseline
	Reason   string
}

// Related is a place that holds part of a finding's evidence.
type Related struct {
	At      source.Position
	Message string
}

// Fix is a change to one file that removes a finding.
type Fix struct {
	Message string
	File    string // absolute
	Edits   []Edit // sorted and disjoint
}

// Edit replaces the bytes from offset Start up to End with Text.
type Edit struct {
	Start, End int
	Text       string
}

// Compare orders findings as they are printed.
func Compare(a, b Finding) int {
	return cmp.Or(source.Compare(a.At, b.At), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
}

// RuleDoc describes a rule to people.
type RuleDoc struct {
	Name     string
	Summary  string // one sentence
	Text     string // the rule's page, in Markdown
	URL      string
	Severity Severity // of most of its findings, by default
}
