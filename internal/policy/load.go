package policy

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/textfile"
)

// Limits, far above real use.
const (
	maxFileSize = 1 << 20
	maxExtends  = 16 // files in one chain
)

// Load reads a configuration file and those that it extends.
func Load(file string) (*Config, error) { return Loader{Dir: filepath.Dir(file)}.Load(file) }

// Loader reads the configuration of one module.
type Loader struct {
	Dir   string         // in the module, whose go.mod can pin a file that is extended
	Fence checkout.Fence // around the files that may be read, apart from those of a pinned module
}

// Load is like the function of that name.
func (l Loader) Load(file string) (*Config, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	c := new(Config)
	if err := c.overlayFile(file, document{module: l.Dir, fence: l.Fence}); err != nil {
		return nil, err
	}
	return c, nil
}

// FromSettings lays golangci-lint's inline settings over the configuration
// discovered from dir. Paths in them are relative to the root of dir's module.
func FromSettings(settings any, dir string) (*Config, error) {
	c, err := Discover(dir)
	if err != nil {
		return nil, err
	}
	root, err := searchStart(dir)
	if err != nil {
		return nil, err
	}
	doc := document{name: "kafkalint settings", dir: root, base: root, module: root, inline: true}
	var node yaml.Node
	if err := node.Encode(settings); err != nil {
		return nil, fmt.Errorf("%s: %w", doc.name, err)
	}
	if err := doc.overlay(c, &node); err != nil {
		return nil, err
	}
	return c, nil
}

// overlayFile lays a file over c. Of d, only the module, the fence and the chain that led here need be set.
func (c *Config) overlayFile(file string, d document) error {
	again := slices.Contains(d.chain, file)
	d.name, d.dir, d.chain = file, filepath.Dir(file), append(d.chain, file)
	d.base = cmp.Or(d.base, d.dir)
	if again {
		return fmt.Errorf("cycle: %s", strings.Join(d.chain, " extends "))
	}
	if len(d.chain) > maxExtends {
		return fmt.Errorf("more than %d files extend one another", maxExtends)
	}
	text, err := d.read(file)
	if err != nil {
		return err
	}
	return d.overlayText(c, text)
}

func (d document) read(file string) ([]byte, error) {
	if !d.fence.Holds(file) {
		return nil, checkout.Outside(file)
	}
	return textfile.Read(file, maxFileSize)
}

// overlayText lays YAML text over c.
func (d document) overlayText(c *Config, text []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for seen := false; ; {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w (YAML is indented with plain spaces, not tabs, and a glob that starts with * needs quotes)", d.name, err)
		}
		if len(node.Content) == 0 || isEmpty(node.Content[0]) {
			continue
		}
		if seen {
			return d.errorf(&node, "a second YAML document starts here; remove the --- line")
		}
		seen = true
		if err := d.overlay(c, node.Content[0]); err != nil {
			return err
		}
	}
}
