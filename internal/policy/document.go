package policy

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// document is one source of configuration. Its methods read YAML nodes, rather
// than decode into a struct, so that every error can name its line.
type document struct {
	name   string
	dir    string   // what extends is relative to
	base   string   // what its other paths are relative to: dir, unless it lies in a required module
	module string   // a directory of the module that is being configured
	chain  []string // the files that extend it, then itself
	inline bool     // handed over as values, so it has no lines
	fence  checkout.Fence
}

// field is a key, in lower case, and its value.
type field struct {
	key   string
	value *yaml.Node
}

func (d document) errorf(at *yaml.Node, format string, args ...any) error {
	if d.inline {
		return fmt.Errorf("%s: %w", d.name, fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%s:%d: %w", d.name, at.Line, fmt.Errorf(format, args...))
}

// mapping returns the fields that have a value, in the order of valid.
func (d document) mapping(node *yaml.Node, what string, valid []string) ([]field, error) {
	if isEmpty(node) {
		return nil, nil
	}
	if node.Kind != yaml.MappingNode {
		return nil, d.errorf(node, `expected "%s: value" pairs here (%s)`, what, strings.Join(valid, ", "))
	}
	var fields []field
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].ShortTag() == "!!merge" {
			return nil, d.errorf(pair[0], "merge keys (<<) are not supported; write the keys out, or use extends")
		}
		key, err := d.word(resolve(pair[0]), what, valid)
		if err != nil {
			return nil, err
		}
		if seen[key] {
			return nil, d.errorf(pair[0], "%s %q is given twice", what, key)
		}
		seen[key] = true
		if value := resolve(pair[1]); !isEmpty(value) {
			fields = append(fields, field{key, value})
		}
	}
	slices.SortFunc(fields, func(a, b field) int { return slices.Index(valid, a.key) - slices.Index(valid, b.key) })
	return fields, nil
}

// word returns the valid word that the node holds, in any letter case.
func (d document) word(node *yaml.Node, what string, valid []string) (string, error) {
	choices := strings.Join(valid, ", ")
	if node.Kind != yaml.ScalarNode {
		return "", d.errorf(node, "expected one %s here (%s)", what, choices)
	}
	word := strings.ToLower(strings.TrimSpace(node.Value))
	if !slices.Contains(valid, word) {
		return "", d.errorf(node, "unknown %s %.80q; did you mean %q? (valid: %s)", what, node.Value, Nearest(word, valid), choices)
	}
	return word, nil
}

func (d document) text(f field) (string, error) {
	text := strings.TrimSpace(f.value.Value)
	if f.value.Kind != yaml.ScalarNode || text == "" {
		return "", d.errorf(f.value, "%s must be a string that is not empty", f.key)
	}
	return text, nil
}

func (d document) boolean(f field) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(f.value.Value)) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, d.errorf(f.value, "%s must be true or false", f.key)
}

// items returns the items of a list that are not empty. Any other node is a list of one.
func items(node *yaml.Node) []*yaml.Node {
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	var list []*yaml.Node
	for _, item := range node.Content {
		if item = resolve(item); !isEmpty(item) {
			list = append(list, item)
		}
	}
	return list
}

// each reads the items of a list.
func each[T any](node *yaml.Node, read func(*yaml.Node) (T, error)) ([]T, error) {
	var list []T
	for _, item := range items(node) {
		value, err := read(item)
		if err != nil {
			return nil, err
		}
		list = append(list, value)
	}
	return list, nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// isEmpty reports whether nothing is written at the node, as under a key whose lines are all commented out.
func isEmpty(node *yaml.Node) bool { return node.ShortTag() == "!!null" }
