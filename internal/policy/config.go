// Package policy holds what a team decides about its topics and about the
// rules: the configuration file, and what the words in a topic's name mean.
package policy

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy/names"
)

// RuleNames lists every rule.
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

	Variables []Variable `yaml:"variables,omitempty" json:"variables,omitempty"`
	EnvFiles  []EnvFile  `yaml:"env-files,omitempty" json:"env-files,omitempty"`

	// Baseline is an absolute file name. Only the standalone command reads the file.
	Baseline string `yaml:"baseline,omitempty" json:"baseline,omitempty"`
	// Exclude holds absolute globs, in forward slashes. Loading anchors each to the file that lists it.
	Exclude []string `yaml:"exclude,omitempty" json:"exclude,omitempty"`
}

// TopicEntry declares something about the topics that a glob matches. A zero field says nothing.
type TopicEntry struct {
	Match        string       `yaml:"match" json:"match"`
	Ordered      *bool        `yaml:"ordered,omitempty" json:"ordered,omitempty"`
	Hash         model.Scheme `yaml:"hash,omitempty" json:"hash,omitempty"`
	DuplicatesOK *bool        `yaml:"duplicates-ok,omitempty" json:"duplicates-ok,omitempty"`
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

// Topic returns what is declared about t, taking each field from the first matching entry that sets it.
func (c *Config) Topic(t model.Topic) Declaration {
	declared := c.Entries(t.Name)
	declared.Hash = cmp.Or(declared.Hash, c.Hash)
	return declared
}

// Entries is Topic without the hash that applies to all topics.
func (c *Config) Entries(name string) Declaration {
	var set TopicEntry
	for _, entry := range c.Topics {
		if MatchesTopic(entry.Match, name) {
			set.Ordered, set.DuplicatesOK = cmp.Or(set.Ordered, entry.Ordered), cmp.Or(set.DuplicatesOK, entry.DuplicatesOK)
			set.Hash = cmp.Or(set.Hash, entry.Hash)
		}
	}
	return set.Declaration()
}

// Declaration returns what the entry declares.
func (e TopicEntry) Declaration() Declaration {
	declared := Declaration{DuplicatesOK: e.DuplicatesOK != nil && *e.DuplicatesOK, Hash: e.Hash}
	if e.Ordered != nil {
		declared.Order = Unordered
		if *e.Ordered {
			declared.Order = Ordered
		}
	}
	return declared
}

// Severity returns the severity configured for a rule, or else def.
func (c *Config) Severity(rule string, def finding.Severity) finding.Severity {
	return cmp.Or(c.Rules[rule], def)
}

// Only turns the given rules on, if they are off, and all others off. Given none, it changes nothing.
func (c *Config) Only(rules []string) {
	if len(rules) == 0 {
		return
	}
	severities := map[string]finding.Severity{}
	for _, rule := range RuleNames {
		if !slices.Contains(rules, rule) {
			severities[rule] = finding.Off
		} else if c.Rules[rule] != finding.Off {
			severities[rule] = c.Rules[rule]
		}
	}
	c.Rules = severities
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
