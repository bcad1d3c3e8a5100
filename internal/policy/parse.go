package policy

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy/names"
)

var (
	configKeys = []string{"extends", "strict", "tests", "hash", "topics", "variables", "env-files", "rules", "exclude", "baseline"}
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
		case "variables":
			err = d.variables(c, f)
		case "env-files":
			err = d.envFiles(c, f)
		case "baseline":
			c.Baseline, err = d.file(f)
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

func (d document) hash(f field) (model.Scheme, error) {
	name, err := d.word(f.value, "hash", names.Hashes)
	return model.Scheme(name), err
}

// topics puts the document's entries before those it inherits, as the first to set a field wins.
func (d document) topics(c *Config, f field) error {
	if f.value.Kind != yaml.SequenceNode {
		return d.errorf(f.value, `topics must be a list of entries such as - match: "billing.*"`)
	}
	entries, err := each(f.value, d.topic)
	c.Topics = append(entries, c.Topics...)
	return err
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
			entry.DuplicatesOK = new(bool)
			*entry.DuplicatesOK, err = d.boolean(f)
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
		c.Exclude = append(c.Exclude, anchor(d.base, glob))
	}
	return nil
}

func (d document) glob(f field) (string, error) {
	glob, err := d.text(f)
	if err != nil {
		return "", err
	}
	if err := CheckGlob(glob); err != nil {
		return "", d.errorf(f.value, "%s: %w", f.key, err)
	}
	return glob, nil
}

// file returns the absolute name of the file that a field names.
func (d document) file(f field) (string, error) {
	name, err := d.text(f)
	return checkout.Absolute(d.base, name), err
}
