package policy

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy/names"
)

func readSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema := new(jsonschema.Schema)
	if err := json.Unmarshal(must(os.ReadFile("../../kafkalint.schema.json")), schema); err != nil {
		t.Fatal(err)
	}
	return schema
}

func asStrings[T any](values []T) (out []string) {
	for _, v := range values {
		out = append(out, fmt.Sprint(v))
	}
	return out
}

func tags[T any](key string) (out []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		if tag := field.Tag.Get(key); tag != "-" {
			out = append(out, strings.TrimSuffix(tag, ",omitempty"))
		}
	}
	return out
}

func TestEveryListOfWordsAgrees(t *testing.T) {
	schema := readSchema(t)
	keys := func(s *jsonschema.Schema) []string { return slices.Collect(maps.Keys(s.Properties)) }
	for _, lists := range [][][]string{
		{configKeys, keys(schema), tags[Config]("yaml"), tags[Config]("json")},
		{topicKeys, keys(schema.Properties["topics"].Items), tags[TopicEntry]("yaml"), tags[TopicEntry]("json")},
		{variableKeys, keys(schema.Properties["variables"].Items), tags[Variable]("yaml"), tags[Variable]("json")},
		{envFileKeys, keys(schema.Properties["env-files"].Items)},
		{RuleNames, keys(schema.Properties["rules"])},
		{names.Hashes, asStrings(schema.Defs["hash"].Enum), asStrings(model.Hashes)},
		{append([]string{"false"}, severities...), asStrings(schema.Defs["severity"].Enum)},
	} {
		for _, list := range lists[1:] {
			if !slices.Equal(slices.Sorted(slices.Values(list)), slices.Sorted(slices.Values(lists[0]))) {
				t.Errorf("%q differs from %q", list, lists[0])
			}
		}
	}
}

func TestSchemaAndParserGiveOneVerdict(t *testing.T) {
	schema := must(readSchema(t).Resolve(nil))
	for text, valid := range map[string]bool{
		sample: true, "": true, "topics:\nrules:\nexclude:": true, "rules: {acks: false}": true, "exclude: gen": true,
		"baseline: old.json": true, "baseline: [a]": false, "variables: [{name: A, topic: '*.b', for: c.d/e}]": true,
		"variables: [{name: A}]": false, "variables: [{name: A, topic: a b}]": false, "variables: {A: b}": false, "env-files: [{for: a}]": false,
		"strct: true": false, "strict: 2": false, "hash: md5": false, "rules: {acks: true}": false, "rules: {ack: off}": false,
		"topics: [orders]": false, "topics: [{ordered: true}]": false, "topics: [{match: ''}]": false,
		"topics: [{match: a, keyed: true}]": false, "exclude: [[a]]": false, "[strict]": false,
	} {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		_, parserErr := parse(text)
		if schemaErr := schema.Validate(value); (schemaErr == nil) != valid || (parserErr == nil) != valid {
			t.Errorf("%q: the schema says %v, the parser %v", text, schemaErr, parserErr)
		}
	}
}
