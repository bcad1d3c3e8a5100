package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy/names"
)

var (
	configKeys = []string{"extends", "strict", "tests", "hash", "topics", "rules", "exclude"}
	topicKeys  = []string{"match", "ordered", "hash", "duplicates-ok"}
	severities = []string{string(finding.Off), string(finding.Warning), string(finding.Error)}
)

// overlay lays the document over c, on top of the file that it extends.
func (d document) overlay(c *Config, root *yaml.Node) error {
	fields, err := d.mapping(root, "key", configKeys)
	if err != nil {
		return err
	}
	for _, f := range fields {
		switch f.key {
		case "extends":
			err = d.extend(c, f)
		case "strict":
			c.Strict, err = d.boolean(f)
		case "tests":
			c.Tests, err = d.boolean(f)
		case "hash":
			c.Hash, err = d.hash(f)
		case "topics":
			err = d.topics(c, f)
		case "rules":
			err = d.rules(c, f)
		case "exclude":
			err = d.exclude(c, f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d document) extend(c *Config, f field) error {
	written, err := d.text(f)
	if err != nil {
		return err
	}
	file := filepath.Clean(written)
	if !filepath.IsAbs(file) {
		file = filepath.Join(d.dir, file)
	}
	if err := c.overlayFile(file, d.chain); err != nil {
		return d.errorf(f.value, "extends: %w", err)
	}
	c.Extends = written
	return nil
}

func (d document) hash(f field) (model.Scheme, error) {
	name, err := d.word(f.value, "hash", names.Hashes)
	return model.Scheme(name), err
}

// topics puts the document's entries before those it inherits, as the first match wins.
func (d document) topics(c *Config, f field) error {
	if f.value.Kind != yaml.SequenceNode {
		return d.errorf(f.value, `topics must be a list of entries such as - match: "billing.*"`)
	}
	var entries []TopicEntry
	for _, item := range items(f.value) {
		entry, err := d.topic(item)
		if err != nil {
			return err
		}
		entries = append(entries, entry)
	}
	c.Topics = append(entries, c.Topics...)
	return nil
}

func (d document) topic(node *yaml.Node) (entry TopicEntry, err error) {
	fields, err := d.mapping(node, "topic key", topicKeys)
	if err != nil {
		return entry, err
	}
	for _, f := range fields {
		switch f.key {
		case "match":
			entry.Match, err = d.glob(f)
		case "ordered":
			entry.Ordered = new(bool)
			*entry.Ordered, err = d.boolean(f)
		case "hash":
			entry.Hash, err = d.hash(f)
		case "duplicates-ok":
			entry.DuplicatesOK, err = d.boolean(f)
		}
		if err != nil {
			return entry, err
		}
	}
	if entry.Match == "" {
		return entry, d.errorf(node, "this topic entry has no match; give it a topic's name or a glob")
	}
	return entry, nil
}

func (d document) rules(c *Config, f field) error {
	fields, err := d.mapping(f.value, "rule", RuleNames)
	if err != nil {
		return err
	}
	for _, rule := range fields {
		severity, err := d.severity(rule)
		if err != nil {
			return err
		}
		if c.Rules == nil {
			c.Rules = map[string]finding.Severity{}
		}
		c.Rules[rule.key] = severity
	}
	return nil
}

func (d document) severity(f field) (finding.Severity, error) {
	// Tools that follow YAML 1.1 rewrite off as false.
	if on, err := d.boolean(f); err == nil {
		if on {
			return "", d.errorf(f.value, "%s must be off, warning or error; leave it out to keep its default", f.key)
		}
		return finding.Off, nil
	}
	name, err := d.word(f.value, "severity", severities)
	return finding.Severity(name), err
}

func (d document) exclude(c *Config, f field) error {
	for _, item := range items(f.value) {
		glob, err := d.glob(field{f.key, item})
		if err != nil {
			return err
		}
		if strings.HasPrefix(glob, "!") {
			return d.errorf(item, "exclude does not take negated globs")
		}
		if strings.Contains(glob, `\`) {
			return d.errorf(item, "exclude takes forward slashes on every system")
		}
		if slices.Contains(strings.Split(glob, "/"), "...") {
			return d.errorf(item, "exclude takes globs, not package patterns; write ** for ... here")
		}
		c.Exclude = append(c.Exclude, anchor(d.dir, glob))
	}
	return nil
}

// Matching backtracks over alternatives, so their number is bounded.
const (
	maxGlobLength = 1024
	maxGlobGroups = 4
)

func (d document) glob(f field) (string, error) {
	glob, err := d.text(f)
	switch {
	case err != nil:
		return "", err
	case len(glob) > maxGlobLength || strings.Count(glob, "{") > maxGlobGroups:
		return "", d.errorf(f.value, "%s: a glob may have at most %d bytes and %d {...} groups", f.key, maxGlobLength, maxGlobGroups)
	case !doublestar.ValidatePattern(glob):
		return "", d.errorf(f.value, "%s: %q is not a valid glob; check its brackets and braces", f.key, glob)
	}
	return glob, nil
}
