// Package policy holds what a team decides about its topics and about the
// rules: the configuration file, and what the words in a topic's name mean.
package policy

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy/names"
)

// RuleNames lists the twelve rules and "directive".
var RuleNames = names.Rules

// Nearest returns the valid word that is most like word.
func Nearest(word string, valid []string) string {
	nearest, _ := names.Nearest(word, valid)
	return nearest
}

// Config is a configuration with all that it extends folded in. The zero value is the default.
type Config struct {
	Extends string                      `yaml:"extends,omitempty" json:"extends,omitempty"` // as written
	Strict  bool                        `yaml:"strict,omitempty" json:"strict,omitempty"`
	Tests   bool                        `yaml:"tests,omitempty" json:"tests,omitempty"`
	Hash    model.Scheme                `yaml:"hash,omitempty" json:"hash,omitempty"`
	Topics  []TopicEntry                `yaml:"topics,omitempty" json:"topics,omitempty"`
	Rules   map[string]finding.Severity `yaml:"rules,omitempty" json:"rules,omitempty"`

	// Exclude holds absolute globs, in forward slashes. Loading anchors each to the file that lists it.
	Exclude []string `yaml:"exclude,omitempty" json:"exclude,omitempty"`
}

// TopicEntry declares something about the topics that a glob matches.
type TopicEntry struct {
	Match        string       `yaml:"match" json:"match"`
	Ordered      *bool        `yaml:"ordered,omitempty" json:"ordered,omitempty"`
	Hash         model.Scheme `yaml:"hash,omitempty" json:"hash,omitempty"`
	DuplicatesOK bool         `yaml:"duplicates-ok,omitempty" json:"duplicates-ok,omitempty"`
}

// Order says whether a topic's consumers rely on the order of its messages.
type Order uint8

// What can be declared about order.
const (
	Undeclared Order = iota
	Ordered
	Unordered
)

// Declaration is what has been declared about one topic.
type Declaration struct {
	Order        Order
	DuplicatesOK bool
	Hash         model.Scheme // empty if none is declared
}

// Topic returns what the first matching entry declares about t. The unknown
// parts of a name are matched as literal asterisks, which only a wildcard
// accepts; so a topic with no known name matches only a catch-all entry.
func (c *Config) Topic(t model.Topic) Declaration {
	name := cmp.Or(t.Name, "*")
	for _, entry := range c.Topics {
		if !doublestar.MatchUnvalidated(entry.Match, name) {
			continue
		}
		declared := Declaration{DuplicatesOK: entry.DuplicatesOK, Hash: cmp.Or(entry.Hash, c.Hash)}
		if entry.Ordered != nil {
			declared.Order = Unordered
			if *entry.Ordered {
				declared.Order = Ordered
			}
		}
		return declared
	}
	return Declaration{Hash: c.Hash}
}

// Severity returns the severity configured for a rule, or else def.
func (c *Config) Severity(rule string, def finding.Severity) finding.Severity {
	return cmp.Or(c.Rules[rule], def)
}

// Excludes reports whether a glob matches the file, or a directory above it.
func (c *Config) Excludes(absFile string) bool {
	file := filepath.ToSlash(absFile)
	for _, glob := range c.Exclude {
		if doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file) {
			return true
		}
	}
	return false
}

// anchor makes a glob absolute. The directory's own name is never taken as a pattern.
func anchor(dir, glob string) string {
	var literal strings.Builder
	for _, b := range []byte(filepath.ToSlash(dir)) {
		if strings.IndexByte(`\*?[]{}`, b) >= 0 {
			literal.WriteByte('\\')
		}
		literal.WriteByte(b)
	}
	return path.Join(literal.String(), glob)
}
