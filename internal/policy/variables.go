package policy

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-envparse"
	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/module"
)

// Variable says which topic a variable, field, flag or environment variable holds.
type Variable struct {
	Name  string `yaml:"name" json:"name"`
	Topic string `yaml:"topic" json:"topic"`
	For   Scope  `yaml:"for,omitempty" json:"for,omitempty"`

	// File and Line are where the entry is written.
	File string `yaml:"-" json:"-"`
	Line int    `yaml:"-" json:"-"`
}

// Fits reports whether the entry names a topic that goes through the holders, in the program with that import path.
func (v Variable) Fits(program string, holders []string) bool {
	return v.For.Covers(program) && slices.Contains(holders, v.Name)
}

// EnvFile is a file of NAME=value lines.
type EnvFile struct {
	File string `yaml:"file" json:"file"` // absolute
	For  Scope  `yaml:"for,omitempty" json:"for,omitempty"`

	// Topics holds the values that could be a topic's name. It is in the JSON, and so in cache keys.
	Topics map[string]string `yaml:"-" json:"topics"`
}

// Scope is an import path, and stands for the programs at or below it. If empty, it stands for all.
type Scope string

// Covers reports whether the program with that import path is in the scope.
func (s Scope) Covers(program string) bool {
	return s == "" || strings.HasPrefix(strings.TrimSuffix(program, "_test")+"/", string(s)+"/")
}

// Held returns the names that are given to a topic which goes through the holders, in the program
// with that import path. There are several only if env files disagree. An asterisk is an unknown part.
func (c *Config) Held(program string, holders []string) []string {
	for _, v := range c.Variables {
		if v.Fits(program, holders) {
			return []string{v.Topic}
		}
	}
	var topics []string
	for _, env := range c.EnvFiles {
		for _, holder := range holders {
			if topic, ok := env.Topics[holder]; ok && env.For.Covers(program) && !slices.Contains(topics, topic) {
				topics = append(topics, topic)
			}
		}
	}
	return topics
}

var (
	variableKeys = []string{"name", "topic", "for"}
	envFileKeys  = []string{"file", "for"}

	// topicName is Kafka's rule for names, with asterisks for unknown parts.
	topicName = regexp.MustCompile(`^[\w.*-]{1,249}$`)

	lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// variables puts the document's entries before those it inherits, as the first match wins.
func (d document) variables(c *Config, f field) error {
	if f.value.Kind != yaml.SequenceNode {
		return d.errorf(f.value, "variables must be a list of entries such as - {name: OUT_TOPIC, topic: orders}")
	}
	variables, err := each(f.value, d.variable)
	c.Variables = append(variables, c.Variables...)
	return err
}

func (d document) variable(node *yaml.Node) (v Variable, err error) {
	v.File, v.Line = d.name, node.Line
	fields, err := d.mapping(node, "variable key", variableKeys)
	if err != nil {
		return v, err
	}
	for _, f := range fields {
		switch f.key {
		case "name":
			v.Name, err = d.text(f)
		case "topic":
			if v.Topic, err = d.text(f); err == nil && !topicName.MatchString(v.Topic) {
				err = d.errorf(f.value, "%.80q is not a topic's name, which has up to 249 letters, digits, dots, underscores and hyphens", v.Topic)
			}
		case "for":
			v.For, err = d.scope(f)
		}
		if err != nil {
			return v, err
		}
	}
	if v.Name == "" || v.Topic == "" {
		return v, d.errorf(node, "a variable needs both a name and a topic")
	}
	return v, nil
}

func (d document) scope(f field) (Scope, error) {
	text, err := d.text(f)
	text = strings.TrimSuffix(strings.TrimSuffix(text, "/..."), "/")
	if err == nil && module.CheckImportPath(text) != nil {
		err = d.errorf(f.value, "for takes the import path of a module or a command, such as example.com/billing")
	}
	return Scope(text), err
}

func (d document) envFiles(c *Config, f field) error {
	files, err := each(f.value, d.envFile)
	c.EnvFiles = append(files, c.EnvFiles...)
	return err
}

func (d document) envFile(node *yaml.Node) (env EnvFile, err error) {
	fields := []field{{"file", node}}
	if node.Kind == yaml.MappingNode {
		if fields, err = d.mapping(node, "env file key", envFileKeys); err != nil {
			return env, err
		}
	}
	for _, f := range fields {
		switch f.key {
		case "file":
			env.File, err = d.file(f)
		case "for":
			env.For, err = d.scope(f)
		}
		if err != nil {
			return env, err
		}
	}
	if env.File == "" {
		return env, d.errorf(node, "this env-files entry has no file")
	}
	if env.Topics, err = d.readTopics(env.File); err != nil {
		return env, d.errorf(node, "env-files: %w", err)
	}
	return env, nil
}

// readTopics returns the variables of an env file whose values could name a topic.
// Such files hold secrets too, so the parser is one whose errors quote no values.
func (d document) readTopics(file string) (map[string]string, error) {
	text, err := d.read(file)
	if err != nil {
		return nil, err
	}
	values, err := envparse.Parse(strings.NewReader(lineEndings.Replace(string(text))))
	if err != nil {
		return nil, fmt.Errorf("%s: %w (each line must be NAME=value or a comment)", file, err)
	}
	topics := map[string]string{}
	for name, value := range values {
		// What ${PREFIX} stands for is up to whoever starts the service.
		value = os.Expand(value, func(string) string { return "*" })
		// A name such as "topic" would be taken for every Go variable that has it too.
		likeGo := name != strings.ToUpper(name) && !strings.ContainsAny(name, "_.")
		if !likeGo && topicName.MatchString(value) && strings.Trim(value, "*._-") != "" {
			topics[name] = value
		}
	}
	return topics, nil
}
