package report

import (
	"encoding/json"
	"errors"
	"go/constant"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"golang.org/x/tools/go/packages"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// loadSARIFSchema reads the schema from the source of go-sarif, whose API validates only that library's own structs.
func loadSARIFSchema(t *testing.T) *jsonschema.Resolved {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Dir: filepath.Join("..", "..", "tools"), Mode: packages.LoadSyntax},
		"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("go-sarif does not load: ", err)
	}
	text, ok := loaded[0].Types.Scope().Lookup("schema").(*types.Const)
	if !ok || !strings.Contains(constant.StringVal(text.Val()), sarifSchema) {
		t.Fatal("go-sarif has no constant with the schema that the logs name")
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(constant.StringVal(text.Val())), &schema); err != nil {
		t.Fatal(err)
	}
	schema.Schema = "http://json-schema.org/draft-07/schema#" // the oldest that the validator knows; SARIF's is draft 4
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func TestSARIFFollowsItsSchema(t *testing.T) {
	if testing.Short() {
		t.Skip("loads go-sarif")
	}
	schema := loadSARIFSchema(t)
	validate := func(text string) error {
		var log any
		if err := json.Unmarshal([]byte(text), &log); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(log)
	}

	r := sample(t)
	r.Rules, r.Errors = analyzers.Docs(), []error{errors.New("q does not load")}
	outside := finding.Related{At: source.Position{File: filepath.Join(t.TempDir(), "dep.go"), Line: 3}, Message: "the default"}
	r.Findings[1].Related = []finding.Related{outside, outside}
	for _, inSource := range []bool{true, false} {
		hidden := r.Findings[0]
		hidden.Suppression = &finding.Suppression{InSource: inSource, Reason: "known"}
		r.Suppressed = append(r.Suppressed, hidden)
	}
	full := render(t, r, "sarif")
	for _, text := range []string{full, render(t, Report{Tree: r.Tree}, "sarif")} {
		if err := validate(text); err != nil {
			t.Error(err)
		}
	}
	for valid, invalid := range map[string]string{`"ruleId"`: `"ruleName"`, `"warning"`: `"off"`, `"startLine": 4`: `"startLine": 0`} {
		if validate(strings.Replace(full, valid, invalid, 1)) == nil {
			t.Errorf("the schema lets %s pass", invalid)
		}
	}
}
